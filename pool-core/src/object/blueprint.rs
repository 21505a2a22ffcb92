//! Where a pool's objects come from.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::Any;

#[cfg(feature = "serde")]
use crate::level::prototype::{Tuner, Untuned};
use crate::pool::storage::broken;
use crate::settings::Conflict;
use crate::{Error, ErrorKind, Poolable, Result, Settings};

/// Builds objects.
pub(crate) enum Constructor<T> {
    /// The `new` of a named pool, or else [`Poolable::create`].
    Declared(Option<fn() -> T>),
    /// A builder's factory, and a function that calls it. As a `dyn Fn() -> T`, its `Arc` would be
    /// compiled for every type.
    Factory(Arc<dyn Any + Send + Sync>, fn(&dyn Any) -> T),
}

impl<T> Clone for Constructor<T> {
    fn clone(&self) -> Self {
        match self {
            Self::Declared(new) => Self::Declared(*new),
            Self::Factory(factory, call) => Self::Factory(Arc::clone(factory), *call),
        }
    }
}

impl<T: Poolable> Constructor<T> {
    pub(crate) fn factory<F: Fn() -> T + Send + Sync + 'static>(factory: F) -> Self {
        Self::Factory(Arc::new(factory), |factory| match factory.downcast_ref::<F>() {
            Some(factory) => factory(),
            None => broken(),
        })
    }

    /// Whether it is the `create` of a type that needs a factory.
    pub(crate) fn is_missing(&self) -> bool {
        T::NEEDS_FACTORY && matches!(self, Self::Declared(None))
    }

    pub(crate) fn call(&self) -> T {
        let mut object = match self {
            Self::Declared(None) => return T::create(),
            Self::Declared(Some(new)) => new(),
            Self::Factory(factory, call) => call(&**factory),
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
    /// Its prototype is a new object.
    pub(crate) fn new(constructor: Constructor<T>) -> Self {
        Self {
            prototype: constructor.call(),
            constructor,
            #[cfg(feature = "serde")]
            untuned: None,
        }
    }

    /// Checks a new blueprint's constructor by running it again, and then adopts `prototype`.
    /// Returns the object from that check, since objects can be costly, or else a field that varies.
    pub(crate) fn try_out(&mut self, prototype: Option<T>) -> Result<T, &'static str> {
        let mut object = self.constructor.call();
        if let Some(field) = self.prototype.varying_field(&object) {
            return Err(field);
        }
        if let Some(prototype) = prototype {
            self.prototype = prototype;
        }
        object.reset(&self.prototype);
        Ok(object)
    }

    /// `blueprint` is one of `T`s.
    pub(crate) fn from_any(blueprint: Box<dyn Any>) -> Self
    where
        T: 'static,
    {
        match blueprint.downcast() {
            Ok(blueprint) => *blueprint,
            // Moved out, so that no drop glue is compiled for the `Result`.
            Err(_other) => broken(),
        }
    }

    /// A copy that knows nothing of levels.
    pub(crate) fn copy(&self) -> Self {
        Self {
            constructor: self.constructor.clone(),
            prototype: self.build(),
            #[cfg(feature = "serde")]
            untuned: None,
        }
    }

    /// Learns from `source` how to undo a level's overrides. It allocates only the first time.
    #[cfg(feature = "serde")]
    pub(crate) fn copy_untuned(&mut self, source: &Self) {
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

/// Checks what can be known of a pool before its constructor runs.
pub(crate) fn check_plan(
    pool: &Arc<str>,
    settings: &Settings,
    shared: bool,
    lacks_factory: bool,
) -> Result<()> {
    Conflict::check(settings, shared, pool)?;
    if lacks_factory { Err(Error::in_pool(ErrorKind::NoFactory, pool)) } else { Ok(()) }
}

/// The error for a field that [`Blueprint::try_out`] returns.
pub(crate) fn varying(pool: &Arc<str>, field: &str) -> Error {
    Error::in_pool(ErrorKind::VaryingField, pool).because(format_args!(
        "the constructor gives each object its own `{field}`, which reset would overwrite with the \
         prototype's; mark the field `#[pool(keep)]` to set it once per object, `#[pool(rebuild)]` \
         to make it anew for each use, or `#[pool(clone)]` to copy the prototype's"
    ))
}
