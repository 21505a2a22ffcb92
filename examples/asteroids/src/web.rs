//! `--headless` for a browser, which has no command line.

use asteroids::game::Game;
use asteroids::headless::{self, Outcome};
use macroquad::logging::{error, info};
use pool_core::{Level, Result};

/// Plays with the tuning that the game was built with, and prints the outcome to the console.
/// Call it there as `wasm_exports.play_headless(3600, 1)`.
#[expect(unsafe_code, reason = "an export needs its plain name, and nothing else has this one")]
#[unsafe(no_mangle)]
extern "C" fn play_headless(frames: u32, seed: u32) {
    match play(frames, seed.into()) {
        Ok(outcome) => info!("{}", outcome),
        Err(error) => error!("{}", error),
    }
}

fn play(frames: u32, seed: u64) -> Result<Outcome> {
    let mut game = Game::new(seed);
    game.tune(Level::parse(include_str!("../tuning.toml"), "tuning.toml")?)?;
    headless::play(&mut game, frames)
}
