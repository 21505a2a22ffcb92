//! Borrowing live objects.

use core::ops::{Index, IndexMut};

use super::Pool;
use super::iter::{Iter, IterMut};
use crate::handle::key::Key;
use crate::pool::storage::broken;
use crate::slots::{Core, Slots};
use crate::{ErrorKind, Handle, Poolable, Result, Storage};

impl<T: Poolable> Pool<T> {
    /// The object, if it is live in this pool. O(1).
    #[inline(always)]
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        match self.core.objects.storage.row(handle.key.index()) {
            Some(row) if row.key.bits() == handle.key.bits() => Some(&row.object),
            _ => None,
        }
    }

    /// The object, if it is live in this pool. O(1).
    #[inline(always)]
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        match self.core.objects.storage.row_mut(handle.key.index()) {
            Some(row) if row.key.bits() == handle.key.bits() => Some(&mut row.object),
            _ => None,
        }
    }

    /// Several objects at once.
    ///
    /// # Errors
    ///
    /// If a handle is dead, from another pool, or given twice.
    pub fn get_disjoint_mut<const N: usize>(
        &mut self,
        handles: [Handle<T>; N],
    ) -> Result<[&mut T; N]> {
        handles.iter().try_for_each(|handle| self.core.check(handle.key))?;
        let Core { slots, objects } = &mut self.core;
        let rows = objects.storage.rows.get_disjoint_mut(handles.map(|handle| handle.key.index()));
        let rows = rows.map_err(|_| slots.error(ErrorKind::Overlap))?;
        Ok(rows.map(|row| &mut row.as_mut().unwrap_or_else(|| broken()).object))
    }

    /// The idle object that the next take gets, before its `on_take`.
    pub fn peek(&self) -> Option<&T> {
        let next = self.core.idle_keys().next()?;
        if T::PLAIN { Some(self.prototype()) } else { self.core.objects.storage.get(next.index()) }
    }

    /// The live objects and their handles, in slot order.
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        Iter::new(&self.core.objects.storage.rows, &self.core.slots.live, self.len())
    }

    /// The live objects and their handles, in slot order.
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        let Core { slots, objects } = &mut self.core;
        IterMut::new(&mut objects.storage.rows, &slots.live, slots.len())
    }

    /// The live objects, in slot order.
    #[inline]
    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> + Clone {
        self.iter().map(|(_, object)| object)
    }

    /// The live objects, in slot order.
    #[inline]
    pub fn values_mut(&mut self) -> impl ExactSizeIterator<Item = &mut T> {
        self.iter_mut().map(|(_, object)| object)
    }
}

/// Panics if the handle is dead or from another pool.
impl<T: Poolable> Index<Handle<T>> for Pool<T> {
    type Output = T;

    #[inline(always)]
    #[track_caller]
    fn index(&self, handle: Handle<T>) -> &T {
        match self.get(handle) {
            Some(object) => object,
            None => not_live(&self.core.slots, handle.key),
        }
    }
}

impl<T: Poolable> IndexMut<Handle<T>> for Pool<T> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        match self.core.objects.storage.row_mut(handle.key.index()) {
            Some(row) if row.key.bits() == handle.key.bits() => &mut row.object,
            _ => not_live(&self.core.slots, handle.key),
        }
    }
}

#[cold]
#[inline(never)]
#[track_caller]
fn not_live(slots: &Slots, key: Key) -> ! {
    slots.rejection(key).panic()
}

impl<'a, T: Poolable> IntoIterator for &'a Pool<T> {
    type Item = (Handle<T>, &'a T);
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}

impl<'a, T: Poolable> IntoIterator for &'a mut Pool<T> {
    type Item = (Handle<T>, &'a mut T);
    type IntoIter = IterMut<'a, T>;

    fn into_iter(self) -> IterMut<'a, T> {
        self.iter_mut()
    }
}
