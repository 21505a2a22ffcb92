//! Which pools a registry has under which tags, for snapshots and saves.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::TypeId;

use super::held::Held;
use super::kind::{Kind, Start};
use super::membership::accept;
use super::{AnyPool, Entry, RegistryOf, Threading};
use crate::slots::identity::Identity;
use crate::{AnyHandle, Error, ErrorKind, Result};

/// All that decides what a registry does next, but for the state of each pool.
pub(crate) struct Layout {
    /// By tag.
    pub(crate) entries: Vec<Option<Entry>>,
    pub(crate) free: Vec<Identity>,
    /// What the next `settle` starts from.
    pub(crate) orphans: Vec<AnyHandle>,
}

impl Layout {
    pub(crate) const EMPTY: Self =
        Self { entries: Vec::new(), free: Vec::new(), orphans: Vec::new() };
}

/// Where a pool of a restored layout comes from.
enum Source<M: Threading> {
    Tag(usize),
    Made(Box<M::Erased>),
}

impl Entry {
    pub(crate) fn pool_type(&self) -> TypeId {
        (self.registration.describe)().pool_type
    }

    /// Whether first use makes this pool, so that its type says all about it.
    pub(crate) fn is_made_by_use(&self) -> bool {
        self.ordinal.is_some() && !self.registered
    }

    /// A pool of this one's type, with no identity and no objects.
    pub(crate) fn blank<M: Threading>(&self) -> Result<Box<M::Erased>> {
        let ordinal = self.ordinal.unwrap_or(0).into();
        accept::<M>((self.registration.make)(ordinal, Start::Empty), &self.name)
    }

    fn is_same(&self, other: &Self) -> bool {
        (self.identity, self.ordinal, self.registered)
            == (other.identity, other.ordinal, other.registered)
            && self.name == other.name
            && self.pool_type() == other.pool_type()
    }
}

#[cfg(feature = "serde")]
impl super::Registration {
    /// Which of the type's declared pools has this name in a registry.
    pub(crate) fn ordinal_of(self, name: &str) -> Option<u16> {
        let is_named = |declared| *super::membership::declared_name(self, declared) == *name;
        self.names().find(|(_, declared)| is_named(declared)).map(|(ordinal, _)| ordinal)
    }
}

impl<M: Threading> RegistryOf<M> {
    #[cfg(feature = "serde")]
    pub(crate) fn entries(&self) -> &[Option<Entry>] {
        &self.entries
    }

    pub(crate) fn pool_at(&self, tag: usize) -> Option<&dyn AnyPool> {
        self.pools.get(tag)?.any()
    }

    pub(crate) fn pool_at_mut(&mut self, tag: usize) -> Option<&mut dyn AnyPool> {
        self.pools.get_mut(tag)?.any_mut()
    }

    /// The tag of the pool that has `entry`'s name and type.
    pub(crate) fn counterpart(&self, entry: &Entry) -> Option<usize> {
        self.names.tags(&entry.name).find(|tag| self.pools[*tag].kind() == entry.pool_type())
    }

    pub(crate) fn capture_layout(&self, layout: &mut Layout) -> Result<()> {
        self.check_none_lent()?;
        if let Some(entry) = self.entries.iter().flatten().find(|entry| self.is_swapped(entry)) {
            return Err(Error::in_pool(ErrorKind::WrongType, &entry.name).because(
                "another pool was assigned over it, whose handles do not lead to this registry; \
                 use `unregister` and `register`",
            ));
        }
        layout.entries.clone_from(&self.entries);
        layout.free.clone_from(&self.free);
        layout.orphans.clear();
        layout.orphans.extend(self.pending_orphans());
        Ok(())
    }

    /// Gives the registry the pools of `layout`, each ready to have its state restored. An error
    /// changes nothing.
    pub(crate) fn restore_layout(&mut self, layout: &Layout) -> Result<()> {
        self.check_none_lent()?;
        let unchanged = self.entries.len() == layout.entries.len()
            && self.entries.iter().zip(&layout.entries).all(|pair| match pair {
                (Some(now), Some(then)) => now.is_same(then) && !self.is_swapped(now),
                (now, then) => now.is_none() && then.is_none(),
            });
        // Dropping these runs user code, so it waits until the registry is whole again.
        let _dropped = if unchanged { Vec::new() } else { self.rearrange(layout)? };
        self.free.clone_from(&layout.free);
        self.replace_orphans(&[]);
        Ok(())
    }

    /// Ends a restore.
    pub(crate) fn restore_orphans(&mut self, layout: &Layout) {
        self.replace_orphans(&layout.orphans);
    }

    /// Returns the pools that have no place any more.
    fn rearrange(&mut self, layout: &Layout) -> Result<Vec<Held<M>>> {
        let sources = layout.entries.iter().flatten().map(|entry| Ok((entry, self.source(entry)?)));
        let sources = sources.collect::<Result<Vec<_>>>()?;
        self.empty_leavers(layout);

        let places = layout.entries.iter().map(|_| Held::empty()).collect();
        let mut old = core::mem::replace(&mut self.pools, places);
        for entry in self.entries.drain(..).flatten() {
            self.names.remove(&entry.name, entry.identity.tag);
            self.ownership.remove_owner(entry.identity.tag.into());
        }
        self.entries.resize(layout.entries.len(), None);
        self.relist();
        for (entry, source) in sources {
            let pool = match source {
                Source::Tag(tag) => old[tag].take(),
                Source::Made(pool) => Some(pool),
            };
            let Some(mut pool) = pool else { crate::pool::storage::broken() };
            if let Some(core) = M::upcast_mut(&mut pool).core_mut() {
                core.slots.name.clone_from(&entry.name);
                if core.slots.vacancies.identity() != Some(entry.identity) {
                    core.reassign(Some(entry.identity));
                }
            }
            self.place(entry.clone(), pool);
        }
        Ok(old)
    }

    fn source(&self, entry: &Entry) -> Result<Source<M>> {
        if let Some(tag) = self.counterpart(entry) {
            return Ok(Source::Tag(tag));
        }
        if !entry.is_made_by_use() && (entry.registration.describe)().kind == Kind::Shared {
            return Err(Error::in_pool(ErrorKind::UnknownPool, &entry.name).because(
                "snapshots and saves hold only the place of a shared pool; register it or apply its \
                 level first",
            ));
        }
        entry.blank::<M>().map(Source::Made)
    }

    /// Drops the objects of each pool that goes away or gets another identity.
    fn empty_leavers(&mut self, layout: &Layout) {
        for (tag, entry) in self.entries.iter().enumerate() {
            let core = self.pools[tag].any_mut().and_then(<dyn AnyPool>::core_mut);
            let (Some(entry), Some(core)) = (entry, core) else { continue };
            let stays = layout.entries.get(tag).and_then(Option::as_ref).is_some_and(|then| {
                core.slots.vacancies.identity() == Some(then.identity)
                    && (&entry.name, entry.pool_type()) == (&then.name, then.pool_type())
            });
            if !stays {
                self.levels.forget(entry);
                core.wipe(core.slots.vacancies.end(), core.unissued());
            }
        }
    }

    fn is_swapped(&self, entry: &Entry) -> bool {
        let core = self.pool_at(entry.identity.tag.into()).and_then(<dyn AnyPool>::core);
        core.is_some_and(|core| core.slots.vacancies.identity() != Some(entry.identity))
    }
}
