//! Recognises mutable state behind an `Rc` or `Arc`, which a copy would share between objects.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, LinkedList, VecDeque};
use alloc::rc::Rc;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::alloc::Allocator;
use core::any::type_name;
use core::cell::{Cell, OnceCell, RefCell, UnsafeCell};

/// A cell, lock or atomic, or a row of them.
pub trait Mutable {}

/// A type whose clone shares a [`Mutable`].
pub trait SharesState {}

macro_rules! mark {
    ($marker:ident: $($(#[$cfg:meta])* [$($parameter:tt)*] $ty:ty;)*) => {
        $($(#[$cfg])* impl<$($parameter)*> $marker for $ty {})*
    };
}

// The atomics are marked where they implement `Reset`.
mark! { Mutable:
    [T: ?Sized] Cell<T>;
    [T: ?Sized] RefCell<T>;
    [T: ?Sized] UnsafeCell<T>;
    [T] OnceCell<T>;
    #[cfg(feature = "std")] [T: ?Sized] std::sync::Mutex<T>;
    #[cfg(feature = "std")] [T: ?Sized] std::sync::RwLock<T>;
    #[cfg(feature = "std")] [T] std::sync::OnceLock<T>;
    [T: Mutable] [T];
    [T: Mutable, const N: usize] [T; N];
    [T: Mutable, A: Allocator] Vec<T, A>;
    [T: Mutable] Option<T>;
    [T: Mutable + ?Sized, A: Allocator] Box<T, A>;
    [T: Mutable, U] (T, U);
}

mark! { SharesState:
    [T: Mutable + ?Sized] Rc<T>;
    [T: Mutable + ?Sized] Arc<T>;
    [T: SharesState] Option<T>;
    [T: SharesState + ?Sized, A: Allocator] Box<T, A>;
    [K, T: SharesState] (K, T);
    [T: SharesState] [T];
    [T: SharesState, const N: usize] [T; N];
    [T: SharesState, A: Allocator] Vec<T, A>;
    [T: SharesState] VecDeque<T>;
    [T: SharesState] LinkedList<T>;
    [K, T: SharesState] BTreeMap<K, T>;
    #[cfg(feature = "std")] [K, T: SharesState, S] std::collections::HashMap<K, T, S>;
    #[cfg(feature = "hashbrown")] [K, T: SharesState, S] hashbrown::HashMap<K, T, S>;
    #[cfg(feature = "indexmap")] [K, T: SharesState, S] indexmap::IndexMap<K, T, S>;
    #[cfg(feature = "smallvec")] [T: SharesState, const N: usize, A: Allocator] smallvec::SmallVec<T, N, A>;
}

/// [`Mutable`] for a type parameter, whose traits cannot be asked. It lets building the pool fail
/// where compiling could not.
pub(crate) fn looks_mutable<T: ?Sized>() -> bool {
    let name = type_name::<T>();
    ["core::cell::", "core::sync::atomic::", "std::sync::"]
        .iter()
        .any(|path| name.starts_with(path))
}
