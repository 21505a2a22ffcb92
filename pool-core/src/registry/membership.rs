//! How pools join and leave a registry.

use alloc::boxed::Box;
use alloc::format;
use alloc::sync::Arc;

use super::any_pool::View;
use super::catalog::Registration;
use super::held::Held;
use super::id::Place;
use super::kind::Start;
use super::threading::Boxed;
use super::{AnyPool, Entry, Holds, PoolId, PoolKind, RegistryOf, Threading};
use crate::slots::identity::{Identity, MAX_POOLS};
use crate::{Error, ErrorKind, Result};

impl<M: Threading> RegistryOf<M> {
    /// Adds a pool under its name. If its type declares a pool of that name, this becomes that
    /// pool: the one with the type's own name is what `T::take` uses.
    ///
    /// # Errors
    ///
    /// If the name is in use, the pool has live objects, whose handles would be stranded, or the
    /// registry has [`MAX_POOLS`]. The pool is dropped then, and the registry is unchanged.
    pub fn register<P: PoolKind>(&mut self, mut pool: P) -> Result<PoolId<P::Object, P>>
    where
        M: Holds<P::Object>,
    {
        pool.enrol();
        let identity = self.adopt(M::erase(pool), Registration::of::<P, M>())?;
        Ok(PoolId::new(Place::Registered(identity)))
    }

    /// Releases a pool's live objects and drops it. Its handles stay dead. A declared pool is made
    /// anew when it is next used.
    ///
    /// # Errors
    ///
    /// If there is no such pool, or `scope` has lent it out.
    pub fn unregister<P: PoolKind>(&mut self, id: PoolId<P::Object, P>) -> Result<()> {
        let tag = self.find(id).ok_or_else(unknown_id::<P>)?;
        self.remove(tag)
    }

    /// Makes a declared pool that the registry does not have yet, and returns its tag.
    #[cold]
    pub(super) fn make(&mut self, registration: Registration, ordinal: u16) -> Result<usize> {
        let declared = registration.pools.get(usize::from(ordinal));
        let name =
            declared_name(registration, declared.ok_or(Error::new(ErrorKind::UnknownPool))?.name);
        let identity = self.next_identity(&name)?;
        let pool = (registration.make)(ordinal.into(), Start::Use(Some(identity)));
        let pool = accept::<M>(pool, &name)?;
        let entry =
            Entry { name, identity, registration, ordinal: Some(ordinal), registered: false };
        Ok(self.insert(entry, pool))
    }

    fn adopt(&mut self, pool: Boxed, registration: Registration) -> Result<Identity> {
        self.settle();
        let mut pool = accept::<M>(pool, &"".into())?;
        let any = M::upcast_mut(&mut pool);
        let declared = registration.names().find(|(_, name)| *name == any.name());
        let ordinal = declared.map(|(ordinal, _)| ordinal);
        let name = declared
            .map_or_else(|| any.name().into(), |(_, name)| declared_name(registration, name));
        if any.core().is_some_and(|core| core.slots.len() > 0) {
            return Err(Error::in_pool(ErrorKind::InUse, &name).because(
                "it has live objects, whose handles would stop working; register it first",
            ));
        }
        self.make_way(&name, registration, ordinal)?;
        let identity = self.next_identity(&name)?;
        if let Some(core) = any.core_mut() {
            core.reassign(Some(identity));
        }
        if let (View::Shared(shared), Some(ordinal)) = (any.view(), ordinal) {
            shared.stand_for(ordinal)?;
        }
        self.insert(Entry { name, identity, registration, ordinal, registered: true }, pool);
        Ok(identity)
    }

    /// Fails if a pool called `name` would be a duplicate.
    fn make_way(
        &mut self,
        name: &Arc<str>,
        registration: Registration,
        ordinal: Option<u16>,
    ) -> Result<()> {
        let pool_type = (registration.describe)().pool_type;
        // Two types may declare one name, since each is found by type.
        let rival = self.names.tags(name).find(|tag| {
            let declared = self.entries[*tag].as_ref().is_some_and(|entry| entry.ordinal.is_some());
            !declared || ordinal.is_none() || self.pools[*tag].kind() == pool_type
        });
        let Some(tag) = rival else { return Ok(()) };
        // First use made this one, but it can never hold an object, as for want of a factory.
        let useless = self.entries[tag].as_ref().is_some_and(|entry| !entry.registered)
            && self.pools[tag].kind() == pool_type
            && self.pools[tag]
                .any()
                .and_then(<dyn AnyPool>::core)
                .is_some_and(|core| core.slots.fault.is_some());
        if useless { self.remove(tag) } else { Err(Error::in_pool(ErrorKind::DuplicateName, name)) }
    }

    /// The identity that `insert` will use up.
    pub(super) fn next_identity(&self, name: &Arc<str>) -> Result<Identity> {
        let unused =
            (self.pools.len() < MAX_POOLS).then(|| Identity::unused(self.pools.len() as u16));
        self.free.last().copied().or(unused).ok_or_else(|| {
            Error::in_pool(ErrorKind::Limit, name)
                .because(format_args!("a registry holds at most {MAX_POOLS} pools"))
        })
    }

    pub(super) fn insert(&mut self, entry: Entry, pool: Box<M::Erased>) -> usize {
        if self.free.pop().is_none() {
            self.pools.push(Held::empty());
            self.entries.push(None);
        }
        self.place(entry, pool)
    }

    /// Fills the empty place that has the entry's tag.
    pub(super) fn place(&mut self, entry: Entry, mut pool: Box<M::Erased>) -> usize {
        let tag = usize::from(entry.identity.tag);
        if let Some(core) = M::upcast_mut(&mut pool).core_mut()
            && (entry.registration.describe)().owns
        {
            self.ownership.add_owner(tag, core);
        }
        self.pools[tag].fill(pool);
        self.names.insert(&entry.name, entry.identity.tag);
        let listing = entry.listing();
        self.entries[tag] = Some(entry);
        if listing.is_some_and(|listing| !self.directory.try_insert(listing)) {
            self.relist();
        }
        self.connect(tag);
        tag
    }

    /// Clears and drops the pool at `tag`.
    pub(super) fn remove(&mut self, tag: usize) -> Result<()> {
        self.settle();
        // User code runs here, while a panic still leaves the pool in its place.
        if let Some(core) = self.lend_any(tag)?.core_mut() {
            core.clear();
        }
        self.settle();
        let (Some(mut pool), Some(entry)) = (self.pools[tag].take(), self.entries[tag].take())
        else {
            return Ok(());
        };
        self.names.remove(&entry.name, entry.identity.tag);
        self.ownership.remove_owner(tag);
        if entry.ordinal.is_some() {
            self.relist();
        }
        self.free.extend(match M::upcast_mut(&mut pool).core_mut() {
            // A pool that was swapped for this one may still issue the tag's handles.
            Some(core) if core.slots.vacancies.identity() != Some(entry.identity) => None,
            Some(core) => core.reassign(None),
            None => entry.identity.successor(entry.identity.first + 1),
        });
        Ok(())
    }

    pub(super) fn relist(&mut self) {
        self.directory.rebuild(self.entries.iter().flatten().filter_map(Entry::listing));
    }
}

impl Entry {
    fn listing(&self) -> Option<(u16, core::any::TypeId, u16)> {
        Some((self.identity.tag, self.pool_type(), self.ordinal?))
    }
}

/// A declared name means the kind of pool that the type declares, so other kinds get a suffix.
pub(super) fn declared_name(registration: Registration, name: &str) -> Arc<str> {
    let description = (registration.describe)();
    if description.kind == description.declared_kind {
        name.into()
    } else {
        format!("{name} ({})", description.kind.label()).into()
    }
}

pub(super) fn accept<M: Threading>(pool: Boxed, name: &Arc<str>) -> Result<Box<M::Erased>> {
    M::accept(pool).ok_or_else(|| {
        Error::in_pool(ErrorKind::WrongType, name)
            .because("its type is not `Send + Sync`, so it needs a `LocalRegistry`")
    })
}

#[cold]
pub(crate) fn unknown_id<P: PoolKind>() -> Error {
    Error::new(ErrorKind::UnknownPool).because(format_args!(
        "this registry has no pool of `{}` with that id; it may have been unregistered",
        <P::Object as crate::Poolable>::NAME
    ))
}
