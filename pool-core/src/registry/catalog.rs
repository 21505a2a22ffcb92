//! The types whose pools can be made by name.
//!
//! The derive lists each non-generic type through `inventory`. Linkers can lose such entries, so
//! only names depend on them.

use core::any::{TypeId, type_name};
use core::marker::PhantomData;

use super::kind::{Kind, Start};
use super::threading::Boxed;
use super::{Holds, Local, PoolKind, Threaded};
use crate::{Poolable, Settings};

/// How to describe and make the declared pools of one type, in one kind of pool.
#[derive(Clone, Copy, Debug)]
pub struct Registration {
    pub(crate) describe: fn() -> Description,
    /// The name and settings of each declared pool, by ordinal.
    pub(crate) declared: fn(usize) -> Option<(&'static str, Settings)>,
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
    /// `make` is `make::<P, M>` for the most capable `M` that holds the objects.
    pub const fn new<P: PoolKind>(make: fn(usize, Start) -> Boxed) -> Self {
        Self { describe: describe::<P>, declared: declared::<P::Object>, make }
    }

    pub(crate) fn of<P: PoolKind, M: Holds<P::Object>>() -> Self {
        Self::new::<P>(make::<P, M>)
    }

    /// For a pool that is known to cross threads.
    pub const fn threaded<P: ThreadedKind>() -> Self {
        Self::new::<P>(make::<P, Threaded>)
    }

    /// The ordinal and name of each declared pool.
    pub(crate) fn names(self) -> impl Iterator<Item = (u16, &'static str)> {
        (0..=u16::MAX).map_while(move |ordinal| Some((ordinal, (self.declared)(ordinal.into())?.0)))
    }
}

/// A kind of pool whose objects are always `Send + Sync`. As one bound it fails with one error.
pub trait ThreadedKind: PoolKind<Object: Send + Sync> {}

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

fn declared<T: Poolable>(ordinal: usize) -> Option<(&'static str, Settings)> {
    if ordinal == 0 {
        return Some((T::NAME, T::SETTINGS));
    }
    let declared = T::named_pool(ordinal)?;
    Some((declared.name, declared.settings))
}

fn make<P: PoolKind, M: Holds<P::Object>>(ordinal: usize, start: Start) -> Boxed {
    M::erase(P::declared(ordinal, start))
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

/// Finds out by method resolution whether a pool `P` can cross threads.
#[derive(Debug)]
pub struct Probe<P>(pub PhantomData<P>);

/// Chosen if the objects are `Send + Sync`.
pub trait MakeThreaded {
    /// Makes a declared pool.
    fn make(&self, ordinal: usize, start: Start) -> Boxed;
}

impl<P: PoolKind<Object: Send + Sync>> MakeThreaded for Probe<P> {
    fn make(&self, ordinal: usize, start: Start) -> Boxed {
        make::<P, Threaded>(ordinal, start)
    }
}

/// Chosen otherwise.
pub trait MakeLocal {
    /// Makes a declared pool.
    fn make(&self, ordinal: usize, start: Start) -> Boxed;
}

impl<P: PoolKind> MakeLocal for &Probe<P> {
    fn make(&self, ordinal: usize, start: Start) -> Boxed {
        make::<P, Local>(ordinal, start)
    }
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
            $crate::__private::Registration::new::<$pool>(|__ordinal, __start| {
                use $crate::__private::{MakeLocal as _, MakeThreaded as _};
                (&$crate::__private::Probe::<$pool>(::core::marker::PhantomData))
                    .make(__ordinal, __start)
            })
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
