//! Where the next object goes, and which generation its slot has reached.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::bits::WORD;
use super::bytes_of;
use super::identity::Identity;
use crate::handle::key::{Key, NONE};

/// The slots without an object.
#[derive(Debug, Default)]
pub(crate) struct Vacancies {
    /// Claimed when the first object needs a slot.
    pub(crate) identity: Option<Identity>,
    /// The slots from here on are not in use.
    pub(crate) end: usize,
    /// The next keys of the vacant slots below `end`, but for retired ones.
    pub(crate) free: Vec<Key>,
    /// For each run of 64 slots, the first generation that those given back have not issued. This
    /// is all that remains of them, and what keeps their handles dead.
    pub(crate) floors: Vec<u32>,
}

impl Vacancies {
    pub(crate) fn identity(&self) -> Option<Identity> {
        self.identity
    }

    /// Starts over as `identity`, and returns the old one's successor. Every key that the pool
    /// has issued must be dead, and `unissued` above them all.
    pub(super) fn reassign(
        &mut self,
        identity: Option<Identity>,
        unissued: u32,
    ) -> Option<Identity> {
        let free = self.free.iter().map(|key| key.generation());
        let unissued = free.chain(self.floors.drain(..)).fold(unissued, u32::max);
        if let Some(new) = identity {
            self.free.iter_mut().for_each(|key| *key = Key::new(new.first, new.tag, key.index()));
        }
        let old = core::mem::replace(&mut self.identity, identity)?;
        old.successor(unissued.max(old.first + 1))
    }

    /// The generation at which a slot is retired.
    #[inline]
    pub(super) fn spent(&self) -> u32 {
        self.identity.map_or(1, Identity::spent)
    }

    pub(crate) fn end(&self) -> usize {
        self.end
    }

    /// How many slots there must be for `count` more objects.
    pub(super) fn needed_for(&self, count: usize) -> usize {
        self.end + count.saturating_sub(self.free.len())
    }

    /// How many slots below `end` hold no object and are not retired.
    pub(super) fn free(&self) -> usize {
        self.free.len()
    }

    /// The key for the next object, unless the indices have run out. It stays vacant until
    /// [`occupy`](Self::occupy).
    #[inline]
    pub(super) fn peek(&self, identity: Identity) -> Option<Key> {
        if let Some(key) = self.free.last() {
            return Some(*key);
        }
        let mut index = self.end;
        while index < NONE {
            let floor = self.floors.get(index / WORD).map_or(0, |floor| *floor).max(identity.first);
            if floor < identity.spent() {
                return Some(Key::new(floor, identity.tag, index));
            }
            index = (index / WORD + 1) * WORD;
        }
        None
    }

    /// `key` is what `peek` gave.
    #[inline]
    pub(super) fn occupy(&mut self, key: Key) {
        if self.free.pop().is_none() {
            self.end = key.index() + 1;
        }
    }

    /// `next` is the key for the slot's next owner.
    pub(super) fn vacate(&mut self, next: Key) {
        if next.generation() < self.spent() {
            self.free.push(next);
        }
    }

    /// Gives back the vacant slots from `end` on, and has the lowest of the others filled first.
    pub(super) fn truncate(&mut self, end: usize) {
        let spent = self.spent();
        self.free.sort_unstable_by_key(|key| key.index());
        if end < self.end && self.floors.len() * WORD < self.end {
            self.floors.resize(self.end.div_ceil(WORD), 0);
        }
        for index in (end..self.end).rev() {
            let next = self.free.pop_if(|key| key.index() == index);
            let floor = &mut self.floors[index / WORD];
            *floor = next.map_or(spent, Key::generation).max(*floor);
        }
        self.end = end;
        self.free.reverse();
        self.free.shrink_to_fit();
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        (self.identity, self.end) = (source.identity, source.end);
        self.free.clone_from(&source.free);
        self.floors.clone_from(&source.floors);
    }

    /// The first generation that no slot has issued, given the keys of those with objects.
    pub(super) fn unissued(
        &self,
        live: impl Iterator<Item = Key>,
        idle: impl Iterator<Item = Key>,
    ) -> u32 {
        let next = live.map(Key::next).chain(idle).chain(self.free.iter().copied());
        let (count, highest) =
            next.fold((0, 0), |(count, highest), key| (count + 1, key.generation().max(highest)));
        let any_retired = count < self.end;
        if any_retired { self.spent() } else { self.floors.iter().copied().fold(highest, u32::max) }
    }

    /// Gives back every slot. Those below `end` have issued no generation from `unissued` on.
    pub(super) fn vacate_all(&mut self, end: usize, unissued: u32) {
        self.floors.resize(self.floors.len().max(end.div_ceil(WORD)), 0);
        self.floors.fill(unissued);
        self.free.clear();
        self.end = 0;
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.free) + bytes_of(&self.floors)
    }
}

/// Makes a table at least `len` long.
pub(super) fn lengthen<T: Clone>(
    table: &mut Vec<T>,
    len: usize,
    blank: T,
) -> Result<(), TryReserveError> {
    if len > table.len() {
        table.try_reserve(len - table.len())?;
        table.resize(len, blank);
    }
    Ok(())
}

/// Makes a table at most `len` long, and frees the rest.
pub(super) fn shorten<T>(table: &mut Vec<T>, len: usize) {
    table.truncate(len);
    table.shrink_to_fit();
}

#[cfg(test)]
mod tests {
    use super::{Identity, Key, Vacancies};

    #[test]
    fn a_slot_that_is_listed_nowhere_has_issued_every_generation() {
        let identity = Identity::unused(0);
        let unissued = |end| {
            let free = [Key::new(2, 0, 2)].into();
            let vacancies = Vacancies { identity: Some(identity), end, free, floors: [].into() };
            vacancies.unissued([Key::new(3, 0, 0)].into_iter(), [Key::new(1, 0, 1)].into_iter())
        };
        assert_eq!([3, 4].map(unissued), [4, identity.spent()]);
    }
}
