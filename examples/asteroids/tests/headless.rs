//! The program, run as its users run it.

use std::process::{Command, Output};

fn run(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_asteroids")).args(arguments).output().unwrap()
}

/// The lines with the score, the checksum and the allocations.
fn play(arguments: &[&str]) -> [String; 3] {
    let output = run(&[&["--headless"], arguments].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(String::from).collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn a_seed_decides_the_game_and_warm_frames_allocate_nothing() {
    let [one, again, other] =
        ["1", "1", "2"].map(|seed| play(&["--frames", "2600", "--seed", seed]));
    assert_eq!(one, again);
    assert_ne!(one[1], other[1]);
    assert!(!one[0].starts_with("score 0,"));
    assert_eq!(one[2], "0 allocations in 2000 warm frames");
}

#[test]
fn a_pool_that_is_too_small_shows_as_allocations() {
    let tuning = concat!(env!("CARGO_TARGET_TMPDIR"), "/small.toml");
    std::fs::write(tuning, "\u{feff}[rock]\r\nSize = 1\r\n").unwrap();
    assert!(!play(&["--frames", "2000", "--tuning", tuning])[2].starts_with("0 "));
}

#[test]
fn a_game_loaded_in_a_new_process_goes_on_as_if_uninterrupted() {
    let save = concat!(env!("CARGO_TARGET_TMPDIR"), "/halfway.save");
    play(&["--frames", "1000", "--seed", "5", "--save", save]);
    let resumed = play(&["--frames", "1500", "--load", save]);
    assert_eq!(resumed[..2], play(&["--frames", "2500", "--seed", "5"])[..2]);
    assert!(resumed[2].starts_with("0 allocations"));
}

#[test]
fn mistakes_are_named() {
    for (arguments, cause) in [
        (&["--hedless"][..], "--hedless"),
        (&["--headless", "--frames", "many"], "--frames"),
        (&["--frames", "1"], "need --headless"),
        (&["--headless", "--tuning", "absent.toml"], "absent.toml"),
        (&["--headless", "--load", "Cargo.toml"], "not a save"),
    ] {
        let output = run(arguments);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && error.contains(cause), "{error}");
    }
}
