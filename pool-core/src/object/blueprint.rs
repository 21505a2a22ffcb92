//! Where a pool's objects come from.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::Any;

#[cfg(feature = "serde")]
use crate::level::prototype::{Tuner, Untuned};
use crate::{Error, ErrorKind, Poolable, Result};

/// Builds objects.
pub(crate) enum Constructor<T> {
    /// [`Poolable::create`].
    Create,
    /// The `new` of a named pool.
    Function(fn() -> T),
    /// A builder's factory.
    Factory(Arc<dyn Fn() -> T + Send + Sync>),
}

impl<T> Clone for Constructor<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Create => Self::Create,
            Self::Function(new) => Self::Function(*new),
            Self::Factory(factory) => Self::Factory(Arc::clone(factory)),
        }
    }
}

impl<T: Poolable> Constructor<T> {
    pub(crate) fn call(&self) -> T {
        let mut object = match self {
            Self::Create => return T::create(),
            Self::Function(new) => new(),
            Self::Factory(factory) => factory(),
        };
        object.apply_defaults();
        object
    }
}

/// A constructor and the prototype that its objects are reset to.
pub(crate) struct Blueprint<T> {
    pub(crate) constructor: Constructor<T>,
    pub(crate) prototype: T,
    /// `Some` while a level overrides the prototype.
    #[cfg(feature = "serde")]
    pub(crate) untuned: Option<Box<Untuned<T>>>,
}

/// A blueprint without its type.
pub trait AnyBlueprint: Any {
    /// A copy that has this one's prototype as its own.
    fn fork(&self) -> Box<dyn AnyBlueprint>;

    /// What overrode the prototype, if a level did.
    #[cfg(feature = "serde")]
    fn tuner(&self) -> Option<Tuner>;
}

impl<T: Poolable + 'static> AnyBlueprint for Blueprint<T> {
    fn fork(&self) -> Box<dyn AnyBlueprint> {
        Box::new(self.copy())
    }

    #[cfg(feature = "serde")]
    fn tuner(&self) -> Option<Tuner> {
        Some(self.untuned.as_ref()?.tuner)
    }
}

impl<T: Poolable> Blueprint<T> {
    /// Checks the constructor by running it twice. Also returns one clean object from that check,
    /// since objects can be costly.
    pub(crate) fn new(
        pool: &Arc<str>,
        constructor: Constructor<T>,
        prototype: Option<T>,
    ) -> Result<(Self, T)> {
        if T::NEEDS_FACTORY && matches!(constructor, Constructor::Create) {
            return Err(Error::in_pool(ErrorKind::NoFactory, pool));
        }
        let (first, mut second) = (constructor.call(), constructor.call());
        if let Some(field) = first.varying_field(&second) {
            return Err(varying(pool, field));
        }
        let prototype = prototype.unwrap_or(first);
        second.reset(&prototype);
        Ok((Self::of(constructor, prototype), second))
    }

    pub(crate) fn of(constructor: Constructor<T>, prototype: T) -> Self {
        Self {
            constructor,
            prototype,
            #[cfg(feature = "serde")]
            untuned: None,
        }
    }

    /// `blueprint` is one of `T`s.
    pub(crate) fn from_any(blueprint: Box<dyn AnyBlueprint>) -> Self
    where
        T: 'static,
    {
        match (blueprint as Box<dyn Any>).downcast() {
            Ok(blueprint) => *blueprint,
            Err(_) => crate::pool::storage::broken(),
        }
    }

    /// A copy that knows nothing of levels.
    pub(crate) fn copy(&self) -> Self {
        Self::of(self.constructor.clone(), self.build())
    }

    /// Learns from `source` how to undo a level's overrides. It allocates only the first time.
    #[cfg_attr(not(feature = "serde"), expect(unused_variables, reason = "there are no overrides"))]
    pub(crate) fn copy_untuned(&mut self, source: &Self) {
        #[cfg(feature = "serde")]
        match &source.untuned {
            Some(untuned) => (untuned.copy)(untuned, self),
            None => self.untuned = None,
        }
    }

    /// A clean object. Cloning the prototype would lose reserved capacity and share `keep` fields.
    pub(crate) fn build(&self) -> T {
        let mut object = self.constructor.call();
        object.reset(&self.prototype);
        object
    }
}

fn varying(pool: &Arc<str>, field: &str) -> Error {
    Error::in_pool(ErrorKind::VaryingField, pool).because(format_args!(
        "the constructor gives each object its own `{field}`, which reset would overwrite with the \
         prototype's; mark the field `#[pool(keep)]` to set it once per object, `#[pool(rebuild)]` \
         to make it anew for each use, or `#[pool(clone)]` to copy the prototype's"
    ))
}
