//! From a builder to a pool with its objects.

use super::storage::Stock;
use super::{SlotPool, Storage};
use crate::handle::key::Key;
use crate::object::{Blueprint, Constructor, Declared, check_plan, varying};
use crate::registry::kind::Start;
use crate::slots::{Core, Objects, Slots};
use crate::{Builder, Poolable, Result};

impl<T: Poolable, S: Storage<T>> Builder<T, SlotPool<T, S>> {
    /// Makes the pool and, unless it is [`lazy`](Self::lazy), its objects.
    ///
    /// # Errors
    ///
    /// If the settings conflict or pass a limit, a `factory` type has none, the constructor varies
    /// a field that reset would overwrite, or memory runs out.
    pub fn build(self) -> Result<SlotPool<T, S>> {
        let (pool, outcome) = self.attempt();
        outcome.map(|()| pool)
    }

    /// Makes the pool come what may. What failed here fails again in the first take.
    pub(crate) fn attempt(self) -> (SlotPool<T, S>, Result<()>) {
        let slots = Slots::new(self.name.clone(), self.settings());
        let mut pool = SlotPool { core: Core { slots, objects: Stock::EMPTY } };
        let start = if self.lazy { Start::Empty } else { Start::Use(None) };
        let outcome = pool.stock(self.constructor, self.prototype, start);
        (pool, outcome)
    }
}

// Every derived type compiles these, so they do only what needs the type.
impl<T: Poolable, S: Storage<T>> SlotPool<T, S> {
    /// Makes a declared pool for a registry. What failed here fails again in the first take.
    pub(crate) fn start(ordinal: usize, start: Start) -> Self
    where
        T: 'static,
    {
        let slots = Slots::declared(T::POOLS, ordinal);
        let mut pool = Self { core: Core { slots, objects: Stock::EMPTY } };
        pool.expose();
        let _ = pool.stock(Constructor::Declared(T::pool_constructor(ordinal)), None, start);
        pool
    }

    fn stock(
        &mut self,
        constructor: Constructor<T>,
        prototype: Option<T>,
        start: Start,
    ) -> Result<()> {
        if self.erased_mut().begin(start, constructor.is_missing()) {
            let mut blueprint = Blueprint::new(constructor);
            match blueprint.try_out(prototype) {
                Ok(spare) => {
                    self.core.objects.blueprint = Some(blueprint);
                    if let Some(key) = self.erased_mut().first_vacancy(start) {
                        self.core.objects.storage.put(key.index(), Key::END, spare);
                        self.erased_mut().occupy_built(key);
                    }
                }
                Err(field) => self.core.slots.refuse_varying(field),
            }
        }
        self.erased_mut().finish(start)
    }
}

impl Slots {
    fn declared(pools: &[Declared], ordinal: usize) -> Self {
        let Declared { name, settings } = pools[ordinal];
        Self::new(name.into(), settings)
    }

    fn refuse_varying(&mut self, field: &str) {
        self.fault = Some(varying(&self.name, field));
    }
}

impl Core<dyn Objects + '_> {
    /// Gives a new pool its identity, and returns whether its constructor may run.
    fn begin(&mut self, start: Start, lacks_factory: bool) -> bool {
        self.reassign(if let Start::Use(identity) = start { identity } else { None });
        let slots = &mut self.slots;
        slots.fault = check_plan(&slots.name, &slots.settings, false, lacks_factory).err();
        slots.fault.is_none()
    }

    /// The slot for the first object, if one is wanted. `finish` meets any error again.
    fn first_vacancy(&mut self, start: Start) -> Option<Key> {
        let size = self.slots.settings.size;
        if start.is_lazy() || size == 0 {
            return None;
        }
        self.reserve_for(size).and_then(|()| self.vacancy()).ok()
    }

    /// Builds the other objects.
    fn finish(&mut self, start: Start) -> Result<()> {
        self.slots.soundness()?;
        if start.is_lazy() { Ok(()) } else { self.prewarm(usize::MAX).map(drop) }
    }
}
