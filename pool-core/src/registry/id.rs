//! Ids: typed references to the pools of a registry.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use crate::Pool;
use crate::slots::identity::Identity;

/// Refers to one pool of `T`s in a registry. `P` is the kind of pool.
///
/// An id declared in code, such as `Bullet::POOL` or the constants that `named(..)` adds, is valid
/// in every registry, and its pool is made on first use. An id from `register` dies when its pool
/// is unregistered.
///
/// ```
/// # use pool_core::{Pool, Poolable, Registry};
/// #[derive(Poolable)]
/// #[pool(named(player(size = 64)))]
/// struct Bullet { speed: f32 }
///
/// let mut pools = Registry::new();
/// pools[Bullet::PLAYER].take()?;
/// assert_eq!(pools.id::<Bullet>("player")?, Bullet::PLAYER);
///
/// let boss = pools.register(Pool::<Bullet>::builder().name("boss").build()?)?;
/// pools.unregister(boss)?;
/// assert!(pools.by_id(boss).is_err());
/// # Ok::<(), pool_core::Error>(())
/// ```
pub struct PoolId<T, P = Pool<T>> {
    pub(crate) place: Place,
    types: PhantomData<fn(T) -> P>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// By ordinal: 0 is the type's own pool.
    Declared(u16),
    Registered(Identity),
}

/// The id of a declared pool, counted as in `Poolable::POOLS`.
pub const fn declared_id<T, P>(ordinal: u16) -> PoolId<T, P> {
    PoolId::new(Place::Declared(ordinal))
}

impl<T, P> PoolId<T, P> {
    #[inline(always)]
    pub(crate) const fn new(place: Place) -> Self {
        Self { place, types: PhantomData }
    }
}

// Written out because the derives would ask the same traits of `T` and `P`.
impl<T, P> Clone for PoolId<T, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, P> Copy for PoolId<T, P> {}

impl<T, P> PartialEq for PoolId<T, P> {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl<T, P> Eq for PoolId<T, P> {}

impl<T, P> Hash for PoolId<T, P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.place.hash(state);
    }
}

impl<T, P> fmt::Debug for PoolId<T, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::Declared(ordinal) => write!(f, "PoolId(declared {ordinal})"),
            Place::Registered(identity) => write!(f, "PoolId({}v{})", identity.tag, identity.first),
        }
    }
}
