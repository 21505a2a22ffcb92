//! Blocks of 64 slots.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Deref;

use super::lanes::LANES;
use super::{ColumnMut, Columnar, Fields};
use crate::handle::key::Key;
use crate::slots::bytes_of;
use crate::{Handle, Storage};

/// A new block passes through the stack, and larger objects gain nothing from columns.
const LARGEST_OBJECT: usize = 1024;

/// The storage of a [`ColumnPool`](super::ColumnPool).
pub struct Columns<T: Columnar> {
    pub(super) blocks: Vec<Block<T>>,
    /// Scratch for `retain`: the objects that it has to release, one word for each block.
    pub(super) rejected: Vec<u64>,
}

/// Aligned so that no vector straddles two cache lines.
#[repr(C, align(64))]
pub(super) struct Block<T: Columnar> {
    /// `None` for a vacant slot, whose lane holds a leftover.
    pub(super) keys: [Option<Key>; LANES],
    pub(super) fields: T::Fields,
}

impl<T: Columnar> Block<T> {
    /// The handle of a live lane. It cannot panic, which would keep a loop from being vectorised.
    #[inline(always)]
    pub(super) fn handle(&self, lane: usize) -> Handle<T> {
        Handle::new(match self.keys[lane] {
            Some(key) => key,
            None => Key::END,
        })
    }
}

/// A copy of an object, for code that expects a loan.
#[derive(Debug)]
pub struct Copied<T>(pub(super) T);

impl<T> Deref for Copied<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Columnar> Columns<T> {
    #[inline(always)]
    pub(super) fn block(&self, index: usize) -> Option<&Block<T>> {
        self.blocks.get(index / LANES)
    }

    #[inline(always)]
    fn stored_key(&mut self, index: usize) -> Option<&mut Option<Key>> {
        Some(&mut self.blocks.get_mut(index / LANES)?.keys[index % LANES])
    }
}

impl<T: Columnar> Storage<T> for Columns<T> {
    type Ref<'a>
        = Copied<T>
    where
        T: 'a;
    type Mut<'a>
        = ColumnMut<'a, T>
    where
        T: 'a;

    const EMPTY: Self = {
        assert!(size_of::<T>() <= LARGEST_OBJECT, "objects over 1 KiB belong in a `Pool`");
        Self { blocks: Vec::new(), rejected: Vec::new() }
    };

    #[inline(always)]
    fn key(&self, index: usize) -> Option<Key> {
        self.block(index)?.keys[index % LANES]
    }

    #[inline(always)]
    fn set_key(&mut self, index: usize, key: Key) {
        if let Some(Some(stored)) = self.stored_key(index) {
            *stored = key;
        }
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Option<Copied<T>> {
        self.key(index)?;
        Some(Copied(self.block(index)?.fields.gather(index % LANES)))
    }

    #[inline(always)]
    fn get_mut(&mut self, index: usize) -> Option<(&mut Key, ColumnMut<'_, T>)> {
        let Block { keys, fields } = self.blocks.get_mut(index / LANES)?;
        Some((keys[index % LANES].as_mut()?, ColumnMut::new(fields, index % LANES)))
    }

    fn put(&mut self, index: usize, key: Key, object: T) {
        while self.blocks.len() <= index / LANES {
            self.blocks.push(Block { keys: [None; LANES], fields: Fields::splat(object) });
            self.rejected.push(0);
        }
        let block = &mut self.blocks[index / LANES];
        block.keys[index % LANES] = Some(key);
        block.fields.scatter(index % LANES, object);
    }

    fn remove(&mut self, index: usize) -> Option<T> {
        let Copied(object) = self.get(index)?;
        *self.stored_key(index)? = None;
        Some(object)
    }

    fn reserve(&mut self, slots: usize) -> Result<(), TryReserveError> {
        let lacking = slots.div_ceil(LANES).saturating_sub(self.blocks.len());
        self.blocks.try_reserve(lacking)?;
        self.rejected.try_reserve(lacking)
    }

    fn truncate(&mut self, slots: usize) {
        self.blocks.truncate(slots.div_ceil(LANES));
        self.blocks.shrink_to_fit();
        self.rejected.truncate(self.blocks.len());
        self.rejected.shrink_to_fit();
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.blocks) + bytes_of(&self.rejected)
    }
}

impl<T: Columnar> fmt::Debug for Columns<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Columns").field("blocks", &self.blocks.len()).finish()
    }
}
