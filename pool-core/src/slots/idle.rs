//! The order in which idle objects are taken: first `hot`, then `cold`.
//!
//! Both lists are threaded through the slots' own keys, so they need no memory.

use super::{Core, Objects};
use crate::handle::key::{Key, NONE};

/// A list of idle slots that can grow at either end.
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
    /// Moves the hot list to the front of the cold one, so that the next takes see every check.
    /// The order is unchanged, and the cost is paid for by the releases that made the list.
    #[inline]
    pub(crate) fn cool(&mut self) {
        let head = self.slots.hot;
        let Some(tail) = self.chain(head).last() else { return };
        self.slots.cold.push_front(tail, &mut self.objects);
        self.slots.cold.front = head;
        self.slots.hot = Key::END;
    }

    /// The keys that the idle objects will be taken with, in order.
    pub(crate) fn idle_keys(&self) -> impl Iterator<Item = Key> {
        self.chain(self.slots.hot).chain(self.chain(self.slots.cold.front))
    }

    #[inline]
    fn chain(&self, mut next: Key) -> impl Iterator<Item = Key> {
        core::iter::from_fn(move || {
            let after = self.objects.key(next.index())?;
            Some(core::mem::replace(&mut next, after))
        })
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
