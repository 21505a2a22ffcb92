//! Updating each object while reading, taking and releasing the others.

use core::fmt;
use core::time::Duration;

use super::iter::{Iter, IterMut};
use super::{Pool, Row};
use crate::handle::key::Key;
use crate::slots::Core;
use crate::{ErrorKind, Handle, Poolable, Result};

impl<T: Poolable> Pool<T> {
    /// Calls `visit` on each live object, in slot order, with the rest of the pool.
    ///
    /// An object taken meanwhile waits for the next pass, and one released before its turn is not
    /// visited. `recycle` never evicts the current object. Each object is moved out for its visit,
    /// so [`retain`](Self::retain) is quicker where the others are not needed.
    ///
    /// ```
    /// # #[derive(pool_core::Poolable)] struct Rock { radius: f32 }
    /// let mut rocks = pool_core::Pool::<Rock>::new();
    /// rocks.take_with(|rock| rock.radius = 8.0)?;
    /// rocks.update(|handle, rock, others| {
    ///     for _ in 0..2 {
    ///         others.take_with(|half| half.radius = rock.radius / 2.0).unwrap();
    ///     }
    ///     others.release(handle).unwrap();
    /// });
    /// assert_eq!(rocks.values().map(|rock| rock.radius).collect::<Vec<_>>(), [4.0, 4.0]);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    pub fn update(&mut self, mut visit: impl FnMut(Handle<T>, &mut T, &mut Others<'_, T>)) {
        let slots = &mut self.core.slots;
        slots.pending.words.clone_from(&slots.live.words);
        let mut from = 0;
        while let Some(index) = self.core.slots.pending.first_from(from) {
            from = index + 1;
            if !self.core.slots.live.contains(index) {
                continue;
            }
            let row = self.core.objects.storage.rows[index].take();
            let Some(Row { key, .. }) = row else { continue };
            let mut turn =
                Turn { row, others: Others { pool: self, current: key, released: false } };
            if let Some(row) = &mut turn.row {
                visit(Handle::new(key), &mut row.object, &mut turn.others);
            }
        }
    }
}

/// Puts the current object back, also if the visit panics.
struct Turn<'a, T: Poolable> {
    row: Option<Row<T>>,
    others: Others<'a, T>,
}

impl<T: Poolable> Drop for Turn<'_, T> {
    #[inline]
    fn drop(&mut self) {
        let Others { pool, current, released } = &mut self.others;
        core::mem::swap(&mut pool.core.objects.storage.rows[current.index()], &mut self.row);
        if *released {
            pool.release_live(*current);
        }
    }
}

/// A pool without the object that [`update`](crate::SlotPool::update) is visiting.
pub struct Others<'a, T: Poolable> {
    pool: &'a mut Pool<T>,
    current: Key,
    released: bool,
}

impl<T: Poolable> Others<'_, T> {
    /// Another object, if it is live.
    #[inline]
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        self.pool.get(handle)
    }

    /// Another object, if it is live.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        self.pool.get_mut(handle)
    }

    /// How many other objects are live.
    pub fn len(&self) -> usize {
        self.pool.len() - 1
    }

    /// Whether no other object is live.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The other live objects, in slot order.
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        Iter::new(&self.pool.core.objects.storage.rows, &self.pool.core.slots.live, self.len())
    }

    /// The other live objects, in slot order.
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        let Core { slots, objects } = &mut self.pool.core;
        IterMut::new(&mut objects.storage.rows, &slots.live, slots.len() - 1)
    }

    /// Releases the other objects for which `keep` returns `false`.
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        self.pool.retain(keep);
    }

    /// Takes an object, which this pass will not visit.
    ///
    /// # Errors
    ///
    /// As for [`SlotPool::take`](crate::SlotPool::take).
    #[cfg_attr(feature = "leaks", track_caller)]
    pub fn take(&mut self) -> Result<Handle<T>> {
        self.take_with(|_| {})
    }

    /// Takes an object and lets `init` set it up.
    ///
    /// # Errors
    ///
    /// As for [`SlotPool::take`](crate::SlotPool::take).
    #[cfg_attr(feature = "leaks", track_caller)]
    pub fn take_with(&mut self, init: impl FnOnce(&mut T)) -> Result<Handle<T>> {
        let handle = self.pool.take_with(init)?;
        self.pool.core.slots.pending.remove(handle.key.index());
        Ok(handle)
    }

    /// Releases another object now, or the current one when its visit ends.
    ///
    /// # Errors
    ///
    /// If the handle is dead or from another pool.
    pub fn release(&mut self, handle: Handle<T>) -> Result<()> {
        if handle.key != self.current {
            return self.pool.release(handle);
        }
        self.check_current()?;
        self.released = true;
        Ok(())
    }

    /// Sets the timer of any live object, the current one too.
    ///
    /// # Errors
    ///
    /// As for [`SlotPool::release_after`](crate::SlotPool::release_after).
    pub fn release_after(&mut self, handle: Handle<T>, delay: Duration) -> Result<()> {
        if handle.key != self.current {
            return self.pool.release_after(handle, delay);
        }
        self.check_current()?;
        self.pool.core.slots.set_timer(handle.key.index(), delay)
    }

    /// The game time until the timer of any live object, the current one too, runs out.
    pub fn time_left(&self, handle: Handle<T>) -> Option<Duration> {
        if handle.key != self.current {
            return self.pool.time_left(handle);
        }
        self.pool.core.slots.timers.left(handle.key.index()).filter(|_| !self.released)
    }

    fn check_current(&self) -> Result<()> {
        if self.released { Err(self.pool.core.slots.error(ErrorKind::DeadHandle)) } else { Ok(()) }
    }
}

impl<T: Poolable> fmt::Debug for Others<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Others").field("len", &self.len()).finish_non_exhaustive()
    }
}
