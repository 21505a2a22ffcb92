//! Releases that are due at a later game time.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::ops::Range;
use core::time::Duration;

use super::vacancies::{lengthen, shorten};
use super::{Core, Fate, Objects, bytes_of};
use crate::handle::key::Key;
use crate::{ErrorKind, Reason, Result};

/// Four children share a cache line, and halve the depth of a binary heap.
const CHILDREN: usize = 4;
const UNSET: u32 = u32::MAX;

/// A deadline in nanoseconds above a slot index, so that equal deadlines expire in slot order.
/// The 96 bits hold any `Duration`, and the clock of any game beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Timer(u128);

impl Timer {
    const LATEST: u128 = u128::MAX >> 32;

    fn new(deadline: u128, index: usize) -> Self {
        Self(deadline.min(Self::LATEST) << 32 | index as u128)
    }

    fn deadline(self) -> u128 {
        self.0 >> 32
    }

    fn index(self) -> usize {
        self.0 as u32 as usize
    }
}

/// A heap that knows where each slot's timer is, so that a release can take it out.
#[derive(Debug, Default)]
pub(crate) struct Timers {
    now: u128,
    heap: Vec<Timer>,
    places: Vec<u32>,
    /// During a tick, the timers that have left the heap and are yet to fire, latest first.
    due: Vec<Timer>,
}

impl Timers {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.heap.is_empty()
    }

    #[inline]
    fn place(&self, index: usize) -> Option<usize> {
        self.places.get(index).filter(|place| **place != UNSET).map(|place| *place as usize)
    }

    pub(crate) fn left(&self, index: usize) -> Option<Duration> {
        const SECOND: u128 = 1_000_000_000;
        let nanos = self.heap[self.place(index)?].deadline().saturating_sub(self.now);
        Some(Duration::new((nanos / SECOND) as u64, (nanos % SECOND) as u32))
    }

    /// Room for `index` is reserved.
    pub(super) fn set(&mut self, index: usize, delay: Duration) {
        self.schedule(Timer::new(self.now + delay.as_nanos(), index));
    }

    fn schedule(&mut self, timer: Timer) {
        let place = self.place(timer.index()).unwrap_or_else(|| {
            self.heap.push(timer);
            self.heap.len() - 1
        });
        self.settle(place, timer);
    }

    /// Returns whether the slot had a timer.
    #[inline]
    pub(super) fn cancel(&mut self, index: usize) -> bool {
        let Some(place) = self.place(index) else { return false };
        self.places[index] = UNSET;
        if let Some(last) = self.heap.pop().filter(|_| place < self.heap.len()) {
            self.settle(place, last);
        }
        true
    }

    /// Moves the clock on, and the timers that ran out from the heap to `due`.
    ///
    /// Those are the top of the heap. Taking them out from the bottom up sifts each through the few
    /// levels below it, where popping the root again and again would sift through all.
    fn advance(&mut self, elapsed: Duration) {
        self.now = Timer::LATEST.min(self.now + elapsed.as_nanos());
        let last_due = Timer::new(self.now, UNSET as usize);
        self.due.extend(self.heap.first().filter(|root| **root <= last_due));
        let mut visited = 0;
        while let Some(timer) = self.due.get(visited) {
            let children = self.children(self.places[timer.index()] as usize);
            self.due.extend(self.heap[children].iter().filter(|child| **child <= last_due));
            visited += 1;
        }
        for visited in (0..self.due.len()).rev() {
            self.cancel(self.due[visited].index());
        }
        self.due.sort_unstable_by(|a, b| b.cmp(a));
    }

    #[inline]
    fn children(&self, place: usize) -> Range<usize> {
        let first = self.heap.len().min(place * CHILDREN + 1);
        first..self.heap.len().min(first + CHILDREN)
    }

    /// Moves the hole at `place` up or down to where `timer` belongs, and fills it.
    fn settle(&mut self, mut place: usize, timer: Timer) {
        while place > 0 && timer < self.heap[(place - 1) / CHILDREN] {
            let parent = (place - 1) / CHILDREN;
            self.put(place, self.heap[parent]);
            place = parent;
        }
        loop {
            // Which child is earliest cannot be predicted, so this must not branch.
            let earliest = self.children(place).fold((place, timer), |earliest, below| {
                let child = self.heap[below];
                select_unpredictable(child < earliest.1, (below, child), earliest)
            });
            self.put(place, earliest.1);
            if earliest.0 == place {
                return;
            }
            place = earliest.0;
        }
    }

    fn put(&mut self, place: usize, timer: Timer) {
        self.heap[place] = timer;
        self.places[timer.index()] = place as u32;
    }

    #[inline]
    pub(super) fn reserve(&mut self, slots: usize) -> Result<(), TryReserveError> {
        if slots > self.places.len() {
            self.heap.try_reserve(slots - self.heap.len())?;
            self.due.try_reserve(slots)?;
            lengthen(&mut self.places, slots, UNSET)?;
        }
        Ok(())
    }

    /// How many timers there is room for.
    pub(super) fn room(&self) -> usize {
        self.places.len()
    }

    pub(super) fn clear(&mut self) {
        self.heap.drain(..).for_each(|timer| self.places[timer.index()] = UNSET);
        self.now = 0;
    }

    pub(super) fn truncate(&mut self, slots: usize) {
        shorten(&mut self.places, slots);
        self.heap.shrink_to(self.places.len());
        self.due.shrink_to(self.places.len());
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.heap) + bytes_of(&self.due) + bytes_of(&self.places)
    }
}

impl super::Slots {
    /// Sets or restarts the timer of a live slot.
    pub(crate) fn set_timer(&mut self, index: usize, delay: Duration) -> Result<()> {
        let room = self.timers.reserve(self.vacancies.end());
        room.map_err(|_| self.error(ErrorKind::OutOfMemory))?;
        self.timers.set(index, delay);
        self.fast_below = 0;
        Ok(())
    }
}

impl<O: Objects + ?Sized> Core<O> {
    pub(crate) fn release_after(&mut self, key: Key, delay: Duration) -> Result<()> {
        self.check(key)?;
        self.slots.set_timer(key.index(), delay)
    }

    pub(crate) fn cancel_timer(&mut self, key: Key) -> bool {
        self.contains(key) && self.slots.timers.cancel(key.index())
    }

    pub(crate) fn time_left(&self, key: Key) -> Option<Duration> {
        self.slots.timers.left(key.index()).filter(|_| self.contains(key))
    }

    pub(crate) fn tick(&mut self, elapsed: Duration) {
        #[cfg(feature = "leaks")]
        self.slots.origins.advance(elapsed);
        self.slots.timers.advance(elapsed);
        let tick = Tick(self);
        while let Some(timer) = tick.0.slots.timers.due.pop() {
            if let Some(key) = tick.0.objects.key(timer.index()) {
                tick.0.release_live(key, Reason::Expired, Fate::Reuse);
            }
        }
    }
}

/// Ends a tick. If user code panicked, the timers that were yet to fire wait for the next one.
struct Tick<'a, O: ?Sized>(&'a mut Core<O>);

impl<O: ?Sized> Drop for Tick<'_, O> {
    #[inline]
    fn drop(&mut self) {
        let slots = &mut self.0.slots;
        while let Some(timer) = slots.timers.due.pop() {
            slots.timers.schedule(timer);
            slots.fast_below = 0;
        }
        // So that no number of `tick(Duration::MAX)`s runs the clock out.
        if slots.timers.is_empty() {
            slots.timers.now = 0;
        }
    }
}
