//! Small `Copy` types. A concrete field needs none of this, but a type parameter does.

use core::marker::PhantomData;
use core::num::{NonZero, Saturating, Wrapping};

use crate::reset::dispatch::Scalar;
use crate::{AnyHandle, Handle, Reset};

macro_rules! scalar {
    ([$($parameter:tt)*] $ty:ty, $differs:expr) => {
        impl<$($parameter)*> Scalar for $ty {}

        impl<$($parameter)*> Reset for $ty {
            const ONLY_COPIES: bool = true;

            #[inline(always)]
            fn reset_to(&mut self, prototype: &Self) {
                *self = *prototype;
            }

            #[inline(always)]
            fn duplicate(&self) -> Self {
                *self
            }

            #[inline]
            fn differs(&self, other: &Self) -> bool {
                let differs: fn(&Self, &Self) -> bool = $differs;
                differs(self, other)
            }
        }
    };
}

macro_rules! comparable {
    ($($ty:ty),*) => { $(scalar!([] $ty, PartialEq::ne);)* };
}

macro_rules! integers {
    ($($ty:ty),*) => { $(comparable!($ty, NonZero<$ty>, Wrapping<$ty>, Saturating<$ty>);)* };
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
comparable!((), bool, char, core::time::Duration, core::cmp::Ordering, AnyHandle);
#[cfg(feature = "std")]
comparable!(std::time::Instant, std::time::SystemTime);
scalar!([] f32, |a, b| a != b && !(a.is_nan() && b.is_nan()));
scalar!([] f64, |a, b| a != b && !(a.is_nan() && b.is_nan()));
scalar!([T] Handle<T>, PartialEq::ne);
scalar!([T: ?Sized] PhantomData<T>, |_, _| false);
scalar!([T: ?Sized] &T, |_, _| false);
