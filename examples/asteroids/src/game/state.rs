//! Tuning a running game, and putting one back as it was.

use std::sync::Arc;

use pool_core::{Level, Result, Snapshot};

use super::{Game, Progress};

/// A game as it once was, in memory. Capturing into it again reuses its buffers.
#[derive(Debug, Default)]
pub struct Moment {
    pools: Snapshot,
    progress: Progress,
    tuning: Option<Arc<Level>>,
}

impl Game {
    /// Sets pool sizes and specs. Objects in flight follow at once. On an error nothing changes.
    pub fn tune(&mut self, tuning: Level) -> Result<()> {
        self.pools.apply(&tuning)?;
        self.tuning = Arc::new(tuning);
        Ok(())
    }

    /// Copies the game into `moment`.
    pub fn capture(&self, moment: &mut Moment) -> Result<()> {
        moment.progress = self.progress;
        moment.tuning = Some(Arc::clone(&self.tuning));
        self.pools.snapshot_into(&mut moment.pools)
    }

    /// Goes back to `moment`, but keeps the present tuning, so that one can try an edit on the
    /// scene that called for it.
    pub fn restore(&mut self, moment: &Moment) -> Result<()> {
        self.pools.restore(&moment.pools)?;
        self.progress = moment.progress;
        if moment.tuning.as_ref().is_some_and(|then| !Arc::ptr_eq(then, &self.tuning)) {
            self.pools.apply(&self.tuning)?;
        }
        Ok(())
    }
}
