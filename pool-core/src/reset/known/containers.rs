//! Options, boxes, arrays and tuples of types that implement the traits.

use alloc::boxed::Box;

use crate::reset::dispatch::{Inside, Strategy, Taught, duplicate, for_tuples};
use crate::{Reset, Shrink};

/// `$taught` has `Taught` for each part, and `$own` has each part's own strategy.
macro_rules! container {
    ([$($parameter:tt)*] $ty:ty, $taught:ty, $own:expr) => {
        impl<$($parameter)*> Reset for $ty {
            #[inline(always)]
            fn reset_to(&mut self, prototype: &Self) {
                Inside::<$taught>::reset(self, prototype);
            }

            fn duplicate(&self) -> Self {
                duplicate::<Self, Inside<$taught>>(self)
            }

            fn buffer_bytes(&self) -> usize {
                Inside::<$taught>::heap_bytes(self)
            }

            fn strategy() -> impl Strategy<Self> {
                Inside::new($own)
            }
        }
    };
}

container!([T: Reset] Option<T>, Taught, T::strategy());
container!([T: Reset] Box<T>, Taught, T::strategy());
container!([T: Reset, const N: usize] [T; N], Taught, T::strategy());

macro_rules! tuple {
    (@taught $T:ident) => { Taught };
    ($(($T:ident $S:ident $i:tt))+) => {
        container!([$($T: Reset),+] ($($T,)+), ($(tuple!(@taught $T),)+), ($($T::strategy(),)+));
    };
}
for_tuples!(tuple);

impl<T: Shrink> Shrink for Option<T> {
    #[inline]
    fn limit_capacity(&mut self, max: usize) {
        if let Some(buffer) = self {
            buffer.limit_capacity(max);
        }
    }
}

impl<T: Shrink> Shrink for Box<T> {
    #[inline]
    fn limit_capacity(&mut self, max: usize) {
        T::limit_capacity(self, max);
    }
}

impl<T: Shrink, const N: usize> Shrink for [T; N] {
    #[inline]
    fn limit_capacity(&mut self, max: usize) {
        self.iter_mut().for_each(|buffer| buffer.limit_capacity(max));
    }
}
