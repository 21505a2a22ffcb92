//! Checking a registry's save, and then putting it into force.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::header::{Header, Known};
use super::objects::fill_with_clean;
use super::registry::{ReadPools, RegistryRecord};
use super::slots::SlotsRecord;
use super::types::Delivery;
use super::{PoolTypes, Saved, damaged};
use crate::handle::key::Key;
use crate::pool::storage::broken;
use crate::registry::Entry;
use crate::registry::catalog::Registration;
use crate::registry::layout::Layout;
use crate::save::restoring::{Target as _, restore};
use crate::slots::identity::Identity;
use crate::slots::image::Image;
use crate::{AnyHandle, Error, ErrorKind, RegistryOf, Result, Threading};

type Objects = Option<Box<dyn Delivery>>;

impl<M: Threading> RegistryOf<M> {
    /// Puts the registry into a saved state, as [`restore`](Self::restore) does. Pools that the
    /// save lacks are dropped, and those that the registry lacks are made.
    ///
    /// # Errors
    ///
    /// If the save is damaged, or has a pool that cannot be made from its type: one with a factory,
    /// or a registered shared pool. Register those first. Nothing changes then. Otherwise as for
    /// `restore`.
    pub fn load<Types: PoolTypes<M>>(&mut self, saved: Saved<Types, M>) -> Result<()> {
        let RegistryRecord { pools, free, orphans, .. } = saved.0;
        let ReadPools { listed, headers, objects } = pools;
        let mut by_tag: Vec<Objects> = headers.iter().map(|_| None).collect();
        Types::deliver(objects, &mut by_tag);
        let layout = self.saved_layout(&headers, &listed, free)?;
        self.load_pools(layout, &headers, by_tag, &orphans)
    }

    fn saved_layout(
        &self,
        headers: &[Option<Header>],
        listed: &[Registration],
        free: Vec<Identity>,
    ) -> Result<Layout> {
        let known = Known::all(self.entries(), listed);
        let entries = headers.iter().enumerate().map(|(tag, header)| {
            header.as_ref().map(|header| header.entry(tag, listed, &known)).transpose()
        });
        let layout = Layout { entries: entries.collect::<Result<_>>()?, free, ..Layout::EMPTY };
        check_names(&layout)?;
        check_free(&layout)?;
        Ok(layout)
    }

    fn load_pools(
        &mut self,
        mut layout: Layout,
        headers: &[Option<Header>],
        objects: Vec<Objects>,
        orphans: &[Key],
    ) -> Result<()> {
        let mut pools = Vec::new();
        for ((entry, header), objects) in layout.entries.iter().zip(headers).zip(objects) {
            if let (Some(entry), Some(Header { slots: Some(slots), .. })) = (entry, header) {
                let image = self.checked_image(entry, slots, objects.as_deref())?;
                pools.push((usize::from(entry.identity.tag), image, objects));
            }
        }
        self.restore_layout(&layout)?;
        for (tag, image, objects) in pools {
            let Some(pool) = self.pool_at_mut(tag) else { broken() };
            restore(pool, &image, |pool, end| {
                match objects {
                    Some(objects) => objects.fill(pool, end, &image),
                    None => fill_with_clean(&mut pool.bookkeeping().objects, end, &image),
                }
                Ok(())
            })?;
        }
        layout.orphans.extend(orphans.iter().filter_map(|key| {
            Some(AnyHandle { key: *key, object: self.pool_at(key.tag().into())?.object_type() })
        }));
        self.restore_orphans(&layout);
        Ok(())
    }

    /// The image of a saved pool, if it is sound and this registry can hold it.
    fn checked_image(
        &self,
        entry: &Entry,
        slots: &SlotsRecord,
        objects: Option<&dyn Delivery>,
    ) -> Result<Image> {
        let name = &entry.name;
        let mut image = slots.image(name, Some(entry.identity))?;
        let blank;
        let pool = match self.counterpart(entry) {
            Some(tag) => self.pool_at(tag).ok_or_else(|| self.lent_out(tag))?,
            None if objects.is_none() && !entry.is_made_by_use() => {
                return Err(Error::in_pool(ErrorKind::UnknownPool, name).because(
                    "the save lacks its prototype, since its type was not listed; register the pool \
                     or apply its level first",
                ));
            }
            None => {
                blank = entry.blank::<M>()?;
                M::upcast(&blank)
            }
        };
        let Some(core) = pool.core() else { broken() };
        slots.check_constructor(name, core)?;
        match objects {
            Some(objects) => objects.check(name, slots, pool)?,
            None if !image.live.is_empty() => {
                return Err(damaged(name, "its live objects are missing"));
            }
            None if !image.idle.is_empty() => core.slots.soundness()?,
            None => image.fault.clone_from(&core.slots.fault),
        }
        Ok(image)
    }
}

/// Only different types can share a name.
fn check_names(layout: &Layout) -> Result<()> {
    let mut types_by_name = BTreeMap::<_, BTreeSet<_>>::new();
    for entry in layout.entries.iter().flatten() {
        if !types_by_name.entry(&entry.name).or_default().insert(entry.pool_type()) {
            return Err(damaged(&entry.name, "it is listed twice"));
        }
    }
    Ok(())
}

fn check_free(layout: &Layout) -> Result<()> {
    let mut seen = BTreeSet::new();
    let is_free = |identity: &Identity| {
        matches!(layout.entries.get(usize::from(identity.tag)), Some(None))
            && identity.is_possible()
            && seen.insert(identity.tag)
    };
    if layout.free.iter().all(is_free) {
        return Ok(());
    }
    Err(Error::new(ErrorKind::InvalidSave)
        .because("the save is damaged: `free` lists a place that is not free"))
}
