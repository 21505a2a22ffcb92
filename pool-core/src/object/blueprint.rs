//! Where a pool's objects come from.

use alloc::sync::Arc;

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
        Ok((Self { constructor, prototype }, second))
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
