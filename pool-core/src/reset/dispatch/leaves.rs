//! Strategies that treat a value as a whole.

use alloc::vec::Vec;
use core::alloc::Allocator;
use core::mem::needs_drop;

use super::strategy::{Facts, Fault, Strategy, Text};
#[cfg(feature = "serde")]
use crate::level::{Mistake, data::Node};
use crate::{AnyHandle, Poolable, Reset};

/// For a `Copy` type.
#[derive(Debug)]
pub struct Copied;

impl<T: Copy> Strategy<T> for Copied {
    const PLAIN: bool = true;

    #[inline(always)]
    fn reset(value: &mut T, prototype: &T) {
        *value = *prototype;
    }

    #[inline(always)]
    fn duplicate(source: &T) -> Option<T> {
        Some(*source)
    }
}

/// For any other `Clone` type, which is trusted only if it owns nothing.
#[derive(Debug)]
pub struct Cloned;

impl<T: Clone> Strategy<T> for Cloned {
    const FACTS: Facts = Facts {
        fault: if needs_drop::<T>() { Fault::UnknownClone } else { Fault::None },
        ..Facts::NONE
    };

    #[inline(always)]
    fn reset(value: &mut T, prototype: &T) {
        value.clone_from(prototype);
    }

    #[inline(always)]
    fn duplicate(source: &T) -> Option<T> {
        Some(source.clone())
    }
}

/// For a type that implements [`Reset`].
#[derive(Debug)]
pub struct Taught;

impl<T: Reset> Strategy<T> for Taught {
    const PLAIN: bool = T::ONLY_COPIES;

    #[inline(always)]
    fn reset(value: &mut T, prototype: &T) {
        value.reset_to(prototype);
    }

    #[inline(always)]
    fn duplicate(source: &T) -> Option<T> {
        Some(source.duplicate())
    }

    fn heap_bytes(value: &T) -> usize {
        value.buffer_bytes()
    }

    fn varying(value: &T, other: &T, name: Text) -> Option<Text> {
        value.differs(other).then_some(name)
    }
}

/// For a `Poolable`, whose own options apply.
#[derive(Debug)]
pub struct Nested;

impl<T: Poolable> Strategy<T> for Nested {
    const FACTS: Facts = Facts { nests: true, ..Facts::NONE };
    const PLAIN: bool = T::PLAIN;
    const OWNS: bool = T::OWNS;
    const MAY_OWN: bool = T::MAY_OWN;

    #[inline(always)]
    fn reset(value: &mut T, prototype: &T) {
        value.reset(prototype);
    }

    fn duplicate(source: &T) -> Option<T> {
        let mut value: T = Self::create()?;
        value.reset(source);
        Some(value)
    }

    fn create() -> Option<T> {
        (!T::NEEDS_FACTORY).then(T::create)
    }

    #[inline(always)]
    fn copy(value: &mut T, source: &T) -> Result<(), Text> {
        value.copy_from(source)
    }

    fn heap_bytes(value: &T) -> usize {
        value.heap_bytes()
    }

    #[cfg(feature = "serde")]
    fn graft(value: &mut T, donor: &T, overrides: &Node) -> Result<(), Mistake> {
        crate::level::prototype::graft_nested(value, donor, overrides)
    }

    fn varying(value: &T, other: &T, _name: Text) -> Option<Text> {
        value.varying_field(other)
    }

    #[inline(always)]
    fn on_take(value: &mut T) {
        value.on_take();
    }

    #[inline(always)]
    fn on_release(value: &mut T) {
        value.on_release();
    }

    #[inline(always)]
    fn follow(value: &mut T, prototype: &T) {
        value.follow_prototype(prototype);
    }

    #[inline(always)]
    fn visit_owned(value: &T, visit: &mut dyn FnMut(AnyHandle)) {
        value.visit_owned(visit);
    }
}

/// For a `Vec` of `Poolable`s that are not `Clone`. Like any elements, they get no hooks.
#[derive(Debug)]
pub struct Elements;

impl<T: Poolable, A: Allocator + Clone> Strategy<Vec<T, A>> for Elements {
    #[inline]
    fn reset(value: &mut Vec<T, A>, prototype: &Vec<T, A>) {
        value.truncate(prototype.len());
        value.iter_mut().zip(prototype).for_each(|(element, source)| element.reset(source));
        value.extend(prototype[value.len()..].iter().map(super::duplicate::<T, Nested>));
    }

    fn duplicate(source: &Vec<T, A>) -> Option<Vec<T, A>> {
        let mut copy = Vec::with_capacity_in(source.len(), source.allocator().clone());
        for element in source {
            copy.push(Nested::duplicate(element)?);
        }
        Some(copy)
    }

    fn copy(value: &mut Vec<T, A>, source: &Vec<T, A>) -> Result<(), Text> {
        value.truncate(source.len());
        while value.len() < source.len() {
            value.push(Nested::create().ok_or(NO_FACTORY)?);
        }
        value.iter_mut().zip(source).try_for_each(|(element, source)| element.copy_from(source))
    }

    fn heap_bytes(value: &Vec<T, A>) -> usize {
        value.capacity() * size_of::<T>() + value.iter().map(T::heap_bytes).sum::<usize>()
    }
}

pub(super) const NO_FACTORY: Text =
    "a nested `factory` object is missing, and only its factory could build another";

/// For a type that needs an option. The derive refuses to compile a call to `reset`.
#[derive(Debug)]
pub struct Refused<const SHARED: bool>;

impl<T: ?Sized, const SHARED: bool> Strategy<T> for Refused<SHARED> {
    const FACTS: Facts = Facts {
        fault: if SHARED { Fault::SharedMutable } else { Fault::Uncopyable },
        ..Facts::NONE
    };

    fn reset(_: &mut T, _: &T) {
        unreachable!("a field that cannot be reset is a compile error");
    }

    fn duplicate(_: &T) -> Option<T>
    where
        T: Sized,
    {
        None
    }
}
