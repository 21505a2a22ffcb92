//! Builds an object that has no `new`: from its `Default`, or else field by field.
//!
//! `WHOLE` says that the object has a `Default`, in which case its fields need none.

use alloc::boxed::Box;
use core::array;
use core::marker::PhantomData;

use super::{Strategy, ladder};
use crate::{Poolable, Reset};

/// `HasDefault::<T>::POOL_ANSWER` is this constant if `T: Default`, and [`NoDefault`]'s if not.
#[derive(Debug)]
pub struct HasDefault<T>(PhantomData<T>);

impl<T: Default> HasDefault<T> {
    pub const POOL_ANSWER: bool = true;
}

pub trait NoDefault {
    const POOL_ANSWER: bool = false;
}

impl<T> NoDefault for HasDefault<T> {}

/// `Default`, asked only if `WHOLE`.
#[diagnostic::on_unimplemented(
    message = "the pool cannot tell how to build a `{Self}`",
    label = "needs a `Default` that holds here",
    note = "for a generic type, implement `Default` and put any bounds that it needs on the struct \
            too, or name a constructor with `#[pool(new = path)]`"
)]
pub trait FromDefault<const WHOLE: bool>: Sized {
    fn from_default() -> Option<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: Default> FromDefault<true> for T {
    #[inline(always)]
    fn from_default() -> Option<Self> {
        Some(Self::default())
    }
}

#[diagnostic::do_not_recommend]
impl<T> FromDefault<false> for T {
    fn from_default() -> Option<Self> {
        None
    }
}

ladder!(Whole, ByFields);

impl<T> Whole<T> {
    /// The derive passes a pattern, which leaves the type's arguments open during the climb. So a
    /// `Default` for only some arguments takes the first rung and has to be proved, where a climb
    /// with `Self` would pass it by in silence.
    #[inline(always)]
    pub fn matching(_: impl FnOnce(&T)) -> Self {
        Self(PhantomData)
    }
}

impl<T: FromDefault<true>> Whole<T> {
    #[inline(always)]
    pub fn pool_default(&self) -> Option<T> {
        T::from_default()
    }
}

impl<T> ByFields<T> {
    #[inline(always)]
    pub fn pool_default(&self) -> Option<T> {
        None
    }
}

/// What a [`Whole`] found, if that is a `T`.
#[diagnostic::on_unimplemented(
    message = "`{T}` has a `Default` for only some arguments",
    label = "the pool cannot tell when to use it",
    note = "name a constructor with `#[pool(new = path)]`, or implement `Default` for every argument"
)]
pub trait Found<T> {
    fn found(self) -> Option<T>;
}

#[diagnostic::do_not_recommend]
impl<T> Found<T> for Option<T> {
    #[inline(always)]
    fn found(self) -> Self {
        self
    }
}

/// `Default`, asked only if not `WHOLE`.
#[diagnostic::on_unimplemented(
    message = "the pool cannot build a field of type `{Self}`, which has no `Default`",
    label = "needs a first value",
    note = "mark the field `#[pool(default = value)]`, or give the struct a `Default`, a \
            `#[pool(new = path)]` or a `#[pool(factory)]`"
)]
pub trait FromFieldDefault<const WHOLE: bool> {
    fn from_field_default() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> FromFieldDefault<false> for T {
    #[inline(always)]
    fn from_field_default() -> Self {
        Self::default()
    }
}

#[diagnostic::do_not_recommend]
impl<T> FromFieldDefault<true> for T {
    fn from_field_default() -> Self {
        unreachable!("the object's own `Default` builds its fields")
    }
}

ladder!(Make, MakeBoxed, MakeObjects, MakeArray, MakeBoxedArray, MakeKnown, MakeDefault);

impl<T> Make<T> {
    pub const NEW: Self = Self(PhantomData);
}

fn nested<T: Poolable, const WHOLE: bool>() -> T {
    const {
        assert!(
            WHOLE || !T::NEEDS_FACTORY,
            "a field's type needs a factory, so the struct that holds it needs `#[pool(factory)]` \
             or `#[pool(new = path)]`"
        );
    }
    T::create()
}

impl<T: Poolable> Make<T> {
    pub fn pool_make<const WHOLE: bool>(&self) -> T {
        nested::<T, WHOLE>()
    }
}

impl<T: Poolable> MakeBoxed<Box<T>> {
    pub fn pool_make<const WHOLE: bool>(&self) -> Box<T> {
        Box::new(nested::<T, WHOLE>())
    }
}

impl<T: Poolable, const N: usize> MakeObjects<[T; N]> {
    pub fn pool_make<const WHOLE: bool>(&self) -> [T; N] {
        array::from_fn(|_| nested::<T, WHOLE>())
    }
}

// Arrays have a `Default` only up to 32 elements.
impl<T: Default, const N: usize> MakeArray<[T; N]> {
    pub fn pool_make<const WHOLE: bool>(&self) -> [T; N] {
        array::from_fn(|_| T::default())
    }
}

impl<T: Default, const N: usize> MakeBoxedArray<Box<[T; N]>> {
    /// Built on the heap, since a boxed array may not fit on the stack.
    pub fn pool_make<const WHOLE: bool>(&self) -> Box<[T; N]> {
        let elements: Box<[T]> = (0..N).map(|_| T::default()).collect();
        elements.try_into().unwrap_or_else(|_| unreachable!("there are N elements"))
    }
}

// A type parameter may turn out to be a `Poolable` with `default = ..` fields.
impl<T: Reset> MakeKnown<T> {
    pub fn pool_make<const WHOLE: bool>(&self) -> T
    where
        T: FromFieldDefault<WHOLE>,
    {
        fn create<T, S: Strategy<T>>(_: impl FnOnce() -> S) -> Option<T> {
            S::create()
        }
        create(T::strategy).unwrap_or_else(T::from_field_default)
    }
}

impl<T> MakeDefault<T> {
    pub fn pool_make<const WHOLE: bool>(&self) -> T
    where
        T: FromFieldDefault<WHOLE>,
    {
        T::from_field_default()
    }
}
