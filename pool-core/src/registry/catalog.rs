//! The types whose pools can be made by name.
//!
//! The derive lists each non-generic type through `inventory`. Linkers can lose such entries, so
//! only names depend on them.

use alloc::boxed::Box;
use core::any::{TypeId, type_name};
use core::marker::PhantomData;

use super::kind::{Kind, Start};
use super::threading::Boxed;
use super::{Holds, Local, PoolKind};
use crate::Poolable;
use crate::object::Declared;

/// How to describe and make the declared pools of one type, in one kind of pool.
#[derive(Clone, Copy, Debug)]
pub struct Registration {
    pub(crate) describe: fn() -> Description,
    pub(crate) pools: &'static [Declared],
    pub(crate) make: fn(usize, Start) -> Boxed,
}

/// The parts of a [`Registration`] that a constant cannot hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Description {
    pub(crate) pool_type: TypeId,
    pub(crate) type_name: &'static str,
    pub(crate) kind: Kind,
    /// The kind of pool that the type's attributes declare.
    pub(crate) declared_kind: Kind,
    pub(crate) owns: bool,
    #[cfg(feature = "serde")]
    pub(crate) tuner: Option<crate::level::prototype::Tuner>,
}

impl Registration {
    const fn new<P: PoolKind>(make: fn(usize, Start) -> Boxed) -> Self {
        Self { describe: describe::<P>, pools: P::Object::POOLS, make }
    }

    pub(crate) const fn of<P: PoolKind, M: Holds<P::Object>>() -> Self {
        Self::new::<P>(make::<P, M>)
    }

    /// For a pool that is known to cross threads.
    pub const fn threaded<P: ThreadedKind>() -> Self {
        Probe::<P>::POOL_REGISTRATION
    }

    /// The ordinal and name of each declared pool.
    pub(crate) fn names(self) -> impl Iterator<Item = (u16, &'static str)> {
        (0..=u16::MAX).zip(self.pools.iter().map(|pool| pool.name))
    }
}

/// A kind of pool that is always `Send + Sync`. As one bound it fails with one error.
pub trait ThreadedKind: PoolKind + Send + Sync {}

#[cfg(feature = "std")]
impl<T: crate::Shareable> ThreadedKind for crate::SharedPool<T> {}

fn describe<P: PoolKind>() -> Description {
    Description {
        pool_type: TypeId::of::<P>(),
        type_name: type_name::<P::Object>(),
        kind: P::KIND,
        declared_kind: P::Object::KIND,
        owns: P::Object::OWNS,
        #[cfg(feature = "serde")]
        tuner: P::Object::tuner(),
    }
}

fn make<P: PoolKind, M: Holds<P::Object>>(ordinal: usize, start: Start) -> Boxed {
    M::erase(P::declared(ordinal, start))
}

/// `make::<P, Threaded>`, without the layers that every derived type would compile.
fn make_threaded<P: PoolKind + Send + Sync>(ordinal: usize, start: Start) -> Boxed {
    Boxed::Threaded(Box::new(P::declared(ordinal, start)))
}

/// Every type that the linker kept, in no fixed order.
pub(crate) fn linked() -> impl Iterator<Item = Registration> {
    #[cfg(feature = "inventory")]
    return inventory::iter::<Registration>.into_iter().copied();
    #[cfg(not(feature = "inventory"))]
    core::iter::empty()
}

#[cfg(feature = "inventory")]
inventory::collect!(Registration);

/// Finds out by name resolution whether a pool `P` can cross threads.
#[derive(Debug)]
pub struct Probe<P>(PhantomData<P>);

impl<P: PoolKind + Send + Sync> Probe<P> {
    /// Chosen if it can.
    pub const POOL_REGISTRATION: Registration = Registration::new::<P>(make_threaded::<P>);
}

/// The fallback of a [`Probe`].
pub trait StaysLocal {
    /// Chosen if it cannot.
    const POOL_REGISTRATION: Registration;
}

impl<P: PoolKind> StaysLocal for Probe<P> {
    const POOL_REGISTRATION: Registration = Registration::of::<P, Local>();
}

/// Makes a non-generic type known by name: `submit!(Type)`, or `submit!(Type, ItsKindOfPool)`.
#[cfg(feature = "inventory")]
#[doc(hidden)]
#[macro_export]
macro_rules! __submit {
    (@threaded $pool:ty) => {
        $crate::__private::inventory::submit!($crate::__private::Registration::threaded::<$pool>());
    };
    ($object:ty) => {
        $crate::__submit!($object, $crate::Pool<$object>);
    };
    ($object:ty, $pool:ty) => {
        $crate::__private::inventory::submit! {
            use $crate::__private::StaysLocal as _;
            $crate::__private::Probe::<$pool>::POOL_REGISTRATION
        }
    };
}

/// Without `inventory`, a type is known by name once one of its pools is used.
#[cfg(not(feature = "inventory"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __submit {
    ($($tokens:tt)+) => {};
}
