//! Visiting the objects in every pool of one type.

use crate::registry::held::Held;
use crate::registry::kind::{Kind, deny_columns};
use crate::{Handle, Pool, Poolable, RegistryOf, Threading};

impl<M: Threading> RegistryOf<M> {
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
}
