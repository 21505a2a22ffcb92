//! Everything that a pool does to one field.

use crate::AnyHandle;
#[cfg(feature = "serde")]
use crate::level::{Mistake, data::Node};

/// The name of a field, or a sentence about it.
pub type Text = &'static str;

/// How to treat values of type `T`. The defaults suit a value with no `Poolable` inside.
pub trait Strategy<T: ?Sized> {
    const FACTS: Facts = Facts::NONE;

    /// `reset` only copies bytes. This and `OWNS` are not in `FACTS` because they ask a nested type
    /// for its own constants, which would never end for a type that contains itself.
    const PLAIN: bool = false;

    /// `visit_owned` may find something.
    const OWNS: bool = false;

    /// Like `OWNS`, but assumes the worst of a boxed `Poolable` where `OWNS` would look inside. A box
    /// asks this of its contents, which ends the evaluation for a type that contains itself.
    const MAY_OWN: bool = false;

    fn reset(value: &mut T, prototype: &T);

    /// `None` if only a factory could build one.
    fn duplicate(source: &T) -> Option<T>
    where
        T: Sized;

    /// What a nested `Poolable` starts as.
    fn create() -> Option<T>
    where
        T: Sized,
    {
        None
    }

    #[inline(always)]
    fn copy(value: &mut T, source: &T) -> Result<(), Text> {
        Self::reset(value, source);
        Ok(())
    }

    #[inline(always)]
    fn heap_bytes(_value: &T) -> usize {
        0
    }

    /// `name`, or that of a field within, if the two certainly differ.
    fn varying(_value: &T, _other: &T, _name: Text) -> Option<Text> {
        None
    }

    #[inline(always)]
    fn on_take(_value: &mut T) {}

    #[inline(always)]
    fn on_release(_value: &mut T) {}

    /// Copies as much of `donor` as a level's `overrides` name.
    #[cfg(feature = "serde")]
    fn graft(value: &mut T, donor: &T, _overrides: &Node) -> Result<(), Mistake> {
        Self::reset(value, donor);
        Ok(())
    }

    #[inline(always)]
    fn follow(_value: &mut T, _prototype: &T) {}

    #[inline(always)]
    fn visit_owned(_value: &T, _visit: &mut dyn FnMut(AnyHandle)) {}
}

/// What is known about a strategy at compile time.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// There is a `Poolable` inside.
    pub(super) nests: bool,
    pub(super) fault: Fault,
}

/// Why a field needs an option, from the mildest cause to the gravest.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    None,
    UnknownClone,
    SharedMutable,
    Uncopyable,
}

impl Facts {
    pub(super) const NONE: Self = Self { nests: false, fault: Fault::None };

    /// The facts of a value with both parts.
    pub(super) const fn and(self, other: Self) -> Self {
        Self {
            nests: self.nests || other.nests,
            fault: if self.fault as u8 > other.fault as u8 { self.fault } else { other.fault },
        }
    }

    /// Whether a snapshot can hold a true copy.
    pub(super) const fn copyable(self) -> bool {
        matches!(self.fault, Fault::None | Fault::UnknownClone)
    }

    /// The compile error for a field that has no option to say how it is reset.
    pub(super) const fn refusal(self) -> Option<Text> {
        match self.fault {
            Fault::None => None,
            Fault::UnknownClone => Some(
                "this field's type owns something, and its `Clone` may free its buffers or share its \
                 state between objects. Derive `Poolable` or implement `Reset` for the type, or mark \
                 the field `#[pool(clone)]` to clone it anyway, `#[pool(reset = path)]` to reset it \
                 with a function, `#[pool(rebuild)]` to make it anew or `#[pool(keep)]` to leave it",
            ),
            Fault::SharedMutable => Some(
                "this field has an `Rc` or `Arc` around a cell, lock or atomic, so every object would \
                 share the prototype's. Mark it `#[pool(rebuild)]` for a new one on each use, \
                 `#[pool(keep)]` for one per object, `#[pool(reset = path)]` to reset it with a \
                 function, or `#[pool(clone)]` to share it on purpose",
            ),
            Fault::Uncopyable => Some(
                "this field cannot be copied from the prototype. Mark it `#[pool(keep)]` to leave it \
                 as it is, `#[pool(rebuild)]` to make it anew, or `#[pool(reset = path)]` to reset it \
                 with a function such as `Vec::clear`; or derive `Poolable` or implement `Reset` for \
                 its type",
            ),
        }
    }
}
