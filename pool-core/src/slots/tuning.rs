//! Changing a running pool's settings and prototype.

use super::ages::Ages;
use super::{Core, Objects, Step};
use crate::{ErrorKind, MAX_OBJECTS, Policy, Result, Settings};

impl Core<dyn Objects + '_> {
    /// Allocates all that `configure` and then `prewarm` need for `settings`. Follow it with
    /// `configure` or `unreserve`.
    pub(crate) fn reserve_under(&mut self, settings: &Settings) -> Result<()> {
        let unbuilt = settings.size.saturating_sub(self.slots.total);
        let count = self.slots.vacancies.needed_for(unbuilt).min(MAX_OBJECTS);
        self.reserve(count)?;
        let aged = if settings.policy == Policy::Recycle { count } else { 0 };
        self.slots.ages.reserve(aged).map_err(|_| self.slots.error(ErrorKind::OutOfMemory))
    }

    /// Gives back what `reserve_under` allocated.
    pub(crate) fn unreserve(&mut self, settings: &Settings) {
        if self.slots.settings.policy != Policy::Recycle {
            self.slots.ages = Ages::EMPTY;
        }
        if settings.size > self.slots.total {
            self.shrink_to(self.slots.total);
        }
    }

    /// Changes the settings, which have no conflict. No live object is touched, and none is built.
    pub(crate) fn configure(&mut self, settings: Settings) -> Result<()> {
        let slots = &mut self.slots;
        if settings.policy != Policy::Recycle {
            slots.ages = Ages::EMPTY;
        } else if slots.settings.policy != Policy::Recycle {
            let room = slots.ages.reserve(slots.vacancies.end());
            room.map_err(|_| slots.error(ErrorKind::OutOfMemory))?;
            // No ages were kept until now, so slot order stands in for them.
            slots.live.iter().for_each(|index| slots.ages.push(index));
        }
        slots.settings = settings;
        self.reconsider();
        if self.slots.total > self.slots.cap() {
            self.shrink_to(self.slots.cap());
        }
        Ok(())
    }

    /// Makes takes and releases notice a feature that was switched on.
    pub(crate) fn reconsider(&mut self) {
        self.cool();
        self.slots.choose_path();
    }

    /// Brings every object into line with a changed prototype.
    pub(crate) fn refresh(&mut self) {
        self.cool();
        let mut key = self.slots.cold.front;
        while let Some(next) = self.objects.key(key.index()) {
            self.objects.run(key.index(), Step::Reset);
            key = next;
        }
        self.slots.live.iter().for_each(|index| self.objects.run(index, Step::Follow));
    }
}
