//! The trait that the derive implements.

#[cfg(feature = "serde")]
use crate::level::{Mistake, data::Node, prototype::Tuner};
use crate::registry::declared_id;
use crate::registry::kind::{Kind, require_rows};
use crate::{AnyHandle, AnyPool, Handle, Holds, Pool, PoolId, RegistryOf, Settings};

/// A type that can live in a pool. Derive it, or write `NAME`, `create` and `reset` by hand.
///
/// A wrong implementation can hand out a dirty object, but never causes undefined behaviour.
///
/// ```
/// use pool_core::{Poolable, Registry};
///
/// struct Line(String);
///
/// impl Poolable for Line {
///     const NAME: &'static str = "Line";
///
///     fn create() -> Self {
///         Self(String::with_capacity(80))
///     }
///
///     fn reset(&mut self, prototype: &Self) {
///         self.0.clone_from(&prototype.0);
///     }
/// }
///
/// let mut pools = Registry::new();
/// let line = Line::take(&mut pools)?;
/// assert!(pools[line].0.capacity() >= 80);
/// Line::release(&mut pools, line)?;
/// # Ok::<(), pool_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot live in a pool",
    note = "add `#[derive(Poolable)]` to `{Self}`"
)]
pub trait Poolable: Sized {
    /// The name of the type's own pool.
    const NAME: &'static str;

    /// The settings of the type's own pool, which builders and levels start from.
    const SETTINGS: Settings = Settings::DEFAULT;

    /// The id of the type's own pool, in any registry. A `columns` or `shared` type hides it behind
    /// a `POOL` of its own, for that kind of pool.
    const POOL: PoolId<Self, Pool<Self>> = declared_id(0);

    /// Builds a new object.
    fn create() -> Self;

    /// Makes this object equal to `prototype`, dropping what it holds and keeping its buffers.
    fn reset(&mut self, prototype: &Self);

    /// Takes an object from the type's own pool, which is made on first use.
    ///
    /// It does not build for a `shared` type, whose pool has no handles:
    ///
    /// ```compile_fail,E0080
    /// # use pool_core::{Poolable, Registry};
    /// #[derive(Poolable)]
    /// #[pool(shared)]
    /// struct Path { steps: Vec<u32> }
    ///
    /// Path::take(&mut Registry::new()); // Write `Path::shared().take()`.
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`SlotPool::take`](crate::SlotPool::take).
    #[inline(always)]
    #[cfg_attr(feature = "leaks", track_caller)]
    fn take<M: Holds<Self>>(pools: &mut RegistryOf<M>) -> crate::Result<Handle<Self>>
    where
        Self: 'static,
    {
        Self::take_with(pools, |_| {})
    }

    /// [`take`](Self::take)s an object and lets `init` set it up.
    ///
    /// # Errors
    ///
    /// As for [`SlotPool::take`](crate::SlotPool::take).
    #[inline(always)]
    #[cfg_attr(feature = "leaks", track_caller)]
    fn take_with<M: Holds<Self>>(
        pools: &mut RegistryOf<M>,
        init: impl FnOnce(&mut Self),
    ) -> crate::Result<Handle<Self>>
    where
        Self: 'static,
    {
        const { require_rows::<Self>() };
        pools.take_with(Self::POOL, init)
    }

    /// Releases an object to whichever of the registry's pools it came from.
    ///
    /// # Errors
    ///
    /// If the handle is dead or from no pool of this registry.
    #[inline(always)]
    fn release<M: Holds<Self>>(pools: &mut RegistryOf<M>, handle: Handle<Self>) -> crate::Result<()>
    where
        Self: 'static,
    {
        pools.release(handle)
    }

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

    /// The kind of pool that the type's name means.
    #[doc(hidden)]
    const KIND: Kind = Kind::Rows;

    /// Runs `retain` if `pool` is a column pool of this type.
    #[doc(hidden)]
    #[inline(always)]
    fn retain_in_columns(
        _pool: &mut dyn AnyPool,
        _keep: impl FnMut(Handle<Self>, &mut Self) -> bool,
    ) where
        Self: 'static,
    {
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

    /// `OWNS`, or there is a `Poolable` in a box.
    #[doc(hidden)]
    const MAY_OWN: bool = Self::OWNS;

    /// The fields marked `keep`, `rebuild` or `reset`, which reset does not copy from the prototype.
    #[doc(hidden)]
    const UNCOPIED_FIELDS: &'static [&'static str] = &[];

    /// The type's own pool, and then those of `named(..)`. A pool's place here is its *ordinal*.
    #[doc(hidden)]
    const POOLS: &'static [Declared] = &[Declared { name: Self::NAME, settings: Self::SETTINGS }];

    /// The constructor of a declared pool, if that is not the type's.
    #[doc(hidden)]
    #[inline(always)]
    fn pool_constructor(_ordinal: usize) -> Option<fn() -> Self> {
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

    /// What serde calls each field, by position.
    #[cfg(feature = "serde")]
    #[doc(hidden)]
    const SERDE_NAMES: &'static [&'static str] = &[];

    /// How levels override the prototype, if the derive could see serde's traits.
    #[cfg(feature = "serde")]
    #[doc(hidden)]
    fn tuner() -> Option<Tuner> {
        None
    }

    /// Copies as much of one field as `overrides` names.
    #[cfg(feature = "serde")]
    #[doc(hidden)]
    fn override_field(
        &mut self,
        _donor: &Self,
        _position: usize,
        _overrides: &Node,
    ) -> Result<(), Mistake> {
        Err(crate::level::prototype::uncopied())
    }

    /// Swaps the fields that a save lacks and a load must not lose.
    #[doc(hidden)]
    fn swap_unsaved(&mut self, _other: &mut Self) {}

    /// Resets those fields alone.
    #[doc(hidden)]
    fn reset_unsaved(&mut self, _prototype: &Self) {}

    /// Copies the `follow` fields.
    #[doc(hidden)]
    fn follow_prototype(&mut self, _prototype: &Self) {}

    /// Lists the handles in `owns` fields.
    #[doc(hidden)]
    fn visit_owned(&self, _visit: &mut dyn FnMut(AnyHandle)) {}
}

/// A pool that a type's attributes declare.
#[derive(Debug)]
pub struct Declared {
    /// Its name.
    pub name: &'static str,
    /// Its settings.
    pub settings: Settings,
}
