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
    /// 64 for each block, and `None` for a vacant slot, whose lane holds a leftover. They lie apart
    /// from the blocks, since takes follow them from one to the next and updates seldom read them.
    pub(super) keys: Vec<Option<Key>>,
    /// Scratch for `retain`: the objects that it has to release, one word for each block.
    pub(super) rejected: Vec<u64>,
}

/// Aligned so that no vector straddles two cache lines.
#[repr(align(64))]
pub(super) struct Block<T: Columnar> {
    pub(super) fields: T::Fields,
}

/// The handle in a live slot. It cannot panic, which would keep a loop from being vectorised.
#[inline(always)]
pub(super) fn handle<T>(key: Option<Key>) -> Handle<T> {
    Handle::new(match key {
        Some(key) => key,
        None => Key::END,
    })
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
    /// `index` has a key.
    #[inline(always)]
    pub(super) fn gather(&self, index: usize) -> T {
        self.blocks.as_slice()[index / LANES].fields.gather(index % LANES)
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
        Self { blocks: Vec::new(), keys: Vec::new(), rejected: Vec::new() }
    };

    #[inline(always)]
    fn key(&self, index: usize) -> Option<Key> {
        let keys = self.keys.as_slice();
        if index < keys.len() { keys[index] } else { None }
    }

    #[inline(always)]
    fn set_key(&mut self, index: usize, key: Key) {
        if let Some(Some(stored)) = self.keys.get_mut(index) {
            *stored = key;
        }
    }

    #[inline(always)]
    fn get(&self, index: usize) -> Option<Copied<T>> {
        self.key(index)?;
        Some(Copied(self.gather(index)))
    }

    #[inline(always)]
    fn get_mut(&mut self, index: usize) -> Option<(&mut Key, ColumnMut<'_, T>)> {
        let (Some(Some(key)), Some(block)) =
            (self.keys.get_mut(index), self.blocks.get_mut(index / LANES))
        else {
            return None;
        };
        Some((key, ColumnMut::new(&mut block.fields, index % LANES)))
    }

    fn put(&mut self, index: usize, key: Key, object: T) {
        while self.blocks.len() <= index / LANES {
            self.blocks.push(Block { fields: Fields::splat(object) });
            self.keys.extend([None; LANES]);
            self.rejected.push(0);
        }
        self.keys[index] = Some(key);
        self.blocks[index / LANES].fields.scatter(index % LANES, object);
    }

    fn remove(&mut self, index: usize) -> Option<T> {
        let Copied(object) = self.get(index)?;
        self.keys[index] = None;
        Some(object)
    }

    fn reserve(&mut self, slots: usize) -> Result<(), TryReserveError> {
        let lacking = slots.div_ceil(LANES).saturating_sub(self.blocks.len());
        self.blocks.try_reserve(lacking)?;
        self.keys.try_reserve(lacking * LANES)?;
        self.rejected.try_reserve(lacking)
    }

    fn truncate(&mut self, slots: usize) {
        self.blocks.truncate(slots.div_ceil(LANES));
        self.blocks.shrink_to_fit();
        self.keys.truncate(self.blocks.len() * LANES);
        self.keys.shrink_to_fit();
        self.rejected.truncate(self.blocks.len());
        self.rejected.shrink_to_fit();
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.blocks) + bytes_of(&self.keys) + bytes_of(&self.rejected)
    }
}

impl<T: Columnar> fmt::Debug for Columns<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Columns").field("blocks", &self.blocks.len()).finish()
    }
}
