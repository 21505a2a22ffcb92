//! Borrowing pools by type and by id.

use alloc::boxed::Box;
use core::any::TypeId;
use core::ops::{Index, IndexMut};

use spin::Once;

use super::catalog::Registration;
use super::held::Held;
use super::id::Place;
use super::kind::{Kind, Start, deny_columns};
use super::membership::unknown_id;
use super::{AnyPool, Holds, PoolId, PoolKind, RegistryOf, Threading};
use crate::{Error, ErrorKind, Handle, Pool, Poolable, Result};

const LENT_OUT: &str = if cfg!(feature = "bevy") {
    "it is lent out; in `scope` use the closure's first argument, and in `PoolUpdate` use `PoolsMut`"
} else {
    "`scope` has lent it out; use the closure's first argument"
};

impl<M: Threading> RegistryOf<M> {
    /// The type's own pool, made on first use.
    ///
    /// For a `columns` type, use [`columns`](Self::columns). This call does not build for one, and
    /// nor do those that lend its objects out: `get`, `get_mut`, `iter`, `iter_mut` and indexing.
    ///
    /// ```compile_fail,E0080
    /// # use pool_core::{Poolable, Registry};
    /// #[derive(Clone, Copy, Poolable)]
    /// #[pool(columns)]
    /// struct Spark { life: f32 }
    ///
    /// Registry::new().pool::<Spark>();
    /// ```
    ///
    /// # Panics
    ///
    /// If [`scope`](Self::scope) has lent it out, or the registry is full.
    /// `by_id(T::POOL)` returns those as errors.
    #[inline(always)]
    #[track_caller]
    pub fn pool<T: Poolable + 'static>(&mut self) -> &mut Pool<T>
    where
        M: Holds<T>,
    {
        const { deny_columns::<T>() };
        &mut self[T::POOL]
    }

    /// The type's own pool, if it has been made.
    #[inline]
    pub fn get_pool<T: Poolable + 'static>(&self) -> Option<&Pool<T>> {
        const { deny_columns::<T>() };
        self.pools[self.find(T::POOL)?].get()
    }

    /// The pool with this id. A declared pool is made on first use.
    ///
    /// # Errors
    ///
    /// If the pool was unregistered, [`scope`](Self::scope) has lent it out, or the registry is
    /// full.
    #[inline(always)]
    pub fn by_id<P: PoolKind>(&mut self, id: PoolId<P::Object, P>) -> Result<&mut P>
    where
        M: Holds<P::Object>,
    {
        if self.ownership.is_settled()
            && let Some(tag) = self.find(id)
            && self.pools[tag].get::<P>().is_some()
        {
            return Ok(self.lend(tag));
        }
        // Spelt out so that the id goes in registers, and the short path need not store it.
        let tag = match id.place {
            Place::Declared(ordinal) => self.resolve_declared::<P>(ordinal)?,
            Place::Registered(_) => self.resolve(id)?,
        };
        Ok(self.lend(tag))
    }

    #[cold]
    #[inline(never)]
    fn resolve_declared<P: PoolKind>(&mut self, ordinal: u16) -> Result<usize>
    where
        M: Holds<P::Object>,
    {
        self.resolve::<P>(PoolId::new(Place::Declared(ordinal)))
    }

    /// Lends out one pool and the rest of the registry together, so that a missile can read its
    /// target. To the rest, that pool is absent: its handles find nothing, borrowing it is an
    /// error, and calls on every pool pass over it.
    ///
    /// ```
    /// # use pool_core::{Handle, Poolable, Registry};
    /// #[derive(Poolable)]
    /// struct Ship { x: f32 }
    /// #[derive(Poolable)]
    /// struct Missile { x: f32, target: Option<Handle<Ship>> }
    ///
    /// let mut pools = Registry::new();
    /// let ship = pools.pool::<Ship>().take_with(|ship| ship.x = 10.0)?;
    /// let missile = pools.pool::<Missile>().take_with(|missile| missile.target = Some(ship))?;
    /// pools.scope(Missile::POOL, |missiles, rest| {
    ///     missiles.retain(|_, missile| {
    ///         let target = missile.target.and_then(|ship| rest.get(ship));
    ///         target.map(|ship| missile.x += (ship.x - missile.x).signum()).is_some()
    ///     });
    /// })?;
    /// assert_eq!(pools[missile].x, 1.0);
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`by_id`](Self::by_id).
    pub fn scope<P: PoolKind, R>(
        &mut self,
        id: PoolId<P::Object, P>,
        run: impl FnOnce(&mut P, &mut Self) -> R,
    ) -> Result<R>
    where
        M: Holds<P::Object>,
    {
        let tag = self.resolve(id)?;
        let mut loan = Loan { pool: Held::empty(), registry: self, tag };
        if let Some(pool) = loan.registry.pools[tag].take() {
            loan.pool.fill(pool);
        }
        let result = run(loan.pool.get_mut().ok_or_else(unknown_id::<P>)?, loan.registry);
        drop(loan);
        self.settle();
        Ok(result)
    }

    /// The live objects in every [`Pool`] of `T`s, pool by pool.
    pub fn iter<T: Poolable + 'static>(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        const { deny_columns::<T>() };
        let pools = self.pools.iter().filter_map(Held::get::<Pool<T>>);
        pools.flatten().filter(|(handle, _)| !self.is_orphan(handle.key))
    }

    /// The live objects in every [`Pool`] of `T`s, pool by pool.
    pub fn iter_mut<T: Poolable + 'static>(&mut self) -> impl Iterator<Item = (Handle<T>, &mut T)> {
        const { deny_columns::<T>() };
        self.settle();
        self.pools.iter_mut().filter_map(Held::get_mut::<Pool<T>>).flatten()
    }

    /// [`retain`](crate::SlotPool::retain)s in every pool of `T`s, be it of rows or columns.
    pub fn retain<T: Poolable + 'static>(
        &mut self,
        mut keep: impl FnMut(Handle<T>, &mut T) -> bool,
    ) {
        self.settle();
        self.ownership.expect_orphans();
        for pool in self.pools.iter_mut().filter_map(Held::get_mut::<Pool<T>>) {
            pool.retain(&mut keep);
        }
        if T::KIND == Kind::Columns {
            for pool in self.pools.iter_mut().filter_map(Held::any_mut) {
                T::retain_in_columns(pool, &mut keep);
            }
        }
        self.settle();
    }

    /// The tag of a pool that exists, though it may be lent out.
    #[inline(always)]
    pub(super) fn find<P: PoolKind>(&self, id: PoolId<P::Object, P>) -> Option<usize> {
        match id.place {
            Place::Declared(ordinal) => {
                self.directory.find(&self.pools, TypeId::of::<P>(), ordinal)
            }
            Place::Registered(identity) => {
                let tag = usize::from(identity.tag);
                let entry = self.entries.get(tag)?.as_ref()?;
                (entry.identity == identity && self.pools[tag].kind() == TypeId::of::<P>())
                    .then_some(tag)
            }
        }
    }

    /// The tag of a pool that is in its place, made if need be.
    pub(super) fn resolve<P: PoolKind>(&mut self, id: PoolId<P::Object, P>) -> Result<usize>
    where
        M: Holds<P::Object>,
    {
        self.settle();
        match (self.find(id), id.place) {
            (Some(tag), _) if self.pools[tag].any().is_none() => Err(self.lent_out(tag)),
            (Some(tag), _) => Ok(tag),
            (None, Place::Declared(ordinal)) => {
                self.make(Registration::of::<P, M>(), ordinal, false)
            }
            (None, Place::Registered(_)) => Err(unknown_id::<P>()),
        }
    }

    /// The pool at `tag` is a `P`, and in its place.
    #[inline(always)]
    pub(super) fn lend<P: PoolKind>(&mut self, tag: usize) -> &mut P {
        if P::Object::OWNS {
            self.ownership.expect_orphans();
        }
        match self.pools[tag].get_mut() {
            Some(pool) => pool,
            None => crate::pool::storage::broken(),
        }
    }

    pub(super) fn lend_any(&mut self, tag: usize) -> Result<&mut dyn AnyPool> {
        if self.pools[tag].any().is_none() {
            return Err(self.lent_out(tag));
        }
        self.ownership.expect_orphans();
        self.pools[tag].any_mut().ok_or(Error::new(ErrorKind::UnknownPool))
    }

    #[cold]
    pub(crate) fn lent_out(&self, tag: usize) -> Error {
        match &self.entries[tag] {
            Some(entry) => Error::in_pool(ErrorKind::InUse, &entry.name).because(LENT_OUT),
            None => Error::new(ErrorKind::UnknownPool),
        }
    }
}

/// Puts a lent pool back, also if the closure panics.
struct Loan<'a, M: Threading> {
    pool: Held<M>,
    registry: &'a mut RegistryOf<M>,
    tag: usize,
}

impl<M: Threading> Drop for Loan<'_, M> {
    fn drop(&mut self) {
        if let Some(pool) = self.pool.take() {
            self.registry.take_back(self.tag, pool);
        }
    }
}

impl<M: Threading> RegistryOf<M> {
    /// Lends out every pool `P` until `take_back`, by rising tag.
    #[cfg(feature = "bevy")]
    pub(crate) fn lend_all<P: PoolKind>(
        &mut self,
        mut borrow: impl FnMut(&super::Entry, Box<M::Erased>),
    ) {
        self.settle();
        for (place, entry) in self.pools.iter_mut().zip(&self.entries) {
            if place.kind() == TypeId::of::<P>()
                && let (Some(pool), Some(entry)) = (place.take(), entry)
            {
                borrow(entry, pool);
            }
        }
    }

    /// Ends the loan of the pool at `tag`.
    pub(crate) fn take_back(&mut self, tag: usize, pool: Box<M::Erased>) {
        // The borrower may have replaced the whole registry, and the pool goes with the old one.
        let awaited = self.pools.get(tag).is_some_and(|place| {
            place.any().is_none()
                && place.kind() == core::any::Any::type_id(M::upcast(&pool))
                && self.entries[tag].is_some()
        });
        if awaited {
            self.pools[tag].fill(pool);
            self.ownership.resume();
            self.connect(tag);
        }
    }
}

/// Empty pools, for reading a declared pool through `&self` before it has been made.
pub(super) struct StandIns<M: Threading>(Once<Box<(u16, Held<M>, Self)>>);

impl<M: Threading> StandIns<M> {
    pub(super) const fn new() -> Self {
        Self(Once::new())
    }

    #[cold]
    fn get<P: PoolKind>(&self, ordinal: u16) -> Option<&P>
    where
        M: Holds<P::Object>,
    {
        let mut rest = self;
        let mut made = None;
        loop {
            // Built outside `call_once`, which a panicking constructor would poison.
            if !rest.0.is_completed() && made.is_none() {
                let pool = P::declared(ordinal.into(), Start { identity: None, lazy: true });
                made = Some(M::accept(M::erase(pool))?);
            }
            let (found, pool, next) = &**rest.0.call_once(|| {
                let mut held = Held::empty();
                made.take().into_iter().for_each(|pool| held.fill(pool));
                Box::new((ordinal, held, Self::new()))
            });
            match pool.get() {
                Some(pool) if *found == ordinal => return Some(pool),
                _ => rest = next,
            }
        }
    }
}

/// A declared pool that has not been made yet reads as empty. Panics where `by_id` fails.
impl<P: PoolKind, M: Holds<P::Object>> Index<PoolId<P::Object, P>> for RegistryOf<M> {
    type Output = P;

    #[inline]
    #[track_caller]
    fn index(&self, id: PoolId<P::Object, P>) -> &P {
        let found = match (self.find(id), id.place) {
            (Some(tag), _) => self.pools[tag].get().ok_or_else(|| self.lent_out(tag)),
            (None, Place::Declared(ordinal)) => {
                self.stand_ins.get(ordinal).ok_or_else(unknown_id::<P>)
            }
            (None, Place::Registered(_)) => Err(unknown_id::<P>()),
        };
        or_panic(found)
    }
}

impl<P: PoolKind, M: Holds<P::Object>> IndexMut<PoolId<P::Object, P>> for RegistryOf<M> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, id: PoolId<P::Object, P>) -> &mut P {
        or_panic(self.by_id(id))
    }
}

#[inline(always)]
#[track_caller]
fn or_panic<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => error.panic(),
    }
}
