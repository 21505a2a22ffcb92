//! Snapshots of one pool.

use core::fmt;

use super::copying::Copies;
use super::restoring::restore;
use crate::pool::storage::Stock;
use crate::{Poolable, Result, Rows, SlotPool, Storage};

/// A pool as it once was: its objects, handles, order, timers, counters, settings and prototype.
///
/// ```
/// use pool_core::{Pool, Poolable};
///
/// #[derive(Poolable)]
/// struct Rock {
///     x: i32,
/// }
///
/// let mut rocks = Pool::<Rock>::new();
/// let rock = rocks.take_with(|rock| rock.x = 7)?;
/// let before = rocks.snapshot()?;
/// rocks.release(rock)?;
/// rocks.restore(&before)?;
/// assert_eq!(rocks[rock].x, 7);
/// # Ok::<(), pool_core::Error>(())
/// ```
pub struct PoolSnapshot<T, S = Rows<T>> {
    copies: Copies,
    objects: Stock<T, S>,
    complete: bool,
}

impl<T, S: Storage<T>> PoolSnapshot<T, S> {
    /// A snapshot of nothing, for [`snapshot_into`](SlotPool::snapshot_into) to fill.
    pub fn new() -> Self {
        Self { copies: Copies::default(), objects: Stock::EMPTY, complete: false }
    }
}

impl<T, S: Storage<T>> Default for PoolSnapshot<T, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, S> fmt::Debug for PoolSnapshot<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let image = &self.copies.image;
        f.debug_struct("PoolSnapshot")
            .field("name", &image.name)
            .field("stats", &image.stats)
            .finish_non_exhaustive()
    }
}

impl<T: Poolable, S: Storage<T>> SlotPool<T, S> {
    /// A copy of the pool's state, for [`restore`](Self::restore). O(n).
    ///
    /// # Errors
    ///
    /// If [`Poolable::copy_from`] cannot copy the objects, or memory runs out.
    pub fn snapshot(&self) -> Result<PoolSnapshot<T, S>> {
        let mut snapshot = PoolSnapshot::new();
        self.snapshot_into(&mut snapshot)?;
        Ok(snapshot)
    }

    /// As [`snapshot`](Self::snapshot), reusing an old one's buffers. Once they are warm, it
    /// allocates nothing.
    ///
    /// # Errors
    ///
    /// As for `snapshot`. The snapshot then holds nothing.
    pub fn snapshot_into(&self, snapshot: &mut PoolSnapshot<T, S>) -> Result<()> {
        let PoolSnapshot { copies, objects, complete } = snapshot;
        *complete = false;
        copies.begin(self.erased(), objects)?;
        objects.copy_from(copies.end, &self.core.objects, &copies.image)?;
        *complete = true;
        Ok(())
    }

    /// Puts the pool back as it was, without hooks or events. Objects keep their buffers. O(n).
    ///
    /// The handles that were live then are live again. Forget those taken since: the same takes
    /// will issue them again.
    ///
    /// # Errors
    ///
    /// If the snapshot holds nothing, this pool is in a registry and the snapshot is of another, or
    /// memory runs out. Nothing changes then.
    ///
    /// # Panics
    ///
    /// If a constructor, copy or `Drop` does. The pool is then empty, and usable.
    pub fn restore(&mut self, snapshot: &PoolSnapshot<T, S>) -> Result<()> {
        if !snapshot.complete {
            return Err(super::incomplete());
        }
        let image = &snapshot.copies.image;
        restore(self, image, |pool, end| pool.core.objects.copy_from(end, &snapshot.objects, image))
    }
}
