//! Reading objects by value, and changing them through a copy.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};

use super::lanes::LANES;
use super::storage::handle;
use super::{ColumnPool, Columnar, Fields};
use crate::pool::storage::broken;
use crate::slots::bits::pop_lowest;
use crate::{Handle, Storage};

impl<T: Columnar> ColumnPool<T> {
    /// A copy of the object, if it is live in this pool. O(1). Once inlined, it reads only the
    /// fields that are used.
    #[inline(always)]
    pub fn get(&self, handle: Handle<T>) -> Option<T> {
        if self.contains(handle) {
            Some(self.core.objects.storage.gather(handle.key.index()))
        } else {
            None
        }
    }

    /// The object, to be changed, if it is live in this pool. O(1).
    #[inline(always)]
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<ColumnMut<'_, T>> {
        if !self.contains(handle) {
            return None;
        }
        Some(self.core.objects.storage.get_mut(handle.key.index())?.1)
    }

    /// A copy of the idle object that the next take gets, before its `on_take`.
    pub fn peek(&self) -> Option<T> {
        let next = self.core.idle_keys().next()?;
        Some(if T::PLAIN {
            *self.prototype()
        } else {
            *self.core.objects.storage.get(next.index())?
        })
    }

    /// Copies of the live objects, and their handles, in slot order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Handle<T>, T)> + Clone {
        let mut indices = self.core.slots.live.iter();
        (0..self.len()).map(move |_| {
            let Some(index) = indices.next() else { broken() };
            let storage = &self.core.objects.storage;
            (handle(storage.keys[index]), storage.gather(index))
        })
    }

    /// Copies of the live objects, in slot order.
    #[inline]
    pub fn values(&self) -> impl ExactSizeIterator<Item = T> + Clone {
        self.iter().map(|(_, object)| object)
    }

    /// Appends what `map` makes of each live object to `buffer`, in slot order. This is the quick
    /// way to fill a vertex or instance buffer.
    #[inline]
    pub fn map_into<V>(&self, buffer: &mut Vec<V>, mut map: impl FnMut(&T) -> V) {
        buffer.reserve(self.len());
        for (block, live) in
            self.core.objects.storage.blocks.iter().zip(&self.core.slots.live.words)
        {
            let mut map = |lane| map(&block.fields.gather(lane % LANES));
            match *live {
                0 => {}
                u64::MAX => buffer.extend((0..LANES).map(map)),
                mut rest => {
                    buffer.extend((0..rest.count_ones()).map(|_| map(pop_lowest(&mut rest))))
                }
            }
        }
    }
}

/// A copy of an object in a [`ColumnPool`], which is written back when dropped.
pub struct ColumnMut<'a, T: Columnar> {
    pub(super) object: T,
    fields: &'a mut T::Fields,
    lane: usize,
}

impl<'a, T: Columnar> ColumnMut<'a, T> {
    #[inline(always)]
    pub(super) fn new(fields: &'a mut T::Fields, lane: usize) -> Self {
        Self { object: fields.gather(lane), fields, lane }
    }
}

impl<T: Columnar> Deref for ColumnMut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.object
    }
}

impl<T: Columnar> DerefMut for ColumnMut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.object
    }
}

impl<T: Columnar> Drop for ColumnMut<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.fields.scatter(self.lane, self.object);
    }
}

impl<T: Columnar + fmt::Debug> fmt::Debug for ColumnMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.object.fmt(f)
    }
}
