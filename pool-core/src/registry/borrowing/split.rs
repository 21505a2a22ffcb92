//! Borrowing several pools at once.

use crate::pool::storage::broken;
use crate::{Error, ErrorKind, Holds, PoolId, PoolKind, RegistryOf, Result, Threading};

/// A tuple of two to six [`PoolId`]s, for [`split`](RegistryOf::split).
pub trait Split<M: Threading> {
    /// The pools, in the same order.
    type Pools<'a>;

    #[doc(hidden)]
    fn borrow(self, registry: &mut RegistryOf<M>) -> Result<Self::Pools<'_>>;
}

impl<M: Threading> RegistryOf<M> {
    /// Several pools at once, as for a collision loop. Declared pools are made on first use.
    ///
    /// ```
    /// # use pool_core::{Poolable, Registry};
    /// # #[derive(Poolable)] struct Bullet { x: i32 }
    /// # #[derive(Poolable)] struct Rock { x: i32 }
    /// let mut pools = Registry::new();
    /// let (bullets, rocks) = pools.split((Bullet::POOL, Rock::POOL))?;
    /// bullets.take()?;
    /// rocks.take()?;
    /// bullets.retain(|_, bullet| {
    ///     let hit = rocks.iter().find(|(_, rock)| rock.x == bullet.x).map(|(rock, _)| rock);
    ///     hit.is_none_or(|rock| rocks.release(rock).is_err())
    /// });
    /// assert!(bullets.is_empty() && rocks.is_empty());
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If two ids mean one pool, and otherwise as for [`by_id`](Self::by_id).
    pub fn split<Ids: Split<M>>(&mut self, ids: Ids) -> Result<Ids::Pools<'_>> {
        ids.borrow(self)
    }

    fn check_distinct(&self, tags: &[usize]) -> Result<()> {
        let repeated = (1..tags.len()).find(|place| tags[..*place].contains(&tags[*place]));
        match repeated.and_then(|place| self.entries[tags[place]].as_ref()) {
            Some(entry) => Err(Error::in_pool(ErrorKind::Overlap, &entry.name)),
            None => Ok(()),
        }
    }
}

macro_rules! split {
    ($($pool:ident $id:ident),+) => {
        impl<M: Threading $(+ Holds<$pool::Object>)+, $($pool: PoolKind),+> Split<M>
            for ($(PoolId<$pool::Object, $pool>,)+)
        {
            type Pools<'a> = ($(&'a mut $pool,)+);

            fn borrow(self, registry: &mut RegistryOf<M>) -> Result<Self::Pools<'_>> {
                let ($($id,)+) = self;
                let tags = [$(registry.resolve($id)?),+];
                registry.check_distinct(&tags)?;
                registry.ownership.expect_orphans();
                let Ok([$($id),+]) = registry.pools.get_disjoint_mut(tags) else { broken() };
                Ok(($($id.get_mut().unwrap_or_else(|| broken()),)+))
            }
        }
    };
}

split!(A a, B b);
split!(A a, B b, C c);
split!(A a, B b, C c, D d);
split!(A a, B b, C c, D d, E e);
split!(A a, B b, C c, D d, E e, F f);
