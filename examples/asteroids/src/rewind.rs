//! The last few seconds of a game, to step back through.

use std::collections::VecDeque;

use pool_core::Result;

use crate::game::{Game, Moment};

/// How many steps are kept: ten seconds.
pub const REACH: usize = 600;

/// One moment for each step. The oldest is overwritten, so once full it allocates nothing.
#[derive(Debug, Default)]
pub struct Rewind {
    /// Oldest first. Those from `len` on were rewound past, and wait to be reused.
    moments: VecDeque<Moment>,
    len: usize,
}

impl Rewind {
    /// Remembers the game as it is. Call it before each step.
    pub fn record(&mut self, game: &Game) -> Result<()> {
        if self.len == REACH {
            self.moments.rotate_left(1);
            self.len -= 1;
        } else if self.len == self.moments.len() {
            self.moments.push_back(Moment::default());
        }
        game.capture(&mut self.moments[self.len])?;
        self.len += 1;
        Ok(())
    }

    /// Undoes one step, if one is remembered.
    pub fn step_back(&mut self, game: &mut Game) -> Result<()> {
        let Some(last) = self.len.checked_sub(1) else { return Ok(()) };
        self.len = last;
        game.restore(&self.moments[last])
    }

    /// How many steps can be undone.
    pub fn steps_left(&self) -> usize {
        self.len
    }
}
