//! Column pools in a registry.

use alloc::boxed::Box;

use super::{ColumnPool, Columnar};
use crate::registry::kind::{Kind, Start};
use crate::{AnyPool, Holds, PoolKind, RegistryOf, Threading};

impl<M: Threading> RegistryOf<M> {
    /// The own pool of a `#[pool(columns)]` type, made on first use. It is the pool that `T::take`,
    /// `T::POOL` and the type's name mean.
    ///
    /// # Panics
    ///
    /// As [`pool`](Self::pool) does.
    #[inline(always)]
    #[track_caller]
    pub fn columns<T: Columnar + 'static>(&mut self) -> &mut ColumnPool<T>
    where
        M: Holds<T>,
    {
        &mut self[T::COLUMNS]
    }
}

impl<T: Columnar + 'static> PoolKind for ColumnPool<T> {
    type Object = T;

    const KIND: Kind = Kind::Columns;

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

/// The items of a `Poolable` impl that make a type's own pool a column pool.
#[doc(hidden)]
#[macro_export]
macro_rules! __in_columns {
    () => {
        const KIND: $crate::__private::Kind = $crate::__private::Kind::Columns;

        #[inline(always)]
        #[track_caller]
        fn take_with<__M: $crate::Holds<Self>>(
            __pools: &mut $crate::RegistryOf<__M>,
            __init: impl ::core::ops::FnOnce(&mut Self),
        ) -> $crate::Result<$crate::Handle<Self>>
        where
            Self: 'static,
        {
            __pools.take_with(<Self as $crate::Columnar>::COLUMNS, __init)
        }

        #[inline(always)]
        fn release<__M: $crate::Holds<Self>>(
            __pools: &mut $crate::RegistryOf<__M>,
            __handle: $crate::Handle<Self>,
        ) -> $crate::Result<()>
        where
            Self: 'static,
        {
            __pools.release_from::<Self, $crate::Columns<Self>>(__handle)
        }

        #[inline(always)]
        fn retain_in_columns(
            __pool: &mut dyn $crate::AnyPool,
            __keep: impl ::core::ops::FnMut($crate::Handle<Self>, &mut Self) -> ::core::primitive::bool,
        ) where
            Self: 'static,
        {
            if let ::core::option::Option::Some(__pool) =
                __pool.downcast_mut::<$crate::ColumnPool<Self>>()
            {
                __pool.retain(__keep);
            }
        }
    };
}
