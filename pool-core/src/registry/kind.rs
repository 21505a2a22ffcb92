//! The kinds of pool that a registry can hold.

use alloc::boxed::Box;

use super::AnyPool;
use crate::slots::identity::Identity;
use crate::{Pool, Poolable};

/// A pool that a registry can hold. Only this crate implements it.
pub trait PoolKind: AnyPool + Sized {
    /// The type of its objects.
    type Object: Poolable + 'static;

    #[doc(hidden)]
    const KIND: Kind;

    /// The pool that the object's attributes declare, counted as in `Poolable::POOLS`.
    #[doc(hidden)]
    fn declared(ordinal: usize, start: Start) -> Self;

    /// Readies a pool that was built elsewhere for a registry's listeners.
    #[doc(hidden)]
    fn enrol(&mut self) {}

    #[doc(hidden)]
    fn into_threaded(self) -> Box<dyn AnyPool + Send + Sync>
    where
        Self::Object: Send + Sync;
}

/// Which pool a type's name means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A `Pool`.
    Rows,
    /// A `ColumnPool`.
    Columns,
    /// A `SharedPool`.
    Shared,
}

impl Kind {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Columns => "columns",
            Self::Shared => "shared",
        }
    }
}

/// Stops the build where a call that sees only rows would miss every object of a `columns` type.
pub(super) const fn deny_columns<T: Poolable>() {
    assert!(
        !matches!(T::KIND, Kind::Columns),
        "a `columns` type is read by value from its pool; use `pools.columns::<T>()` or \
         `pools[T::POOL]`"
    );
}

/// Stops the build where a call would make a second pool, of rows, beside the type's own.
pub(crate) const fn require_rows<T: Poolable>() {
    deny_columns::<T>();
    assert!(
        !matches!(T::KIND, Kind::Shared),
        "a `shared` type's pool hands out guards; use `T::shared()` or `pools[T::POOL]`"
    );
}

/// Why a pool is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// For its first use, so with its objects. A registry gives it an identity.
    Use(Option<Identity>),
    /// To be empty, as a stand-in is. A `shared` type has no pool but the real one, and counts this
    /// as a use.
    Empty,
    /// For a level, which decides when its objects are built.
    Level,
}

impl Start {
    /// Whether the objects are left unbuilt.
    pub(crate) fn is_lazy(self) -> bool {
        !matches!(self, Self::Use(_))
    }
}

impl<T: Poolable + 'static> PoolKind for Pool<T> {
    type Object = T;

    const KIND: Kind = Kind::Rows;

    fn declared(ordinal: usize, start: Start) -> Self {
        Self::start(ordinal, start)
    }

    fn enrol(&mut self) {
        self.expose();
    }

    fn into_threaded(self) -> Box<dyn AnyPool + Send + Sync>
    where
        T: Send + Sync,
    {
        Box::new(self)
    }
}
