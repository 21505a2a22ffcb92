//! Live slots from oldest to newest, for `recycle`.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use super::vacancies::{lengthen, shorten};
use crate::handle::key::NONE;

const END: u32 = NONE as u32;

/// A doubly linked list, so that any slot leaves it in O(1). Other policies keep it empty.
#[derive(Debug)]
pub(super) struct Ages {
    links: Vec<Link>,
    oldest: u32,
    newest: u32,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    older: u32,
    newer: u32,
}

impl Ages {
    pub(super) const EMPTY: Self = Self { links: Vec::new(), oldest: END, newest: END };

    #[inline]
    pub(super) fn push(&mut self, index: usize) {
        self.links[index] = Link { older: self.newest, newer: END };
        match self.links.get_mut(self.newest as usize) {
            Some(link) => link.newer = index as u32,
            None => self.oldest = index as u32,
        }
        self.newest = index as u32;
    }

    /// `index` is in the list, unless the list is not in use.
    #[inline]
    pub(super) fn remove(&mut self, index: usize) {
        let Some(&Link { older, newer }) = self.links.get(index) else { return };
        match self.links.get_mut(older as usize) {
            Some(link) => link.newer = newer,
            None => self.oldest = newer,
        }
        match self.links.get_mut(newer as usize) {
            Some(link) => link.older = older,
            None => self.newest = older,
        }
    }

    /// Oldest first.
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        let mut next = self.oldest as usize;
        core::iter::from_fn(move || {
            let newer = self.links.get(next)?.newer;
            Some(core::mem::replace(&mut next, newer as usize))
        })
    }

    pub(super) fn clear(&mut self) {
        (self.oldest, self.newest) = (END, END);
    }

    pub(super) fn reserve(&mut self, slots: usize) -> Result<(), TryReserveError> {
        lengthen(&mut self.links, slots, Link { older: END, newer: END })
    }

    pub(super) fn truncate(&mut self, slots: usize) {
        shorten(&mut self.links, slots);
    }

    pub(super) fn bytes(&self) -> usize {
        super::bytes_of(&self.links)
    }
}
