//! Snapshots of a whole registry.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::copying::Copies;
use super::restoring::restore;
use crate::pool::storage::broken;
use crate::registry::layout::Layout;
use crate::{RegistryOf, Result, Threaded, Threading};

/// A registry as it once was: which pools it had, and all that a
/// [`PoolSnapshot`](crate::PoolSnapshot) holds for each. Shared pools are left out.
///
/// A `LocalRegistry` has a `Snapshot<Local>`.
///
/// ```
/// use pool_core::{Poolable, Registry, Snapshot};
///
/// #[derive(Poolable)]
/// struct Bullet {
///     trail: Vec<f32>,
/// }
///
/// let mut pools = Registry::new();
/// let mut confirmed = Snapshot::new();
/// pools.snapshot_into(&mut confirmed)?;
///
/// let predicted = Bullet::take(&mut pools)?;
/// pools.restore(&confirmed)?;
/// assert!(pools.get(predicted).is_none());
/// assert_eq!(Bullet::take(&mut pools)?, predicted);
/// # Ok::<(), pool_core::Error>(())
/// ```
pub struct Snapshot<M: Threading = Threaded> {
    layout: Layout,
    /// By tag.
    twins: Vec<Option<Twin<M>>>,
    complete: bool,
}

/// The copies of one pool's objects. They lie in the storage of a pool of the same type, whose own
/// bookkeeping stays empty, so that snapshots add little code to each type.
struct Twin<M: Threading> {
    copies: Copies,
    pool: Box<M::Erased>,
}

impl<M: Threading> Snapshot<M> {
    /// A snapshot of nothing, for [`snapshot_into`](RegistryOf::snapshot_into) to fill.
    pub const fn new() -> Self {
        Self { layout: Layout::EMPTY, twins: Vec::new(), complete: false }
    }
}

impl<M: Threading> Default for Snapshot<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Threading> fmt::Debug for Snapshot<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let images = self.twins.iter().flatten().map(|twin| &twin.copies.image);
        f.debug_map().entries(images.map(|image| (&image.name, image.stats))).finish()
    }
}

impl<M: Threading> RegistryOf<M> {
    /// A copy of every pool with handles, for [`restore`](Self::restore). O(n).
    ///
    /// # Errors
    ///
    /// If [`copy_from`](crate::Poolable::copy_from) cannot copy a pool's objects,
    /// [`scope`](Self::scope) has lent a pool out, or memory runs out.
    pub fn snapshot(&self) -> Result<Snapshot<M>> {
        let mut snapshot = Snapshot::new();
        self.snapshot_into(&mut snapshot)?;
        Ok(snapshot)
    }

    /// As [`snapshot`](Self::snapshot), reusing an old one's buffers. Once they are warm, it
    /// allocates nothing.
    ///
    /// # Errors
    ///
    /// As for `snapshot`. The snapshot then holds nothing.
    pub fn snapshot_into(&self, snapshot: &mut Snapshot<M>) -> Result<()> {
        let Snapshot { layout, twins, complete } = snapshot;
        *complete = false;
        self.capture_layout(layout)?;
        twins.resize_with(layout.entries.len(), || None);
        for (tag, (twin, entry)) in twins.iter_mut().zip(&layout.entries).enumerate() {
            let pool = self.pool_at(tag);
            let (Some(entry), Some(pool), Some(core)) =
                (entry, pool, pool.and_then(|pool| pool.core()))
            else {
                *twin = None;
                continue;
            };
            twin.take_if(|twin| M::upcast(&twin.pool).type_id() != pool.type_id());
            let Twin { copies, pool: twin } = match twin {
                Some(twin) => twin,
                None => twin.insert(Twin { copies: Copies::default(), pool: entry.blank::<M>()? }),
            };
            let twin = M::upcast_mut(twin);
            copies.begin(core, &mut twin.core_mut().unwrap_or_else(|| broken()).objects)?;
            twin.copy_objects(copies.end, pool, &copies.image)?;
        }
        *complete = true;
        Ok(())
    }

    /// Puts every pool with handles back as it was, without hooks or events. Pools made since are
    /// dropped, and pools unregistered since come back. O(n).
    ///
    /// The handles that were live then are live again. Forget the handles and registered ids issued
    /// since: the same calls will issue them again.
    ///
    /// # Errors
    ///
    /// If the snapshot holds nothing, [`scope`](Self::scope) has lent a pool out, or a registered
    /// shared pool has gone; nothing changes then. Also if memory runs out.
    ///
    /// # Panics
    ///
    /// If a constructor, copy or `Drop` does. That object's pool is then empty, later pools are not
    /// restored, and all are usable.
    pub fn restore(&mut self, snapshot: &Snapshot<M>) -> Result<()> {
        if !snapshot.complete {
            return Err(super::incomplete());
        }
        self.restore_layout(&snapshot.layout)?;
        for (tag, twin) in snapshot.twins.iter().enumerate() {
            if let (Some(twin), Some(pool)) = (twin, self.pool_at_mut(tag)) {
                let (source, image) = (M::upcast(&twin.pool), &twin.copies.image);
                restore(pool, image, |pool, end| pool.copy_objects(end, source, image))?;
            }
        }
        self.restore_orphans(&snapshot.layout);
        Ok(())
    }
}
