//! What levels ask of a pool, without knowing its type or kind.

use alloc::boxed::Box;
use alloc::sync::Arc;

#[cfg(feature = "serde")]
use crate::level::{Mistake, prototype::Tuner};
use crate::object::{AnyBlueprint, Blueprint};
use crate::registry::any_pool::{View, ViewMut};
use crate::registry::catalog::Registration;
use crate::slots::Slots;
use crate::{AnyPool, Level, LevelPool, Poolable, Result, Settings, SlotPool, Storage};

/// The part of [`AnyPool`] that needs the objects' type.
pub trait Tunable {
    /// Shows the blueprint, or returns the reason that the pool has none.
    #[doc(hidden)]
    fn show_blueprint(&self, look: &mut dyn FnMut(&dyn AnyBlueprint)) -> Result<()>;

    /// Replaces the blueprint with one of the same type, as `edit_prototype` would.
    #[doc(hidden)]
    fn set_blueprint(&mut self, blueprint: Box<dyn AnyBlueprint>);
}

impl<T: Poolable + 'static, S: Storage<T>> Tunable for SlotPool<T, S> {
    fn show_blueprint(&self, look: &mut dyn FnMut(&dyn AnyBlueprint)) -> Result<()> {
        if let Some(blueprint) = &self.core.objects.blueprint {
            look(blueprint);
        }
        self.core.slots.soundness()
    }

    fn set_blueprint(&mut self, blueprint: Box<dyn AnyBlueprint>) {
        // Dropped last, as that runs user code.
        let _old = self.core.objects.blueprint.replace(Blueprint::from_any(blueprint));
        self.erased_mut().refresh_or_discard();
    }
}

impl dyn AnyPool {
    /// The settings without a level's.
    pub(super) fn own_settings(&self) -> Settings {
        match self.view() {
            View::Slots(core) => core.slots.own_settings,
            View::Shared(pool) => pool.own_settings(),
        }
    }

    pub(super) fn configure(&mut self, settings: Settings) -> Result<()> {
        match self.view_mut() {
            ViewMut::Slots(core) => core.configure(settings),
            ViewMut::Shared(pool) => pool.configure(settings),
        }
    }

    /// Tells a pool that other registries can reach that this one answers for its level.
    pub(super) fn claim(&mut self) {
        if let ViewMut::Shared(pool) = self.view_mut() {
            pool.claim();
        }
    }

    /// Turns a declared pool with no objects into another pool of its type and kind.
    pub(super) fn become_variant(
        &mut self,
        name: &Arc<str>,
        settings: Settings,
        blueprint: Box<dyn AnyBlueprint>,
    ) -> Result<()> {
        match self.view_mut() {
            ViewMut::Slots(core) => core.slots = Slots::new(Arc::clone(name), settings),
            ViewMut::Shared(pool) => return pool.become_variant(name, settings, blueprint),
        }
        self.set_blueprint(blueprint);
        Ok(())
    }

    /// Whether it can never hold an object, as for want of a factory.
    pub(super) fn has_fault(&self) -> bool {
        self.show_blueprint(&mut |_| {}).is_err()
    }

    pub(super) fn fork_blueprint(&self) -> Result<Box<dyn AnyBlueprint>> {
        self.with_blueprint(|blueprint| blueprint.fork())
    }

    fn with_blueprint<R>(&self, read: impl Fn(&dyn AnyBlueprint) -> R) -> Result<R> {
        let mut result = None;
        self.show_blueprint(&mut |blueprint| result = Some(read(blueprint)))?;
        Ok(result.expect("a pool without a fault has a blueprint"))
    }
}

/// The ways to override prototypes that the derive could not find by itself.
pub(super) struct Tuners {
    #[cfg(feature = "serde")]
    by_type: alloc::collections::BTreeMap<core::any::TypeId, Tuner>,
}

impl Tuners {
    pub(super) const fn new() -> Self {
        Self {
            #[cfg(feature = "serde")]
            by_type: alloc::collections::BTreeMap::new(),
        }
    }

    /// The pool's blueprint with the table's overrides in place of any that it has, if that differs.
    /// Beneath them go those of `base`, a blueprint of the same type.
    pub(super) fn retune(
        &self,
        pool: &dyn AnyPool,
        base: Option<&dyn AnyBlueprint>,
        registration: Registration,
        table: Option<&LevelPool>,
        level: &Level,
    ) -> Result<Option<Box<dyn AnyBlueprint>>> {
        pool.with_blueprint(|blueprint| {
            self.tune(blueprint, base, pool, registration, table, level)
        })?
    }

    /// As `retune`, for a blueprint of the same type as `model`'s.
    #[cfg(feature = "serde")]
    pub(super) fn tune(
        &self,
        blueprint: &dyn AnyBlueprint,
        base: Option<&dyn AnyBlueprint>,
        model: &dyn AnyPool,
        registration: Registration,
        table: Option<&LevelPool>,
        level: &Level,
    ) -> Result<Option<Box<dyn AnyBlueprint>>> {
        let fail = |mistake: Mistake| {
            let name = table.map_or_else(|| model.name().into(), |table| Arc::clone(&table.name));
            let line = table.and_then(|table| table.line_of("prototype"));
            mistake.at(line).into_error(level.file.as_ref(), Some(&name))
        };
        let overrides = table.and_then(|table| table.prototype.as_ref()).map(Result::as_ref);
        let overrides = overrides.transpose().map_err(|mistake| fail(mistake.clone()))?;
        let overrides =
            overrides.filter(|fields| fields.as_table().is_some_and(|all| !all.is_empty()));
        let description = (registration.describe)();
        let tuner =
            blueprint.tuner().or_else(|| base?.tuner()).or(overrides.and(description.tuner));
        match (
            tuner.or_else(|| overrides.and(self.by_type.get(&model.object_type()).copied())),
            overrides,
        ) {
            (Some(tuner), _) => tuner(blueprint, base, overrides).map(Some).map_err(fail),
            (None, None) => Ok(None),
            (None, Some(_)) => Err(fail(Mistake::new(format_args!(
                "a level can set the fields of `{0}` only if it derives `Poolable`, `Serialize` and \
                 `Deserialize`; if it is generic, also call `pools.allow_overrides::<{0}>()`",
                description.type_name
            )))),
        }
    }

    /// Without serde, no level has overrides.
    #[cfg(not(feature = "serde"))]
    pub(super) fn tune(
        &self,
        _: &dyn AnyBlueprint,
        _: Option<&dyn AnyBlueprint>,
        _: &dyn AnyPool,
        _: Registration,
        _: Option<&LevelPool>,
        _: &Level,
    ) -> Result<Option<Box<dyn AnyBlueprint>>> {
        Ok(None)
    }
}

#[cfg(feature = "serde")]
impl<M: crate::Threading> crate::RegistryOf<M> {
    /// Lets levels override the prototypes of a generic type, such as `Ring<u8>`. Other types that
    /// derive `Poolable` and serde's traits need no such call.
    pub fn allow_overrides<T>(&mut self)
    where
        T: Poolable + serde::Serialize + serde::de::DeserializeOwned + 'static,
    {
        let tuner = crate::level::prototype::tune::<T>;
        self.levels.tuners.by_type.insert(core::any::TypeId::of::<T>(), tuner);
    }
}
