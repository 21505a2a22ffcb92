//! One builder for every kind of pool.

use alloc::sync::Arc;
use core::fmt;
use core::marker::PhantomData;

use crate::object::{Constructor, Declared};
use crate::settings::Overrides;
use crate::{Order, Policy, Poolable, Settings};

/// Builds a pool `P` of `T`s. Whatever is not set comes from `T`'s attributes.
///
/// ```
/// # use pool_core::{Policy, Pool, Poolable};
/// # #[derive(Poolable)] struct Bullet { speed: f32 }
/// let mut tracers = Pool::<Bullet>::builder()
///     .name("tracer")
///     .size(32)
///     .policy(Policy::Recycle)
///     .prototype(Bullet { speed: 900.0 })
///     .build()?;
/// let shot = tracers.take()?;
/// assert_eq!(tracers[shot].speed, 900.0);
/// # Ok::<(), pool_core::Error>(())
/// ```
#[must_use = "call `build` to get the pool"]
pub struct Builder<T, P> {
    pub(crate) name: Arc<str>,
    pub(crate) constructor: Constructor<T>,
    pub(crate) prototype: Option<T>,
    pub(crate) lazy: bool,
    base: Settings,
    overrides: Overrides,
    pool: PhantomData<fn() -> P>,
}

impl<T: Poolable, P> Builder<T, P> {
    pub(crate) fn new() -> Self {
        Self::for_ordinal(0)
    }

    /// One of the pools that `T` declares, counted as in `Poolable::POOLS`.
    pub(crate) fn for_ordinal(ordinal: usize) -> Self {
        let Declared { name, settings } = T::POOLS[ordinal];
        Self::of(name.into(), settings, Constructor::Declared(T::pool_constructor(ordinal)))
    }

    pub(crate) fn of(name: Arc<str>, base: Settings, constructor: Constructor<T>) -> Self {
        Self {
            name,
            constructor,
            prototype: None,
            lazy: false,
            base,
            overrides: Overrides::NONE,
            pool: PhantomData,
        }
    }

    pub(crate) fn settings(&self) -> Settings {
        self.overrides.over(self.base)
    }

    /// Names the pool, for registries, levels and errors.
    pub fn name(mut self, name: &str) -> Self {
        self.name = name.into();
        self
    }

    /// Sets how many objects are built up front.
    pub fn size(mut self, size: usize) -> Self {
        self.overrides.size = Some(size);
        self
    }

    /// Sets what a take does when every object is live.
    pub fn policy(mut self, policy: Policy) -> Self {
        self.overrides.policy = Some(policy);
        self
    }

    /// Caps a `grow` pool. `None` lifts the type's cap.
    pub fn max(mut self, max: impl Into<Option<usize>>) -> Self {
        self.overrides.max = Some(max.into());
        self
    }

    /// Drops released objects while this many are idle. `None` lifts the type's limit.
    pub fn max_idle(mut self, max_idle: impl Into<Option<usize>>) -> Self {
        self.overrides.max_idle = Some(max_idle.into());
        self
    }

    /// Sets which idle object a take gets.
    pub fn order(mut self, order: Order) -> Self {
        self.overrides.order = Some(order);
        self
    }

    /// Switches `on_take` and `on_release` on or off.
    pub fn hooks(mut self, hooks: bool) -> Self {
        self.overrides.hooks = Some(hooks);
        self
    }

    /// Sets whether the pool survives `end_level`.
    pub fn persistent(mut self, persistent: bool) -> Self {
        self.overrides.persistent = Some(persistent);
        self
    }

    /// Sets the value that every taken object equals.
    pub fn prototype(mut self, prototype: T) -> Self {
        self.prototype = Some(prototype);
        self
    }

    /// Builds objects with `factory`, which can capture a device or any other run-time context.
    pub fn factory(mut self, factory: impl Fn() -> T + Send + Sync + 'static) -> Self {
        self.constructor = Constructor::factory(factory);
        self
    }

    /// Leaves the objects unbuilt, so that `prewarm` can spread the work over frames.
    pub fn lazy(mut self) -> Self {
        self.lazy = true;
        self
    }
}

impl<T: Poolable, P> fmt::Debug for Builder<T, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("name", &self.name)
            .field("settings", &self.settings())
            .finish_non_exhaustive()
    }
}
