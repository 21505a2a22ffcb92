//! A game that is restored or loaded goes on as if nothing had happened.

use std::io::Write as _;
use std::process::{Command, Stdio};

use pool_core::Snapshot;

use crate::game::Game;
use crate::through_json;

#[test]
fn a_restored_game_repeats_itself() {
    let mut snapshot = Snapshot::new();
    for seed in 0..40 {
        let mut game = Game::after(seed, seed as usize * 3);
        for _ in 0..3 {
            game.pools.snapshot_into(&mut snapshot).unwrap();
            let state = game.state.clone();
            let expected = game.run(40);

            game.pools.restore(&snapshot).unwrap();
            game.state = state.clone();
            assert_eq!(game.run(40), expected, "seed {seed}");

            let mut stranger = Game { state, ..Game::after(seed + 99, 30) };
            stranger.pools.restore(&snapshot).unwrap();
            assert_eq!(stranger.run(40), expected, "seed {seed}");
        }
    }
}

#[test]
fn a_loaded_game_matches_an_uninterrupted_one() {
    for seed in 0..60 {
        let mut game = Game::after(seed, seed as usize * 3);
        let bytes = postcard::to_allocvec(&game.file()).unwrap();
        let mut stranger = Game::after(seed + 99, 50);
        stranger.load(postcard::from_bytes(&bytes).unwrap()).unwrap();
        assert_eq!(postcard::to_allocvec(&stranger.file()).unwrap(), bytes, "seed {seed}");
        // A `Value` sorts the keys, as many tools do.
        let sorted = through_json(&serde_json::to_value(game.file()).unwrap());
        let copies = [stranger, Game::loaded(through_json(&game.file())), Game::loaded(sorted)];
        let expected = game.run(50);
        assert_eq!(copies.map(|mut copy| copy.run(50)), [expected; 3], "seed {seed}");
    }
}

/// Runs as the child too, which reads the save from its input.
#[test]
fn a_new_process_runs_on_to_the_same_checksum() {
    const CHILD: &str = "POOL_SAVES_TEST_CHILD";
    if std::env::var_os(CHILD).is_some() {
        let mut game = Game::loaded(serde_json::from_reader(std::io::stdin()).unwrap());
        return println!("checksum {};", game.run(500));
    }
    let mut child = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", "replay::a_new_process_runs_on_to_the_same_checksum", "--nocapture"])
        .env(CHILD, "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let save = serde_json::to_vec(&Game::after(7, 500).file()).unwrap();
    child.stdin.take().unwrap().write_all(&save).unwrap();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(output.contains(&format!("checksum {};", Game::after(7, 500).run(500))), "{output}");
}
