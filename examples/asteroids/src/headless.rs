//! The game playing itself, as fast as it can.

use core::fmt;

use pool_core::Result;

use crate::autopilot;
use crate::game::{Game, Progress};

/// Frames whose allocations are not counted. A pool makes room for timers when it first needs one.
pub const WARM_UP: u32 = 600;

/// How a run ended.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The score, lives and wave of the game in progress.
    pub progress: Progress,
    /// See [`Game::checksum`].
    pub checksum: u64,
    /// The frames after [`WARM_UP`].
    pub warm_frames: u32,
    /// Heap allocations in all of those frames together.
    pub allocations: u64,
}

/// Lets the autopilot play. When it has lost, it starts again.
pub fn play(game: &mut Game, frames: u32) -> Result<Outcome> {
    let mut play = |frames| {
        (0..frames).try_for_each(|_| {
            if game.is_over() {
                game.restart();
            }
            game.step(autopilot::controls(game))
        })
    };
    let warm_frames = frames.saturating_sub(WARM_UP);
    play(frames - warm_frames)?;
    let mut played = Ok(());
    let allocations = allocation_counter::measure(|| played = play(warm_frames)).count_total;
    played?;
    Ok(Outcome { progress: game.progress(), checksum: game.checksum(), warm_frames, allocations })
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Progress { score, wave, lives, .. } = self.progress;
        writeln!(f, "score {score}, wave {wave}, lives {lives}")?;
        writeln!(f, "checksum {:016x}", self.checksum)?;
        write!(f, "{} allocations in {} warm frames", self.allocations, self.warm_frames)
    }
}
