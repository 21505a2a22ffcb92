//! The iterators of a [`Pool`](super::Pool).

use core::iter::FusedIterator;
use core::{fmt, slice};

use super::Row;
use crate::Handle;
use crate::slots::bits::{Bits, Ones};

/// The live objects of a pool and their handles, from [`iter`](crate::SlotPool::iter).
pub struct Iter<'a, T> {
    rows: &'a [Option<Row<T>>],
    live: Ones<'a>,
    left: usize,
}

impl<'a, T> Iter<'a, T> {
    #[inline]
    pub(super) fn new(rows: &'a [Option<Row<T>>], live: &'a Bits, left: usize) -> Self {
        Self { rows, live: live.iter(), left }
    }
}

impl<'a, T> Iterator for Iter<'a, T> {
    type Item = (Handle<T>, &'a T);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while self.left > 0 {
            // The row of a live slot is empty while `update` has its object out.
            if let Some(row) = &self.rows[self.live.next()?] {
                self.left -= 1;
                return Some((Handle::new(row.key), &row.object));
            }
        }
        None
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self { rows: self.rows, live: self.live.clone(), left: self.left }
    }
}

impl<T> ExactSizeIterator for Iter<'_, T> {}

impl<T> FusedIterator for Iter<'_, T> {}

impl<T> fmt::Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Iter").field("left", &self.left).finish_non_exhaustive()
    }
}

/// The live objects of a pool and their handles, from [`iter_mut`](crate::SlotPool::iter_mut).
pub struct IterMut<'a, T> {
    rows: slice::IterMut<'a, Option<Row<T>>>,
    /// The index of the first of `rows`.
    passed: usize,
    live: Ones<'a>,
    left: usize,
}

impl<'a, T> IterMut<'a, T> {
    #[inline]
    pub(super) fn new(rows: &'a mut [Option<Row<T>>], live: &'a Bits, left: usize) -> Self {
        Self { rows: rows.iter_mut(), passed: 0, live: live.iter(), left }
    }
}

impl<'a, T> Iterator for IterMut<'a, T> {
    type Item = (Handle<T>, &'a mut T);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        while self.left > 0 {
            let index = self.live.next()?;
            let row = self.rows.nth(index - self.passed)?;
            self.passed = index + 1;
            if let Some(row) = row {
                self.left -= 1;
                return Some((Handle::new(row.key), &mut row.object));
            }
        }
        None
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<T> ExactSizeIterator for IterMut<'_, T> {}

impl<T> FusedIterator for IterMut<'_, T> {}

impl<T> fmt::Debug for IterMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IterMut").field("left", &self.left).finish_non_exhaustive()
    }
}
