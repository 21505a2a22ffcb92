//! How long a crate of 200 structs takes to compile, with our derive and with serde's two.

use std::fs;
use std::path::Path;
use std::process::Command;

use pool_benches::{Suite, Timer};

const STRUCTS: usize = 200;
const PROJECT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn main() {
    let pool = format!("pool-core = {{ path = {:?} }}", format!("{PROJECT}/pool-core"));
    let serde = "serde = { version = '1', features = ['derive'] }";
    let mut suite = Suite::from_args();
    suite.section("Compile time");
    for command in ["check", "build"] {
        suite.row(format!("cargo {command}, {STRUCTS} structs")).target(1.0).slow().run(|race| {
            race.ours("Poolable", compile(command, "pooled", &pool, "pool_core::Poolable"));
            let derives = "serde::Serialize, serde::Deserialize";
            race.peer("serde", compile(command, "serialised", serde, derives));
        });
    }
    suite.finish();
}

/// Writes a library, and returns a turn that compiles all of it anew, but not its dependencies.
fn compile(
    command: &'static str,
    name: &str,
    dependency: &str,
    derives: &str,
) -> impl FnMut(&mut Timer) -> u64 + use<> {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let package = format!("[package]\nname = '{name}'\nedition = '2024'\n");
    fs::create_dir_all(root.join("src")).unwrap();
    fs::write(
        root.join("Cargo.toml"),
        format!("{package}[workspace]\n[dependencies]\n{dependency}"),
    )
    .unwrap();
    fs::copy(format!("{PROJECT}/Cargo.lock"), root.join("Cargo.lock")).unwrap();
    let fields = "pub position: [f32; 3], pub velocity: [f32; 3], pub health: u32, \
                  pub target: Option<u32>, pub path: Vec<[f32; 2]>, pub label: String";
    let source: String = (0..STRUCTS)
        .map(|number| format!("#[derive({derives})]\npub struct Object{number} {{ {fields} }}\n"))
        .collect();
    move |timer| {
        fs::write(root.join("src/lib.rs"), &source).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args([command, "--quiet", "--target-dir", "../compile-time"]);
        cargo.env("CARGO_INCREMENTAL", "0").current_dir(&root);
        assert!(timer.time(|| cargo.status()).unwrap().success(), "{} failed", root.display());
        STRUCTS as u64
    }
}
