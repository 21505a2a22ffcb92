//! The order in which idle objects are taken: first `hot`, then `cold`.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::vacancies::{lengthen, shorten};
use super::{Core, Objects};
use crate::handle::key::{Key, NONE};

/// A stack of idle slots, each of which stores its next key, disguised. Unlike a list through the
/// slots, it lets a run of takes wait for their cache misses together.
#[derive(Debug, Default)]
pub(crate) struct Stack {
    /// As long as there are slots, so that a push always fits.
    indices: Vec<u32>,
    pub(super) depth: usize,
}

impl Stack {
    #[inline(always)]
    pub(super) fn push(&mut self, index: usize) {
        self.indices.as_mut_slice()[self.depth] = index as u32;
        self.depth += 1;
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<usize> {
        let (indices, top) = (self.indices.as_slice(), self.depth.wrapping_sub(1));
        if top >= indices.len() {
            return None;
        }
        self.depth = top;
        Some(indices[top] as usize)
    }

    /// From the bottom up.
    #[inline]
    fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.indices[..self.depth].iter().map(|index| *index as usize)
    }

    pub(super) fn reserve(&mut self, slots: usize) -> Result<(), TryReserveError> {
        lengthen(&mut self.indices, slots, 0)
    }

    pub(super) fn truncate(&mut self, slots: usize) {
        shorten(&mut self.indices, slots);
    }

    pub(super) fn bytes(&self) -> usize {
        super::bytes_of(&self.indices)
    }
}

/// A list of idle slots that can grow at either end. Each stores the key that the next will be
/// taken with, so it needs no memory.
#[derive(Debug)]
pub(super) struct Queue {
    pub(super) front: Key,
    /// Meaningless while the list is empty.
    back: usize,
}

impl Queue {
    pub(super) const EMPTY: Self = Self { front: Key::END, back: NONE };

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.front == Key::END
    }

    #[inline]
    pub(super) fn push_front(&mut self, key: Key, objects: &mut (impl Objects + ?Sized)) {
        if self.is_empty() {
            self.back = key.index();
        }
        objects.set_key(key.index(), self.front);
        self.front = key;
    }

    #[inline]
    pub(super) fn push_back(&mut self, key: Key, objects: &mut (impl Objects + ?Sized)) {
        if self.is_empty() {
            self.front = key;
        } else {
            objects.set_key(self.back, key);
        }
        objects.set_key(key.index(), Key::END);
        self.back = key.index();
    }

    #[inline]
    pub(super) fn pop_front(&mut self, objects: &(impl Objects + ?Sized)) -> Option<Key> {
        let key = self.front;
        self.front = objects.key(key.index())?;
        Some(key)
    }
}

impl<O: Objects + ?Sized> Core<O> {
    /// Moves the hot stack to the front of the cold one, so that the next takes see every check.
    /// The order is unchanged, and the cost is paid for by the releases that made the list.
    #[inline]
    pub(crate) fn cool(&mut self) {
        let Self { slots, objects } = self;
        if slots.hot.depth == 0 {
            return;
        }
        for index in slots.hot.iter() {
            if let Some(stored) = objects.key(index) {
                slots.cold.push_front(stored.disguised(), objects);
            }
        }
        slots.admitted -= core::mem::take(&mut slots.hot.depth);
    }

    /// The keys that the idle objects will be taken with, in order.
    pub(crate) fn idle_keys(&self) -> impl Iterator<Item = Key> {
        let hot = self.slots.hot.iter().rev().filter_map(|index| self.objects.key(index));
        let mut next = self.slots.cold.front;
        hot.map(Key::disguised).chain(core::iter::from_fn(move || {
            let after = self.objects.key(next.index())?;
            Some(core::mem::replace(&mut next, after))
        }))
    }

    /// Rearranges the idle objects, as `(key, last)` says: those with `last` keep their order
    /// behind the others.
    pub(super) fn requeue(&mut self, mut place: impl FnMut(Key) -> (Key, bool)) {
        self.cool();
        let mut old = core::mem::replace(&mut self.slots.cold, Queue::EMPTY);
        while let Some(key) = old.pop_front(&self.objects) {
            match place(key) {
                (key, true) => self.slots.cold.push_back(key, &mut self.objects),
                (key, false) => self.slots.cold.push_front(key, &mut self.objects),
            }
        }
    }
}
