//! The general take: caps, eviction, growth, counts and events.

use super::{Core, Fate, Objects, Query, Slots, Step, Unwind};
use crate::events::EventKind;
use crate::handle::key::Key;
use crate::pool::storage::broken;
use crate::{Error, Policy, Reason, Result};

impl<O: Objects + ?Sized> Core<O> {
    /// Finds a slot while the hot stack is empty. The caller must activate it, and then `announce`.
    #[cold]
    #[inline(never)]
    pub(crate) fn stage(&mut self) -> Result<usize> {
        let evicted = self.admit()?;
        if self.slots.cold.is_empty() {
            self.grow(evicted)?;
        }
        Ok(self.promote())
    }

    /// Makes room under the cap for one more live object. Returns whether that took an eviction.
    #[inline]
    pub(crate) fn admit(&mut self) -> Result<bool> {
        if self.slots.len() < self.slots.cap() {
            return Ok(false);
        }
        if !self.evict(Fate::Reuse) {
            return Err(self.refuse_as_full());
        }
        // One for one, a pool that nobody releases to would stay above a lowered cap for ever.
        if self.slots.len() >= self.slots.cap() {
            self.evict(Fate::Discard);
        }
        Ok(true)
    }

    /// Releases the oldest object, and returns whether the policy has one to give.
    #[inline]
    fn evict(&mut self, fate: Fate) -> bool {
        // The object that `update` has lent out has no key in its slot, so it is passed over.
        let oldest = self.slots.ages.iter().find_map(|index| self.objects.key(index));
        let Some(oldest) = oldest else { return false };
        self.slots.counts.evictions += 1;
        self.release_live(oldest, Reason::Recycled, fate);
        true
    }

    /// Checks that `count` takes in a row can succeed without evicting each other.
    pub(crate) fn admit_many(&mut self, count: usize) -> Result<()> {
        let slots = &self.slots;
        let kept = if slots.settings.policy == Policy::Recycle { 0 } else { slots.len() };
        if count > slots.cap().saturating_sub(kept) {
            self.slots.add_hidden_demand(count - 1);
            return Err(self.refuse_as_full());
        }
        let unbuilt = slots.cap().min(slots.len() + count).saturating_sub(slots.total);
        self.reserve_for(unbuilt).map_err(|error| self.refuse(error))
    }

    #[cold]
    fn grow(&mut self, evicted: bool) -> Result<()> {
        self.build_idle().map_err(|error| self.refuse(error))?;
        let slots = &mut self.slots;
        slots.counts.misses += u64::from(!evicted);
        if slots.total > slots.settings.size {
            slots.warnings.outgrew(&slots.name, slots.settings.size);
        }
        Ok(())
    }

    /// Counts the first cold object as live, and leaves its slot as `hot` would.
    #[inline]
    pub(crate) fn promote(&mut self) -> usize {
        let slots = &mut self.slots;
        let Some(key) = slots.cold.pop_front(&self.objects) else { broken() };
        self.objects.set_key(key.index(), key.disguised());
        slots.admitted += 1;
        slots.counts.peak = slots.counts.peak.max(slots.len());
        if slots.settings.policy == Policy::Recycle {
            slots.ages.push(key.index());
        }
        key.index()
    }

    /// Ends a take that was staged.
    #[inline]
    #[cfg_attr(feature = "leaks", track_caller)]
    pub(crate) fn announce(&mut self, key: Key) {
        #[cfg(feature = "leaks")]
        self.slots.origins.record(key.index(), core::panic::Location::caller());
        if !self.slots.listeners.is_empty() {
            let unwind = Unwind { core: self, key };
            unwind.core.tell(EventKind::Taken, key);
            unwind.disarm();
        }
    }

    /// Takes an object without knowing its type.
    #[cfg_attr(feature = "leaks", track_caller)]
    pub(crate) fn take(&mut self) -> Result<Key> {
        let index = self.slots.hot.pop().map_or_else(|| self.stage(), Ok)?;
        let key = self.objects.key(index).unwrap_or_else(|| broken()).disguised();
        self.objects.set_key(index, key);
        self.slots.live.insert(index);
        let step = Step::Wake { hooks: self.slots.settings.hooks };
        let unwind = Unwind { core: self, key };
        unwind.core.objects.run(key.index(), step);
        unwind.disarm();
        self.announce(key);
        Ok(key)
    }

    #[cold]
    fn refuse_as_full(&mut self) -> Error {
        let Slots { fault, settings, name, .. } = &self.slots;
        let error = fault.clone().unwrap_or_else(|| settings.exhaustion(name));
        self.refuse(error)
    }

    /// Counts and reports a take that fails with `error`.
    #[cold]
    pub(crate) fn refuse(&mut self, error: Error) -> Error {
        let slots = &mut self.slots;
        slots.counts.misses += 1;
        slots.counts.refusals += 1;
        slots.warnings.refused(&error);
        slots.listeners.tell(&slots.name, EventKind::Refused, None);
        error
    }

    /// Shows the listeners a live object.
    #[inline(never)]
    pub(super) fn tell(&mut self, kind: EventKind, key: Key) {
        let slots = &mut self.slots;
        let mut tell = |object: &_| slots.listeners.tell(&slots.name, kind, Some((key, object)));
        self.objects.read(key.index(), Query::Show(&mut tell));
    }
}
