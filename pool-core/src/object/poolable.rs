//! The trait that the derive implements.

use crate::{AnyHandle, Settings};

/// A type that can live in a pool. Derive it, or write `NAME`, `create` and `reset` by hand.
///
/// A wrong implementation can hand out a dirty object, but never causes undefined behaviour.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot live in a pool",
    note = "add `#[derive(Poolable)]` to `{Self}`"
)]
pub trait Poolable: Sized {
    /// The name of the type's own pool.
    const NAME: &'static str;

    /// The settings of the type's own pool, which builders and levels start from.
    const SETTINGS: Settings = Settings::DEFAULT;

    /// Builds a new object.
    fn create() -> Self;

    /// Makes this object equal to `prototype`, dropping what it holds and keeping its buffers.
    fn reset(&mut self, prototype: &Self);

    /// Runs each time the object becomes live, before the caller sees it.
    #[inline(always)]
    fn on_take(&mut self) {}

    /// Runs each time the object stops being live, however that happens, before it is reset.
    #[inline(always)]
    fn on_release(&mut self) {}

    /// Roughly how many bytes the object's buffers hold, for reports.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// Makes this object equal to `source` for a snapshot, keeping its buffers. Unlike `reset`, it
    /// covers fields marked `keep`, `rebuild` and `reset`; a `keep` field that cannot be copied
    /// stays as it is.
    ///
    /// # Errors
    ///
    /// Says what cannot be copied. Unless it is overridden, that is the whole type.
    fn copy_from(&mut self, source: &Self) -> Result<(), &'static str> {
        let _ = source;
        Err("its hand-written `Poolable` has no `copy_from`")
    }

    /// `create` cannot work, so pools need a factory.
    #[doc(hidden)]
    const NEEDS_FACTORY: bool = false;

    /// There is no drop glue, and `reset` only copies every field. Nobody can tell when such a
    /// reset runs, so it waits for the next take, where the caller's writes make most of it dead.
    #[doc(hidden)]
    const PLAIN: bool = false;

    /// `visit_owned` may find something.
    #[doc(hidden)]
    const OWNS: bool = false;

    /// The pools declared by `named(..)`, counted from 1.
    #[doc(hidden)]
    fn named_pool(_ordinal: usize) -> Option<Declared<Self>> {
        None
    }

    /// Sets the `default = ..` fields of an object that `create` did not build.
    #[doc(hidden)]
    fn apply_defaults(&mut self) {}

    /// A field that reset copies and that differs between two new objects.
    #[doc(hidden)]
    fn varying_field(&self, _other: &Self) -> Option<&'static str> {
        None
    }

    /// Copies the `follow` fields.
    #[doc(hidden)]
    fn follow_prototype(&mut self, _prototype: &Self) {}

    /// Lists the handles in `owns` fields.
    #[doc(hidden)]
    fn visit_owned(&self, _visit: &mut dyn FnMut(AnyHandle)) {}
}

/// A pool that a type's attributes declare.
#[derive(Debug)]
pub struct Declared<T> {
    /// Its name.
    pub name: &'static str,
    /// Its settings.
    pub settings: Settings,
    /// Its constructor, if that is not the type's.
    pub new: Option<fn() -> T>,
}
