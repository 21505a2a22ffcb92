//! A game that is restored or loaded goes on as if nothing had happened.

use pool_core::Snapshot;

use crate::game::{File, Game};
use crate::process::in_new_process;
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
        let bytes = postcard::to_vec(&game.file()).unwrap();
        let mut stranger = Game::after(seed + 99, 50);
        stranger.load(postcard::from_bytes(&bytes).unwrap()).unwrap();
        assert_eq!(postcard::to_vec(&stranger.file()).unwrap(), bytes, "seed {seed}");
        // A `Value` sorts the keys, as many tools do.
        let sorted = through_json(&serde_json::to_value(game.file()).unwrap());
        let copies = [stranger, Game::loaded(through_json(&game.file())), Game::loaded(sorted)];
        let expected = game.run(50);
        assert_eq!(copies.map(|mut copy| copy.run(50)), [expected; 3], "seed {seed}");
    }
}

#[test]
fn a_new_process_runs_on_to_the_same_checksum() {
    let save = || {
        let mut game = Game::after(7, 500);
        let file = serde_json::to_value(game.file()).unwrap();
        (file, game.run(500))
    };
    in_new_process(
        "replay::a_new_process_runs_on_to_the_same_checksum",
        save,
        |(file, checksum): (File, u64)| {
            assert_eq!(Game::loaded(file).run(500), checksum);
        },
    );
}
