//! The ladders that choose a field's strategy and whether it can be compared.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::alloc::Allocator;
use core::marker::PhantomData;

use super::leaves::{Cloned, Copied, Elements, Refused};
use super::sharing::SharesState;
use super::{Inside, Nested, Strategy, for_tuples, ladder};
use crate::{Poolable, Reset};

/// A `Copy` type that certainly has no `Poolable` inside.
pub trait Scalar: Copy {}

/// Says that one assignment does all that this strategy for the parts of a `T` would.
pub trait Flat<T> {}

impl<T: Scalar> Flat<T> for () {}
impl<T> Flat<Option<T>> for Copied {}
impl<T, const N: usize> Flat<[T; N]> for Copied {}

macro_rules! flat_tuple {
    (@copied $T:ident) => { Copied };
    ($(($T:ident $S:ident $i:tt))+) => {
        impl<$($T),+> Flat<($($T,)+)> for ($(flat_tuple!(@copied $T),)+) {}
    };
}
for_tuples!(flat_tuple);

// The second parameter is the strategy for the parts of a type that is spelled like a container, or
// `()`. It is what lets a tuple mix a buffer with another crate's vector, and it is used only if the
// type really is that container.
ladder!(
    Choose,
    IfPoolable,
    IfContainer,
    IfSharing,
    IfReset,
    IfCopy,
    IfBoxedCopy,
    IfElements,
    IfClone,
    Otherwise
);

impl<T: ?Sized, Parts> Choose<T, Parts> {
    pub fn with_parts(_: Parts) -> Self {
        Self(PhantomData)
    }
}

impl<T: Copy, Parts: Flat<T>> Choose<T, Parts> {
    pub fn pool_strategy(&self) -> Copied {
        Copied
    }
}

impl<T: Poolable, Parts> IfPoolable<T, Parts> {
    pub fn pool_strategy(&self) -> Nested {
        Nested
    }
}

impl<T, Parts> IfContainer<T, Parts>
where
    Inside<Parts>: Strategy<T>,
{
    pub fn pool_strategy(&self) -> Inside<Parts> {
        Inside(PhantomData)
    }
}

impl<T: SharesState, Parts> IfSharing<T, Parts> {
    pub fn pool_strategy(&self) -> Refused<true> {
        Refused
    }
}

impl<T: Reset, Parts> IfReset<T, Parts> {
    pub fn pool_strategy(&self) -> impl Strategy<T> + use<T, Parts> {
        T::strategy()
    }
}

impl<T: Copy, Parts> IfCopy<T, Parts> {
    pub fn pool_strategy(&self) -> Copied {
        Copied
    }
}

impl<T: Copy, Parts> IfBoxedCopy<Box<T>, Parts> {
    pub fn pool_strategy(&self) -> Inside<Copied> {
        Inside(PhantomData)
    }
}

impl<T: Poolable, A: Allocator + Clone, Parts> IfElements<Vec<T, A>, Parts> {
    pub fn pool_strategy(&self) -> Elements {
        Elements
    }
}

impl<T: Clone, Parts> IfClone<T, Parts> {
    pub fn pool_strategy(&self) -> Cloned {
        Cloned
    }
}

impl<T: ?Sized, Parts> Otherwise<T, Parts> {
    pub fn pool_strategy(&self) -> Refused<false> {
        Refused
    }
}

ladder!(Compare, Incomparable);

impl<T> Compare<T> {
    pub const NEW: Self = Self(PhantomData);
}

impl<T: PartialEq> Compare<T> {
    pub fn pool_comparison(&self) -> Option<fn(&T, &T) -> bool> {
        Some(T::eq)
    }
}

impl<T> Incomparable<T> {
    pub fn pool_comparison(&self) -> Option<fn(&T, &T) -> bool> {
        None
    }
}
