//! What generated methods call for each field. The first argument only names the strategy;
//! as a pointer, it lets every struct with such a field share one instance of the call.

use super::Scalar;
use super::leaves::NO_FACTORY;
use super::strategy::{Strategy, Text};
#[cfg(feature = "serde")]
use crate::level::{Mistake, data::Node};
use crate::{AnyHandle, Reset};

/// The compile error for a field that has no option, if it needs one.
pub const fn refusal<T, S: Strategy<T>>(_: fn() -> S) -> Option<Text> {
    S::FACTS.refusal()
}

pub const fn is_plain<T, S: Strategy<T>>(_: fn() -> S) -> bool {
    S::PLAIN
}

pub const fn owns<T, S: Strategy<T>>(_: fn() -> S) -> bool {
    S::OWNS
}

pub const fn may_own<T, S: Strategy<T>>(_: fn() -> S) -> bool {
    S::MAY_OWN
}

#[inline(always)]
pub fn reset<T, S: Strategy<T>>(_: fn() -> S, value: &mut T, prototype: &T) {
    S::reset(value, prototype);
}

#[inline(always)]
pub fn on_take<T, S: Strategy<T>>(_: fn() -> S, value: &mut T) {
    if const { S::FACTS.nests } {
        S::on_take(value);
    }
}

#[inline(always)]
pub fn on_release<T, S: Strategy<T>>(_: fn() -> S, value: &mut T) {
    if const { S::FACTS.nests } {
        S::on_release(value);
    }
}

#[inline]
pub fn follow<T, S: Strategy<T>>(_: fn() -> S, value: &mut T, prototype: &T) {
    if const { S::FACTS.nests } {
        S::follow(value, prototype);
    }
}

#[cfg(feature = "serde")]
pub fn graft<T, S: Strategy<T>>(
    _: fn() -> S,
    value: &mut T,
    donor: &T,
    overrides: &Node,
) -> Result<(), Mistake> {
    S::graft(value, donor, overrides)
}

#[inline]
pub fn visit_owned<T, S: Strategy<T>>(_: fn() -> S, value: &T, visit: &mut dyn FnMut(AnyHandle)) {
    if const { S::OWNS } {
        S::visit_owned(value, visit);
    }
}

#[inline]
pub fn heap_bytes<T, S: Strategy<T>>(_: fn() -> S, value: &T) -> usize {
    S::heap_bytes(value)
}

/// Copies a field for a snapshot, unless `outcome` is already a failure. That compiles sooner than a
/// `?` for each field.
#[inline]
pub fn copy<T, S: Strategy<T>>(
    _: fn() -> S,
    value: &mut T,
    source: &T,
    uncopyable: Text,
    outcome: &mut Result<(), Text>,
) {
    if outcome.is_ok() {
        *outcome =
            if const { S::FACTS.copyable() } { S::copy(value, source) } else { Err(uncopyable) };
    }
}

/// Copies a `keep` field for a snapshot, if it can be copied.
#[inline]
pub fn copy_kept<T, S: Strategy<T>>(strategy: fn() -> S, value: &mut T, source: &T) {
    copy(strategy, value, source, "", &mut Ok(()));
}

/// The bound refuses a type that is only named like a primitive.
pub fn varying_primitive<T: Primitive>(value: &T, other: &T, name: Text) -> Option<Text> {
    value.primitive_differs(other).then_some(name)
}

/// `equal` is the type's `PartialEq`, which means nothing for a nested type with `keep` fields.
pub fn varying<T, S: Strategy<T>>(
    _: fn() -> S,
    value: &T,
    other: &T,
    equal: Option<fn(&T, &T) -> bool>,
    name: Text,
) -> Option<Text> {
    // Values that are unequal to themselves hold a NaN, which proves nothing.
    let unequal = |equal: fn(&T, &T) -> bool| {
        !equal(value, other) && (equal(value, value) || equal(other, other))
    };
    if !S::FACTS.nests && equal.is_some_and(unequal) {
        return Some(name);
    }
    S::varying(value, other, name)
}

pub fn first(names: &[Option<Text>]) -> Option<Text> {
    names.iter().find_map(|name| *name)
}

pub fn total(bytes: &[usize]) -> usize {
    bytes.iter().sum()
}

/// A copy that a reset cannot do without.
pub fn duplicate<T, S: Strategy<T>>(source: &T) -> T {
    S::duplicate(source).expect(NO_FACTORY)
}

/// A type that `#[pool(clone)]` can be put on.
#[diagnostic::on_unimplemented(
    message = "this field is marked `clone`, but `{Self}` is not `Clone`",
    label = "cannot be cloned",
    note = "derive `Clone` for it, or mark the field `#[pool(keep)]`, `#[pool(rebuild)]` or \
            `#[pool(reset = path)]` instead"
)]
pub trait CloneField {
    fn clone_field(&mut self, source: &Self);
}

#[diagnostic::do_not_recommend]
impl<T: Clone> CloneField for T {
    #[inline(always)]
    fn clone_field(&mut self, source: &Self) {
        self.clone_from(source);
    }
}

/// What a field that is spelled as a primitive, or an array of them, must really be.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is named like a primitive type, but is not one",
    note = "write the field's type with a path, such as `self::{Self}`"
)]
pub trait Primitive: Copy {
    fn zero() -> Self;
    fn primitive_differs(&self, other: &Self) -> bool;
}

#[diagnostic::do_not_recommend]
impl<T: Scalar + Reset + Default> Primitive for T {
    #[inline]
    fn zero() -> Self {
        Self::default()
    }

    fn primitive_differs(&self, other: &Self) -> bool {
        self.differs(other)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Primitive, const N: usize> Primitive for [T; N] {
    #[inline]
    fn zero() -> Self {
        [T::zero(); N]
    }

    fn primitive_differs(&self, other: &Self) -> bool {
        self.iter().zip(other).any(|(value, other)| value.primitive_differs(other))
    }
}
