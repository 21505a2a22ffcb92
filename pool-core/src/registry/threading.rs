//! Whether a registry can cross threads, and so which types it can hold.

use alloc::boxed::Box;
use core::fmt;

use super::{AnyPool, PoolKind};

/// Marks a [`Registry`](super::Registry): it is `Send + Sync`, and so must its objects be.
#[derive(Debug)]
pub enum Threaded {}

/// Marks a [`LocalRegistry`](super::LocalRegistry): it holds any type, and stays on its thread.
#[derive(Debug)]
pub enum Local {}

/// [`Threaded`] or [`Local`].
pub trait Threading: Sized + Sealed + 'static {
    #[doc(hidden)]
    type Erased: ?Sized;
    #[doc(hidden)]
    fn upcast(pool: &Self::Erased) -> &dyn AnyPool;
    #[doc(hidden)]
    fn upcast_mut(pool: &mut Self::Erased) -> &mut dyn AnyPool;
    /// The pool, if this kind of registry can hold it.
    #[doc(hidden)]
    fn accept(pool: Boxed) -> Option<Box<Self::Erased>>;
}

/// A registry with this [`Threading`] can hold pools of `T`s.
#[diagnostic::on_unimplemented(
    message = "a `Registry` holds only types that are `Send + Sync`, and `{T}` is not",
    note = "use a `LocalRegistry`"
)]
pub trait Holds<T>: Threading {
    #[doc(hidden)]
    fn erase<P: PoolKind<Object = T>>(pool: P) -> Boxed;
}

/// Cannot be named outside this crate.
pub trait Sealed {}

impl Sealed for Threaded {}

impl Sealed for Local {}

/// A pool that remembers only whether it can cross threads.
pub enum Boxed {
    /// It can.
    Threaded(Box<dyn AnyPool + Send + Sync>),
    /// It cannot.
    Local(Box<dyn AnyPool>),
}

impl fmt::Debug for Boxed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Boxed")
    }
}

impl Threading for Threaded {
    type Erased = dyn AnyPool + Send + Sync;

    #[inline]
    fn upcast(pool: &Self::Erased) -> &dyn AnyPool {
        pool
    }

    #[inline]
    fn upcast_mut(pool: &mut Self::Erased) -> &mut dyn AnyPool {
        pool
    }

    fn accept(pool: Boxed) -> Option<Box<Self::Erased>> {
        match pool {
            Boxed::Threaded(pool) => Some(pool),
            Boxed::Local(_) => None,
        }
    }
}

impl Threading for Local {
    type Erased = dyn AnyPool;

    #[inline]
    fn upcast(pool: &Self::Erased) -> &dyn AnyPool {
        pool
    }

    #[inline]
    fn upcast_mut(pool: &mut Self::Erased) -> &mut dyn AnyPool {
        pool
    }

    fn accept(pool: Boxed) -> Option<Box<Self::Erased>> {
        match pool {
            Boxed::Threaded(pool) => Some(pool),
            Boxed::Local(pool) => Some(pool),
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Send + Sync> Holds<T> for Threaded {
    fn erase<P: PoolKind<Object = T>>(pool: P) -> Boxed {
        Boxed::Threaded(pool.into_threaded())
    }
}

impl<T> Holds<T> for Local {
    fn erase<P: PoolKind<Object = T>>(pool: P) -> Boxed {
        Boxed::Local(Box::new(pool))
    }
}
