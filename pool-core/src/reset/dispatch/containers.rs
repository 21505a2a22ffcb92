//! Strategies that reach inside options, boxes, arrays and tuples.

use alloc::boxed::Box;
use core::array;
use core::marker::PhantomData;

use super::for_tuples;
use super::leaves::NO_FACTORY;
use super::strategy::{Facts, Strategy, Text};
use crate::AnyHandle;
#[cfg(feature = "serde")]
use crate::level::{Mistake, data::Node};

/// Applies `S` to what a container holds. For a tuple, `S` is a tuple of strategies.
#[derive(Debug)]
pub struct Inside<S>(pub(super) PhantomData<S>);

impl<S> Inside<S> {
    pub(crate) fn new(_: S) -> Self {
        Self(PhantomData)
    }
}

/// The methods that visit each element, for a container with `iter` and `iter_mut`.
macro_rules! each_element {
    ($container:ty) => {
        const FACTS: Facts = S::FACTS;
        const PLAIN: bool = S::PLAIN;
        const OWNS: bool = S::OWNS;
        const MAY_OWN: bool = S::MAY_OWN;

        fn heap_bytes(value: &$container) -> usize {
            value.iter().map(S::heap_bytes).sum()
        }

        #[inline(always)]
        fn on_take(value: &mut $container) {
            if S::FACTS.nests {
                value.iter_mut().for_each(S::on_take);
            }
        }

        #[inline(always)]
        fn on_release(value: &mut $container) {
            if S::FACTS.nests {
                value.iter_mut().for_each(S::on_release);
            }
        }

        fn follow(value: &mut $container, prototype: &$container) {
            value.iter_mut().zip(prototype).for_each(|(value, other)| S::follow(value, other));
        }

        fn visit_owned(value: &$container, visit: &mut dyn FnMut(AnyHandle)) {
            value.iter().for_each(|value| S::visit_owned(value, visit));
        }
    };
}

impl<T, S: Strategy<T>> Strategy<Option<T>> for Inside<S> {
    each_element!(Option<T>);

    #[inline(always)]
    fn reset(value: &mut Option<T>, prototype: &Option<T>) {
        match (value, prototype) {
            (value, None) => *value = None,
            (Some(value), Some(prototype)) => S::reset(value, prototype),
            (value, Some(prototype)) => *value = Some(super::duplicate::<T, S>(prototype)),
        }
    }

    fn duplicate(source: &Option<T>) -> Option<Option<T>> {
        source.as_ref().map_or(Some(None), |source| S::duplicate(source).map(Some))
    }

    fn copy(value: &mut Option<T>, source: &Option<T>) -> Result<(), Text> {
        let Some(source) = source else {
            *value = None;
            return Ok(());
        };
        match value {
            Some(value) => S::copy(value, source),
            None => S::copy(value.insert(S::duplicate(source).ok_or(NO_FACTORY)?), source),
        }
    }

    #[cfg(feature = "serde")]
    fn graft(value: &mut Option<T>, donor: &Option<T>, overrides: &Node) -> Result<(), Mistake> {
        if value.is_none() || donor.is_none() {
            Self::reset(value, donor);
        }
        value.iter_mut().zip(donor).try_for_each(|(value, donor)| S::graft(value, donor, overrides))
    }

    fn varying(value: &Option<T>, other: &Option<T>, name: Text) -> Option<Text> {
        match (value, other) {
            (Some(value), Some(other)) => S::varying(value, other, name),
            (None, None) => None,
            _ => Some(name),
        }
    }
}

impl<T, S: Strategy<T>, const N: usize> Strategy<[T; N]> for Inside<S> {
    each_element!([T; N]);

    #[inline]
    fn reset(value: &mut [T; N], prototype: &[T; N]) {
        for (value, prototype) in value.iter_mut().zip(prototype) {
            S::reset(value, prototype);
        }
    }

    fn duplicate(source: &[T; N]) -> Option<[T; N]> {
        let mut copies = source.each_ref().map(S::duplicate);
        let complete = copies.iter().all(Option::is_some);
        complete.then(|| array::from_fn(|index| copies[index].take().expect("checked above")))
    }

    fn copy(value: &mut [T; N], source: &[T; N]) -> Result<(), Text> {
        value.iter_mut().zip(source).try_for_each(|(value, source)| S::copy(value, source))
    }

    fn varying(value: &[T; N], other: &[T; N], name: Text) -> Option<Text> {
        value.iter().zip(other).find_map(|(value, other)| S::varying(value, other, name))
    }
}

impl<T, S: Strategy<T>> Strategy<Box<T>> for Inside<S> {
    const FACTS: Facts = S::FACTS;
    const OWNS: bool = S::MAY_OWN;
    const MAY_OWN: bool = S::FACTS.nests;

    #[inline(always)]
    fn reset(value: &mut Box<T>, prototype: &Box<T>) {
        S::reset(value, prototype);
    }

    #[cfg(feature = "serde")]
    fn graft(value: &mut Box<T>, donor: &Box<T>, overrides: &Node) -> Result<(), Mistake> {
        S::graft(value, donor, overrides)
    }

    fn duplicate(source: &Box<T>) -> Option<Box<T>> {
        S::duplicate(source).map(Box::new)
    }

    fn create() -> Option<Box<T>> {
        S::create().map(Box::new)
    }

    fn copy(value: &mut Box<T>, source: &Box<T>) -> Result<(), Text> {
        S::copy(value, source)
    }

    fn heap_bytes(value: &Box<T>) -> usize {
        size_of::<T>() + S::heap_bytes(value)
    }

    fn varying(value: &Box<T>, other: &Box<T>, name: Text) -> Option<Text> {
        S::varying(value, other, name)
    }

    #[inline(always)]
    fn on_take(value: &mut Box<T>) {
        S::on_take(value);
    }

    #[inline(always)]
    fn on_release(value: &mut Box<T>) {
        S::on_release(value);
    }

    fn follow(value: &mut Box<T>, prototype: &Box<T>) {
        S::follow(value, prototype);
    }

    fn visit_owned(value: &Box<T>, visit: &mut dyn FnMut(AnyHandle)) {
        S::visit_owned(value, visit);
    }
}

macro_rules! inside_tuple {
    ($(($T:ident $S:ident $i:tt))+) => {
        impl<$($T, $S: Strategy<$T>),+> Strategy<($($T,)+)> for Inside<($($S,)+)> {
            const FACTS: Facts = Facts::NONE$(.and($S::FACTS))+;
            const PLAIN: bool = $($S::PLAIN)&+;
            const OWNS: bool = $($S::OWNS)|+;
            const MAY_OWN: bool = $($S::MAY_OWN)|+;

            #[inline(always)]
            fn reset(value: &mut ($($T,)+), prototype: &($($T,)+)) {
                $($S::reset(&mut value.$i, &prototype.$i);)+
            }

            fn duplicate(source: &($($T,)+)) -> Option<($($T,)+)> {
                Some(($($S::duplicate(&source.$i)?,)+))
            }

            fn copy(value: &mut ($($T,)+), source: &($($T,)+)) -> Result<(), Text> {
                $($S::copy(&mut value.$i, &source.$i)?;)+
                Ok(())
            }

            fn heap_bytes(value: &($($T,)+)) -> usize {
                0 $(+ $S::heap_bytes(&value.$i))+
            }

            fn varying(value: &($($T,)+), other: &($($T,)+), name: Text) -> Option<Text> {
                None$(.or($S::varying(&value.$i, &other.$i, name)))+
            }

            #[inline(always)]
            fn on_take(value: &mut ($($T,)+)) {
                $($S::on_take(&mut value.$i);)+
            }

            #[inline(always)]
            fn on_release(value: &mut ($($T,)+)) {
                $($S::on_release(&mut value.$i);)+
            }

            fn follow(value: &mut ($($T,)+), prototype: &($($T,)+)) {
                $($S::follow(&mut value.$i, &prototype.$i);)+
            }

            fn visit_owned(value: &($($T,)+), visit: &mut dyn FnMut(AnyHandle)) {
                $($S::visit_owned(&value.$i, visit);)+
            }
        }
    };
}
for_tuples!(inside_tuple);
