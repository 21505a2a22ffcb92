//! Where and when each live object was taken, to find leaks.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::panic::Location;
use core::time::Duration;

use super::{Core, Objects};
use crate::text::Printable;

/// The live objects of one pool that one line of source took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The pool's name.
    pub pool: Arc<str>,
    /// The call that took the objects.
    pub location: &'static Location<'static>,
    /// How many are still live.
    pub live: usize,
    /// The age of the oldest, in the game time that `tick` counts.
    pub oldest: Duration,
    /// The age of the newest.
    pub newest: Duration,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pool, location, live, oldest, newest } = self;
        write!(f, "{location}: {live} live in `{}`, aged {newest:?} to {oldest:?}", Printable(pool))
    }
}

/// Puts the likeliest leaks first: the oldest, then the most numerous.
pub(crate) fn rank(origins: &mut [Origin]) {
    origins.sort_by_key(|origin| core::cmp::Reverse((origin.oldest, origin.live)));
}

#[derive(Debug, Default)]
pub(crate) struct Origins {
    now: Duration,
    takes: Vec<Option<(&'static Location<'static>, Duration)>>,
}

impl Origins {
    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.now = self.now.saturating_add(elapsed);
    }

    pub(super) fn record(&mut self, index: usize, location: &'static Location<'static>) {
        self.takes[index] = Some((location, self.now));
    }

    pub(super) fn reserve(
        &mut self,
        slots: usize,
    ) -> Result<(), alloc::collections::TryReserveError> {
        super::vacancies::lengthen(&mut self.takes, slots, None)
    }

    /// Keeps its room. A save has no origins, so its objects get none.
    pub(super) fn copy_from(&mut self, source: &Self) {
        let room = self.takes.len().max(source.takes.len());
        self.now = source.now;
        self.takes.clone_from(&source.takes);
        self.takes.resize(room, None);
    }

    pub(super) fn truncate(&mut self, slots: usize) {
        super::vacancies::shorten(&mut self.takes, slots);
    }

    pub(super) fn bytes(&self) -> usize {
        super::bytes_of(&self.takes)
    }
}

impl Core<dyn Objects + '_> {
    pub(crate) fn origins(&self) -> Vec<Origin> {
        let Origins { now, takes } = &self.slots.origins;
        let mut live: Vec<_> = self.slots.live.iter().filter_map(|index| takes[index]).collect();
        live.sort_unstable();
        let mut origins: Vec<_> = (live.chunk_by(|a, b| a.0 == b.0))
            .map(|same| Origin {
                pool: Arc::clone(&self.slots.name),
                location: same[0].0,
                live: same.len(),
                oldest: *now - same[0].1,
                newest: *now - same[same.len() - 1].1,
            })
            .collect();
        rank(&mut origins);
        origins
    }
}
