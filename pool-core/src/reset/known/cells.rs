//! Cells, locks and atomics that an object has to itself.

use core::cell::{Cell, OnceCell, RefCell};
use core::sync::atomic::{self, Ordering::Relaxed};

use crate::Reset;
use crate::reset::dispatch::Mutable;

impl<T: Copy> Reset for Cell<T> {
    #[inline]
    fn reset_to(&mut self, prototype: &Self) {
        self.set(prototype.get());
    }

    fn duplicate(&self) -> Self {
        self.clone()
    }
}

impl<T: Reset> Reset for RefCell<T> {
    #[inline]
    fn reset_to(&mut self, prototype: &Self) {
        self.get_mut().reset_to(&prototype.borrow());
    }

    fn duplicate(&self) -> Self {
        Self::new(self.borrow().duplicate())
    }

    fn buffer_bytes(&self) -> usize {
        self.try_borrow().map_or(0, |value| value.buffer_bytes())
    }
}

macro_rules! once {
    ($cell:ty) => {
        impl<T: Clone> Reset for $cell {
            #[inline]
            fn reset_to(&mut self, prototype: &Self) {
                self.clone_from(prototype);
            }

            fn duplicate(&self) -> Self {
                self.clone()
            }
        }
    };
}

once!(OnceCell<T>);
#[cfg(feature = "std")]
once!(std::sync::OnceLock<T>);

/// Poison is state of the last use, so it is cleared with the rest.
#[cfg(feature = "std")]
macro_rules! lock {
    ($lock:ident, $read:ident, $try_read:ident) => {
        impl<T: Reset> Reset for std::sync::$lock<T> {
            fn reset_to(&mut self, prototype: &Self) {
                let prototype = prototype.$read().unwrap_or_else(|poison| poison.into_inner());
                self.get_mut().unwrap_or_else(|poison| poison.into_inner()).reset_to(&prototype);
                self.clear_poison();
            }

            fn duplicate(&self) -> Self {
                Self::new(self.$read().unwrap_or_else(|poison| poison.into_inner()).duplicate())
            }

            fn buffer_bytes(&self) -> usize {
                self.$try_read().map_or(0, |value| value.buffer_bytes())
            }
        }
    };
}

#[cfg(feature = "std")]
lock!(Mutex, lock, try_lock);
#[cfg(feature = "std")]
lock!(RwLock, read, try_read);

macro_rules! atomics {
    ($($width:literal: $($atomic:ident),*;)*) => {$($(
        #[cfg(target_has_atomic = $width)]
        impl Mutable for atomic::$atomic {}

        #[cfg(target_has_atomic = $width)]
        impl Reset for atomic::$atomic {
            #[inline]
            fn reset_to(&mut self, prototype: &Self) {
                *self.get_mut() = prototype.load(Relaxed);
            }

            fn duplicate(&self) -> Self {
                Self::new(self.load(Relaxed))
            }

            fn differs(&self, other: &Self) -> bool {
                self.load(Relaxed) != other.load(Relaxed)
            }
        }
    )*)*};
}

atomics! {
    "8": AtomicBool, AtomicU8, AtomicI8;
    "16": AtomicU16, AtomicI16;
    "32": AtomicU32, AtomicI32;
    "64": AtomicU64, AtomicI64;
    "ptr": AtomicUsize, AtomicIsize;
}

impl<T> Mutable for atomic::AtomicPtr<T> {}
