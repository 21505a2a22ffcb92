//! Shared pointers, and owned slices that cannot grow.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::ffi::CString;
use alloc::{rc, sync};
use core::alloc::Allocator;
use core::ffi::CStr;

use crate::Reset;
use crate::reset::dispatch::looks_mutable;

/// Leaves the reference counts alone when the pointer is already right, as it nearly always is.
macro_rules! shared {
    ($($pointer:ty, $is_strong:literal;)*) => {$(
        impl<T: ?Sized> Reset for $pointer {
            #[inline]
            fn reset_to(&mut self, prototype: &Self) {
                if !Self::ptr_eq(self, prototype) {
                    *self = Self::clone(prototype);
                }
            }

            fn duplicate(&self) -> Self {
                Self::clone(self)
            }

            fn differs(&self, other: &Self) -> bool {
                $is_strong && looks_mutable::<T>() && !Self::ptr_eq(self, other)
            }
        }
    )*};
}

shared! {
    rc::Rc<T>, true;
    sync::Arc<T>, true;
    rc::Weak<T>, false;
    sync::Weak<T>, false;
}

/// These always allocate to clone, so they are replaced only if they changed.
macro_rules! frozen {
    ($($ty:ty),*) => {$(
        impl Reset for $ty {
            #[inline]
            fn reset_to(&mut self, prototype: &Self) {
                if self != prototype {
                    self.clone_from(prototype);
                }
            }

            fn duplicate(&self) -> Self {
                self.clone()
            }

            fn buffer_bytes(&self) -> usize {
                size_of_val(&**self)
            }

            fn differs(&self, other: &Self) -> bool {
                self != other
            }
        }
    )*};
}

frozen!(Box<str>, Box<CStr>, CString);
#[cfg(feature = "std")]
frozen!(Box<std::path::Path>, Box<std::ffi::OsStr>);

impl<T: Clone, A: Allocator + Clone> Reset for Box<[T], A> {
    #[inline]
    fn reset_to(&mut self, prototype: &Self) {
        self.clone_from(prototype);
    }

    fn duplicate(&self) -> Self {
        self.clone()
    }

    fn buffer_bytes(&self) -> usize {
        size_of_val(&**self)
    }
}

impl<T: ToOwned + ?Sized> Reset for Cow<'_, T> {
    #[inline]
    fn reset_to(&mut self, prototype: &Self) {
        self.clone_from(prototype);
    }

    fn duplicate(&self) -> Self {
        self.clone()
    }

    fn buffer_bytes(&self) -> usize {
        if matches!(self, Cow::Owned(_)) { size_of_val::<T>(self) } else { 0 }
    }
}
