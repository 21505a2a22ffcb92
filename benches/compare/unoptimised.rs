//! Frames in an unoptimised build, as games run while they are developed.

#[allow(dead_code, unused_imports, reason = "the main benchmark uses the rest")]
mod scenes;
#[allow(dead_code, unused_imports, reason = "the main benchmark uses the rest")]
mod stores;

use std::process::{Command, ExitCode};

use pool_benches::{Row, Suite};
use pool_core::Pool;

use scenes::objects::{Bullet, Mote, Object, Spark};
use scenes::{Frame, Scene};
use stores::{Columns, DenseSlotMap, Keyed, SlotMap};

fn main() -> ExitCode {
    if !cfg!(debug_assertions) {
        return rerun_unoptimised();
    }
    let mut suite = Suite::from_args();
    suite.section("Unoptimised build");
    race::<Pool<Bullet>, Bullet>(suite.row("frame, 1k, buffers"));
    race::<Pool<Spark>, Spark>(suite.row("frame, 1k, plain data in rows"));
    race::<Columns<Mote>, Spark>(suite.row("frame, 1k, plain data in columns"));
    suite.finish();
    ExitCode::SUCCESS
}

fn race<S: Keyed, O: Object>(row: Row<'_>) {
    let scene = Frame::new(1_000);
    row.target(1.0).per(scene.operations()).run(|race| {
        scene.enter_ours::<S>(race);
        scene.enter_peer::<SlotMap<O>>(race);
        scene.enter_peer::<DenseSlotMap<O>>(race);
    });
}

/// `cargo bench` builds every target with one profile.
fn rerun_unoptimised() -> ExitCode {
    let status = Command::new(env!("CARGO"))
        .args(["bench", "--quiet", "--profile", "dev", "--no-default-features"])
        .args(["--bench", "unoptimised", "--"])
        .args(std::env::args().skip(1))
        .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
        .env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "true")
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status();
    if status.expect("cargo should start").success() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
