//! Reaching an object through its handle alone.

use core::ops::{Index, IndexMut};
use core::time::Duration;

use super::kind::deny_columns;
use super::{AnyPool, Holds, PoolId, RegistryOf, Threading};
use crate::handle::key::Key;
use crate::slots::identity::MAX_POOLS;
use crate::slots::{Core, Objects};
use crate::{
    AnyHandle, Error, ErrorKind, Handle, Pool, PoolKind, Poolable, Result, SlotPool, Storage,
};

impl<M: Threading> RegistryOf<M> {
    /// Takes an object from the pool with this id and lets `init` set it up.
    ///
    /// # Errors
    ///
    /// As for [`by_id`](Self::by_id) and [`SlotPool::take`].
    #[inline(always)]
    #[cfg_attr(feature = "leaks", track_caller)]
    pub fn take_with<T: Poolable + 'static, S: Storage<T>>(
        &mut self,
        id: PoolId<T, SlotPool<T, S>>,
        init: impl FnOnce(&mut T),
    ) -> Result<Handle<T>>
    where
        SlotPool<T, S>: PoolKind<Object = T>,
        M: Holds<T>,
    {
        let handle = self.by_id(id)?.take_with(init);
        if T::OWNS {
            self.settle();
        }
        handle
    }

    /// The object, if it is live in one of the registry's [`Pool`]s. O(1).
    ///
    /// An object in columns has no address, so this does not build for a `columns` type:
    ///
    /// ```compile_fail,E0080
    /// # use pool_core::{Poolable, Registry};
    /// # #[derive(Clone, Copy, Poolable)] #[pool(columns)] struct Spark { life: f32 }
    /// let mut pools = Registry::new();
    /// let spark = Spark::take(&mut pools).unwrap();
    /// pools.get(spark); // Write `pools.columns().get(spark)`.
    /// ```
    #[inline(always)]
    pub fn get<T: Poolable + 'static>(&self, handle: Handle<T>) -> Option<&T> {
        const { deny_columns::<T>() };
        self.stored(handle).filter(|_| !self.is_orphan(handle.key))
    }

    /// The object as its pool sees it, even if its owner has just gone.
    #[inline(always)]
    fn stored<T: Poolable + 'static>(&self, handle: Handle<T>) -> Option<&T> {
        self.pools.get(usize::from(handle.key.tag()))?.get::<Pool<T>>()?.get(handle)
    }

    /// The object, if it is live in one of the registry's [`Pool`]s. O(1).
    #[inline(always)]
    pub fn get_mut<T: Poolable + 'static>(&mut self, handle: Handle<T>) -> Option<&mut T> {
        const { deny_columns::<T>() };
        self.settle();
        self.pools.get_mut(usize::from(handle.key.tag()))?.get_mut::<Pool<T>>()?.get_mut(handle)
    }

    /// Whether the object is live in any of the registry's pools.
    pub fn contains(&self, handle: impl Into<AnyHandle>) -> bool {
        let handle = handle.into();
        self.core_of(handle).is_some_and(|core| core.contains(handle.key))
            && !self.is_orphan(handle.key)
    }

    /// Releases an object, whichever pool it is in, and with it whatever it `owns`.
    ///
    /// # Errors
    ///
    /// If the handle is dead or from no pool of this registry.
    #[inline(always)]
    pub fn release<T: Poolable + 'static>(&mut self, handle: Handle<T>) -> Result<()> {
        self.release_from::<T, crate::Rows<T>>(handle)
    }

    /// `release`, quickest if the object is stored in an `S`.
    #[doc(hidden)]
    #[inline(always)]
    pub fn release_from<T: Poolable + 'static, S: Storage<T> + 'static>(
        &mut self,
        handle: Handle<T>,
    ) -> Result<()> {
        if !T::OWNS
            && self.ownership.is_settled()
            && let Some(place) = self.pools.get_mut(usize::from(handle.key.tag()))
            && let Some(pool) = place.get_mut::<SlotPool<T, S>>()
        {
            return pool.release(handle);
        }
        self.release_any(handle.into())
    }

    /// As [`release`](Self::release), for a handle without its type.
    ///
    /// # Errors
    ///
    /// If the handle is dead or from no pool of this registry.
    #[inline(never)]
    pub fn release_any(&mut self, handle: AnyHandle) -> Result<()> {
        let released = self.lend_pool_of(handle)?.release(handle);
        self.settle();
        released
    }

    /// Sets or restarts an object's timer, as [`SlotPool::release_after`] does.
    ///
    /// # Errors
    ///
    /// If the handle is dead or from no pool of this registry.
    pub fn release_after(&mut self, handle: impl Into<AnyHandle>, delay: Duration) -> Result<()> {
        let handle = handle.into();
        self.lend_pool_of(handle)?.core_for(handle)?.release_after(handle.key, delay)
    }

    /// Stops an object's timer, and returns whether it had one.
    pub fn cancel_timer(&mut self, handle: impl Into<AnyHandle>) -> bool {
        let handle = handle.into();
        let core = self.lend_pool_of(handle).and_then(|pool| pool.core_for(handle));
        core.is_ok_and(|core| core.cancel_timer(handle.key))
    }

    /// The game time until an object's timer releases it, if it is live and has one.
    pub fn time_left(&self, handle: impl Into<AnyHandle>) -> Option<Duration> {
        let handle = handle.into();
        self.core_of(handle)?.time_left(handle.key).filter(|_| !self.is_orphan(handle.key))
    }

    /// The bookkeeping of the pool that has the handle's tag and type.
    pub(crate) fn core_of(&self, handle: AnyHandle) -> Option<&Core<dyn Objects>> {
        let pool = self.pools.get(usize::from(handle.key.tag()))?.any()?;
        pool.core().filter(|_| pool.object_type() == handle.object)
    }

    fn lend_pool_of(&mut self, handle: AnyHandle) -> Result<&mut dyn AnyPool> {
        self.settle();
        if self.core_of(handle).is_none() {
            return Err(self.homeless(handle.key));
        }
        self.lend_any(handle.key.tag().into())
    }

    /// Why no pool here answers for `key`.
    #[cold]
    fn homeless(&self, key: Key) -> Error {
        let tag = usize::from(key.tag());
        match self.entries.get(tag) {
            Some(Some(entry)) if entry.identity.issued(key) && self.pools[tag].any().is_none() => {
                self.lent_out(tag)
            }
            Some(Some(entry)) if entry.identity.issued(key) => {
                Error::in_pool(ErrorKind::ForeignHandle, &entry.name)
            }
            Some(_) => Error::new(ErrorKind::DeadHandle),
            None if tag < MAX_POOLS => Error::new(ErrorKind::ForeignHandle),
            None => Error::new(ErrorKind::ForeignHandle)
                .because("the handle belongs to a standalone pool"),
        }
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn not_live(&self, handle: AnyHandle) -> ! {
        let error = match self.core_of(handle) {
            Some(core) => core.slots.rejection(handle.key),
            None => self.homeless(handle.key),
        };
        error.panic()
    }
}

/// Panics if the handle is dead or from no [`Pool`] of this registry.
impl<T: Poolable + 'static, M: Threading> Index<Handle<T>> for RegistryOf<M> {
    type Output = T;

    #[inline(always)]
    #[track_caller]
    fn index(&self, handle: Handle<T>) -> &T {
        const { deny_columns::<T>() };
        // Drawing code may have this handle from `pools[id]`, which still lists orphans.
        match self.stored(handle) {
            Some(object) => object,
            None => self.not_live(handle.into()),
        }
    }
}

impl<T: Poolable + 'static, M: Threading> IndexMut<Handle<T>> for RegistryOf<M> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, handle: Handle<T>) -> &mut T {
        const { deny_columns::<T>() };
        self.settle();
        let tag = usize::from(handle.key.tag());
        let pool = self.pools.get(tag).and_then(|place| place.get::<Pool<T>>());
        if pool.is_none() {
            self.not_live(handle.into());
        }
        match self.pools[tag].get_mut::<Pool<T>>() {
            Some(pool) => &mut pool[handle],
            None => crate::pool::storage::broken(),
        }
    }
}
