//! The `Poolable` items that the derive adds for levels, which exist only with serde.

/// Takes the fields' names, `Self` unless it is generic, and a match arm for each copied field.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __overrides {
    ([$($name:tt)*] [$($own:ty)?] ($this:ident, $other:ident, $overrides:ident) { $($arms:tt)* }) => {
        const SERDE_NAMES: &'static [&'static ::core::primitive::str] = &[$($name)*];

        $(
            #[inline]
            fn tuner() -> ::core::option::Option<$crate::__private::Tuner> {
                use $crate::__private::{WithSerde as _, WithoutSerde as _};
                (&$crate::__private::SerdeProbe::<$own>(::core::marker::PhantomData)).pool_tuner()
            }
        )?

        #[inline]
        fn override_field(
            &mut $this,
            $other: &Self,
            __position: ::core::primitive::usize,
            $overrides: &$crate::__private::Node,
        ) -> ::core::result::Result<(), $crate::__private::Mistake> {
            match __position {
                $($arms)*
                _ => ::core::result::Result::Err($crate::__private::uncopied()),
            }
        }
    };
}

/// Without serde, no level has overrides.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __overrides {
    ($($items:tt)*) => {};
}
