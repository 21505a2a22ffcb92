//! Ending objects' lives, now or later.

use core::time::Duration;

use super::storage::{Stock, broken, scrub};
use super::{SlotPool, Storage};
use crate::handle::key::Key;
use crate::slots::{Core, Fate, Unwind};
use crate::{Handle, Poolable, Reason, Result};

impl<T: Poolable, S: Storage<T>> SlotPool<T, S> {
    /// Gives an object back. It drops what it holds and keeps its buffers, and every copy of the
    /// handle dies. O(1).
    ///
    /// # Errors
    ///
    /// If the handle is dead or from another pool. Nothing changes then.
    #[inline(always)]
    pub fn release(&mut self, handle: Handle<T>) -> Result<()> {
        if !self.core.contains(handle.key) {
            return Err(self.core.slots.rejection(handle.key));
        }
        self.release_live(handle.key);
        Ok(())
    }

    /// `key` is live.
    #[inline(always)]
    pub(crate) fn release_live(&mut self, key: Key) {
        if key.bits() >= self.core.slots.fast_below {
            return self.release_in_full(key);
        }
        let unwind = Unwind { core: &mut self.core, key };
        {
            let Core { slots, objects: Stock { storage, blueprint, .. } } = &mut *unwind.core;
            let Some((stored, mut object)) = storage.get_mut(key.index()) else { broken() };
            if slots.settings.hooks {
                object.on_release();
            }
            scrub(&mut *object, blueprint);
            // An unchanged copy costs nothing only if it is written back before any other store.
            drop(object);
            slots.push_hot(key, stored);
        }
        unwind.disarm();
    }

    #[cold]
    #[inline]
    fn release_in_full(&mut self, key: Key) {
        self.core.release_live(key, Reason::Released, Fate::Reuse);
    }

    /// Releases every live object, and keeps the pool warm. Events give the reason as
    /// [`Cleared`](Reason::Cleared).
    pub fn release_all(&mut self) {
        self.core.release_all(Reason::Cleared, Fate::Reuse);
    }

    /// Removes an object from the pool, after its `on_release` and without a reset. The pool builds
    /// another when it needs one.
    ///
    /// # Errors
    ///
    /// If the handle is dead or from another pool.
    pub fn detach(&mut self, handle: Handle<T>) -> Result<T> {
        let core = self.erased_mut();
        core.check(handle.key)?;
        core.dismiss(handle.key, Reason::Detached);
        core.slots.vacate_live(handle.key);
        core.slots.add_hidden_demand(1);
        Ok(self.core.objects.storage.remove(handle.key.index()).unwrap_or_else(|| broken()))
    }

    /// Releases an object once [`tick`](Self::tick) has counted `delay`. Calling it again restarts
    /// the timer, and any other release cancels it. O(log n) in the pending timers.
    ///
    /// # Errors
    ///
    /// If the handle is dead or from another pool, or memory runs out.
    #[inline]
    pub fn release_after(&mut self, handle: Handle<T>, delay: Duration) -> Result<()> {
        self.core.release_after(handle.key, delay)
    }

    /// Stops an object's timer, and returns whether it had one.
    pub fn cancel_timer(&mut self, handle: Handle<T>) -> bool {
        self.core.cancel_timer(handle.key)
    }

    /// The game time until an object's timer releases it, if it is live and has one.
    pub fn time_left(&self, handle: Handle<T>) -> Option<Duration> {
        self.core.time_left(handle.key)
    }

    /// Advances game time, and releases the objects whose timers run out, earliest first. The cost
    /// follows what expires, not what is pending.
    pub fn tick(&mut self, elapsed: Duration) {
        self.core.tick(elapsed);
    }
}
