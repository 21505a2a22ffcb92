//! Taking a pool out of the registry for a while, so that both can be used at once.

use alloc::boxed::Box;

use crate::registry::held::Held;
use crate::registry::membership::unknown_id;
use crate::{Error, ErrorKind, Holds, PoolId, PoolKind, RegistryOf, Result, Threading};

const LENT_OUT: &str = if cfg!(feature = "bevy") {
    "it is lent out; in `scope` use the closure's first argument, and in `PoolUpdate` use `PoolsMut`"
} else {
    "`scope` has lent it out; use the closure's first argument"
};

impl<M: Threading> RegistryOf<M> {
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

    /// Lends out every pool `P` until `take_back`, by rising tag.
    #[cfg(feature = "bevy")]
    pub(crate) fn lend_all<P: PoolKind>(
        &mut self,
        mut borrow: impl FnMut(&crate::registry::Entry, Box<M::Erased>),
    ) {
        self.settle();
        for (place, entry) in self.pools.iter_mut().zip(&self.entries) {
            if place.kind() == core::any::TypeId::of::<P>()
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

    #[cold]
    pub(crate) fn lent_out(&self, tag: usize) -> Error {
        match &self.entries[tag] {
            Some(entry) => Error::in_pool(ErrorKind::InUse, &entry.name).because(LENT_OUT),
            None => Error::new(ErrorKind::UnknownPool),
        }
    }

    pub(in crate::registry) fn check_none_lent(&self) -> Result<()> {
        let is_lent = |tag: &usize| self.entries[*tag].is_some() && self.pool_at(*tag).is_none();
        (0..self.entries.len()).find(is_lent).map_or(Ok(()), |tag| Err(self.lent_out(tag)))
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
