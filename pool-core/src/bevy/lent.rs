//! The pools of one type, while systems have them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Index, IndexMut};

use bevy_ecs::prelude::Resource;

use crate::registry::id::Place;
use crate::registry::membership::unknown_id;
use crate::slots::identity::Identity;
use crate::{AnyPool, Handle, Pool, PoolId, PoolKind, Poolable, Result, SlotPool, Storage};

/// Every pool `P` of the registry, as [`Pools`](super::Pools) and [`PoolsMut`](super::PoolsMut)
/// borrow them. Like the registry, it is indexed by [`PoolId`] for a pool and by [`Handle`] for an
/// object.
///
/// Its calls panic outside [`PoolUpdate`](super::PoolUpdate).
#[derive(Resource)]
pub struct Lent<P: PoolKind + Send + Sync> {
    /// By rising tag. Empty only outside `PoolUpdate`, since the type's own pool is always here.
    pub(super) loans: Vec<Loan<P>>,
}

pub(super) struct Loan<P> {
    pub(super) identity: Identity,
    pub(super) ordinal: Option<u16>,
    pub(super) pool: Box<P>,
}

impl<P: PoolKind + Send + Sync> Lent<P> {
    /// The pools, in the registry's order.
    #[track_caller]
    pub fn pools(&self) -> impl Iterator<Item = &P> {
        self.check_lent();
        self.loans.iter().map(|loan| &*loan.pool)
    }

    /// The pools, in the registry's order.
    #[track_caller]
    pub fn pools_mut(&mut self) -> impl Iterator<Item = &mut P> {
        self.check_lent();
        self.loans.iter_mut().map(|loan| &mut *loan.pool)
    }

    #[inline]
    #[track_caller]
    fn check_lent(&self) {
        assert!(
            !self.loans.is_empty(),
            "pools of `{}` are lent only to systems in the `PoolUpdate` schedule; elsewhere, use \
             `ResMut<Registry>`",
            P::Object::NAME
        );
    }

    #[inline]
    #[track_caller]
    fn place_of_id(&self, id: PoolId<P::Object, P>) -> usize {
        self.check_lent();
        let found = self.loans.iter().position(|loan| match id.place {
            Place::Declared(ordinal) => loan.ordinal == Some(ordinal),
            Place::Registered(identity) => loan.identity == identity,
        });
        match found {
            Some(place) => place,
            None => unknown_id::<P>().panic(),
        }
    }

    /// The pool with the handle's tag, or else one that will refuse the handle.
    #[inline]
    #[track_caller]
    fn place_of(&self, handle: Handle<P::Object>) -> usize {
        self.check_lent();
        self.loans.binary_search_by_key(&handle.key.tag(), |loan| loan.identity.tag).unwrap_or(0)
    }
}

impl<T: Poolable + 'static, S: Storage<T>> Lent<SlotPool<T, S>>
where
    SlotPool<T, S>: PoolKind<Object = T> + Send + Sync,
{
    /// Releases an object, whichever of the pools it is in. What it `owns` is released when
    /// `PoolUpdate` ends.
    ///
    /// # Errors
    ///
    /// If the handle is dead or from none of these pools.
    #[track_caller]
    pub fn release(&mut self, handle: Handle<T>) -> Result<()> {
        let place = self.place_of(handle);
        self.loans[place].pool.release(handle)
    }
}

impl<T: Poolable + Send + Sync + 'static> Lent<Pool<T>> {
    /// The object, if it is live in one of the pools.
    #[inline]
    #[track_caller]
    pub fn get(&self, handle: Handle<T>) -> Option<&T> {
        self.loans[self.place_of(handle)].pool.get(handle)
    }

    /// The object, if it is live in one of the pools.
    #[inline]
    #[track_caller]
    pub fn get_mut(&mut self, handle: Handle<T>) -> Option<&mut T> {
        let place = self.place_of(handle);
        self.loans[place].pool.get_mut(handle)
    }

    /// The live objects, pool by pool.
    #[track_caller]
    pub fn iter(&self) -> impl Iterator<Item = (Handle<T>, &T)> {
        self.pools().flatten()
    }

    /// The live objects, pool by pool.
    #[track_caller]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Handle<T>, &mut T)> {
        self.pools_mut().flatten()
    }

    /// [`retain`](SlotPool::retain)s in every pool.
    #[track_caller]
    pub fn retain(&mut self, mut keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        self.pools_mut().for_each(|pool| pool.retain(&mut keep));
    }
}

/// Panics if the pool was unregistered.
impl<P: PoolKind + Send + Sync> Index<PoolId<P::Object, P>> for Lent<P> {
    type Output = P;

    #[inline]
    #[track_caller]
    fn index(&self, id: PoolId<P::Object, P>) -> &P {
        &self.loans[self.place_of_id(id)].pool
    }
}

impl<P: PoolKind + Send + Sync> IndexMut<PoolId<P::Object, P>> for Lent<P> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: PoolId<P::Object, P>) -> &mut P {
        let place = self.place_of_id(id);
        &mut self.loans[place].pool
    }
}

/// Panics if the handle is dead or from none of the pools.
impl<T: Poolable + Send + Sync + 'static> Index<Handle<T>> for Lent<Pool<T>> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, handle: Handle<T>) -> &T {
        &self.loans[self.place_of(handle)].pool[handle]
    }
}

impl<T: Poolable + Send + Sync + 'static> IndexMut<Handle<T>> for Lent<Pool<T>> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        let place = self.place_of(handle);
        &mut self.loans[place].pool[handle]
    }
}

impl<P: PoolKind + Send + Sync> fmt::Debug for Lent<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pools = self.loans.iter().map(|loan| &*loan.pool as &dyn AnyPool);
        f.debug_list().entries(pools).finish()
    }
}
