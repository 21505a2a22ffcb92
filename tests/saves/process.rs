//! Runs the second half of a test in a process of its own.

use std::process::{Command, Stdio};

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Starts the test called `name` again, and there passes `load` what `save` gave here, as JSON.
pub fn in_new_process<S: Serialize, L: DeserializeOwned>(
    name: &str,
    save: impl FnOnce() -> S,
    load: impl FnOnce(L),
) {
    const CHILD: &str = "POOL_SAVES_TEST_CHILD";
    if std::env::var_os(CHILD).is_some() {
        return load(serde_json::from_reader(std::io::stdin()).unwrap());
    }
    let mut child = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", name])
        .env(CHILD, "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    serde_json::to_writer(child.stdin.take().unwrap(), &save()).unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(output.contains("ok. 1 passed"), "{output}");
}
