//! The general release, which every way out of a pool goes through.

use super::{Core, Objects, Query, Slots, Step};
use crate::events::EventKind;
use crate::handle::key::Key;
use crate::{Order, Reason};

/// What becomes of a released object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// It is reset and kept, if the settings leave room.
    Reuse,
    /// It is dropped.
    Discard,
}

/// Discards a live object if user code panics, since it may be half taken or half reset.
pub(crate) struct Unwind<'a, O: Objects + ?Sized> {
    pub(crate) core: &'a mut Core<O>,
    pub(crate) key: Key,
}

impl<O: Objects + ?Sized> Unwind<'_, O> {
    #[inline(always)]
    pub(crate) fn disarm(self) {
        let _ = core::mem::ManuallyDrop::new(self);
    }
}

impl<O: Objects + ?Sized> Drop for Unwind<'_, O> {
    #[inline(always)]
    fn drop(&mut self) {
        self.core.abandon(self.key);
    }
}

impl Slots {
    #[inline]
    fn deactivate(&mut self, index: usize) {
        self.admitted -= 1;
        self.live.remove(index);
        self.ages.remove(index);
        self.timers.cancel(index);
    }

    /// Accounts for a live object that is about to leave its slot.
    pub(crate) fn vacate_live(&mut self, key: Key) {
        self.deactivate(key.index());
        self.total -= 1;
        self.vacancies.vacate(key.next());
    }

    #[inline]
    fn has_room_for(&self, key: Key, reason: Reason) -> bool {
        let surplus = self.total > self.cap()
            || self.settings.max_idle.is_some_and(|max_idle| self.idle() >= max_idle);
        // An evicted object is taken again at once.
        (!surplus || reason == Reason::Recycled) && key.next().generation() < self.vacancies.spent()
    }
}

impl<O: Objects + ?Sized> Core<O> {
    /// `key` is live.
    #[inline(never)]
    pub(crate) fn release_live(&mut self, key: Key, reason: Reason, fate: Fate) {
        self.dismiss(key, reason);
        if fate == Fate::Discard || !self.slots.has_room_for(key, reason) {
            self.slots.vacate_live(key);
            return self.objects.discard(key.index());
        }
        let unwind = Unwind { core: self, key };
        unwind.core.objects.run(key.index(), Step::Reset);
        unwind.disarm();
        self.cool();
        self.slots.deactivate(key.index());
        match self.slots.settings.order {
            Order::Lifo => self.slots.cold.push_front(key.next(), &mut self.objects),
            Order::Fifo => self.slots.cold.push_back(key.next(), &mut self.objects),
        }
        self.slots.choose_path();
    }

    /// Runs what every exit runs while the object is still as its owner left it.
    #[inline]
    pub(crate) fn dismiss(&mut self, key: Key, reason: Reason) {
        let unwind = Unwind { core: self, key };
        let core = &mut *unwind.core;
        core.collect_orphans(key);
        if !core.slots.listeners.is_empty() {
            core.tell(EventKind::Released(reason), key);
        }
        if core.slots.settings.hooks {
            core.objects.run(key.index(), Step::Release);
        }
        unwind.disarm();
    }

    /// Releases every live object, in slot order.
    pub(crate) fn release_all(&mut self, reason: Reason, fate: Fate) {
        let mut from = 0;
        while let Some(index) = self.slots.live.first_from(from) {
            if let Some(key) = self.objects.key(index) {
                self.release_live(key, reason, fate);
            }
            from = index + 1;
        }
    }

    #[inline]
    fn collect_orphans(&mut self, key: Key) {
        if let Some(orphans) = &mut self.slots.orphans {
            self.objects.read(key.index(), Query::Owned(&mut |handle| orphans.push(handle)));
        }
    }

    #[cold]
    #[inline(never)]
    fn abandon(&mut self, key: Key) {
        self.collect_orphans(key);
        self.slots.vacate_live(key);
        self.objects.discard(key.index());
    }
}
