//! Filling a slot with an idle object, and emptying it again.

use alloc::collections::TryReserveError;

use super::{Core, Objects};
use crate::handle::key::Key;
use crate::{ErrorKind, MAX_OBJECTS, Policy, Result};

impl<O: Objects + ?Sized> Core<O> {
    /// The key of a vacant slot that has memory. Fill it, and then call `occupy`.
    pub(crate) fn vacancy(&mut self) -> Result<Key> {
        let identity = self.identify()?;
        let key = self.slots.vacancies.peek(identity).ok_or_else(|| {
            (self.slots.error(ErrorKind::Limit))
                .because(format_args!("all {MAX_OBJECTS} slots are in use or worn out"))
        })?;
        self.reserve(key.index() + 1)?;
        Ok(key)
    }

    /// Accounts for the object put in `vacancy`'s slot, as the last idle one.
    pub(crate) fn occupy(&mut self, key: Key) {
        self.slots.vacancies.occupy(key);
        self.slots.total += 1;
        self.slots.cold.push_back(key, &mut self.objects);
    }

    /// As `occupy`, but as the first idle object.
    pub(crate) fn occupy_first(&mut self, key: Key) {
        self.slots.vacancies.occupy(key);
        self.slots.total += 1;
        self.slots.cold.push_front(key, &mut self.objects);
    }

    pub(super) fn build_idle(&mut self) -> Result<()> {
        let key = self.vacancy()?;
        self.objects.build(key.index());
        self.occupy_built(key);
        Ok(())
    }

    /// As `occupy`, for an object that the pool built.
    pub(crate) fn occupy_built(&mut self, key: Key) {
        self.occupy(key);
        self.slots.counts.created += 1;
    }

    /// Allocates the slots for `count` more objects.
    pub(crate) fn reserve_for(&mut self, count: usize) -> Result<()> {
        self.identify()?;
        self.reserve(self.slots.vacancies.needed_for(count).min(MAX_OBJECTS))
    }

    pub(super) fn reserve(&mut self, count: usize) -> Result<()> {
        let Self { slots, objects } = self;
        let mut reserve_all = || -> Result<(), TryReserveError> {
            objects.reserve(count)?;
            if slots.settings.policy == Policy::Recycle {
                slots.ages.reserve(count)?;
            }
            #[cfg(feature = "leaks")]
            slots.origins.reserve(count)?;
            slots.hot.reserve(count)?;
            slots.pending.reserve(count)?;
            slots.live.reserve(count)
        };
        reserve_all().map_err(|_| self.slots.error(ErrorKind::OutOfMemory))
    }

    /// Drops the next idle object, if there is one. The hot stack is empty.
    pub(crate) fn discard_idle(&mut self) -> bool {
        let Some(key) = self.slots.cold.pop_front(&self.objects) else { return false };
        self.slots.total -= 1;
        self.slots.vacancies.vacate(key);
        self.objects.discard(key.index());
        true
    }
}
