//! From a builder to a pool with its objects.

use super::storage::Stock;
use super::{SlotPool, Storage};
use crate::handle::key::Key;
use crate::object::Blueprint;
use crate::settings::Conflict;
use crate::slots::identity::Identity;
use crate::slots::{Core, Slots};
use crate::{Builder, Poolable, Result};

impl<T: Poolable, S: Storage<T>> Builder<T, SlotPool<T, S>> {
    /// Makes the pool and, unless it is [`lazy`](Self::lazy), its objects.
    ///
    /// # Errors
    ///
    /// If the settings conflict or pass a limit, a `factory` type has none, the constructor varies
    /// a field that reset would overwrite, or memory runs out.
    pub fn build(self) -> Result<SlotPool<T, S>> {
        let (pool, outcome) = self.attempt(None);
        outcome.map(|()| pool)
    }

    /// Makes the pool come what may. What failed here fails again in the first take.
    pub(crate) fn assemble(self, identity: Option<Identity>) -> SlotPool<T, S> {
        self.attempt(identity).0
    }

    fn attempt(self, identity: Option<Identity>) -> (SlotPool<T, S>, Result<()>) {
        let slots = Slots::new(self.name.clone(), self.settings());
        let mut pool = SlotPool { core: Core { slots, objects: Stock::EMPTY } };
        pool.erased_mut().reassign(identity);
        let outcome = pool.stock(self);
        (pool, outcome)
    }
}

impl<T: Poolable, S: Storage<T>> SlotPool<T, S> {
    fn stock(&mut self, builder: Builder<T, Self>) -> Result<()> {
        let Core { slots, objects } = &mut self.core;
        let made = match Conflict::check(&slots.settings, false, &slots.name) {
            Ok(()) => Blueprint::new(&slots.name, builder.constructor, builder.prototype),
            Err(conflict) => Err(conflict),
        };
        let spare = match made {
            Ok((blueprint, spare)) => {
                objects.blueprint = Some(blueprint);
                spare
            }
            Err(fault) => return Err(slots.fault.insert(fault).clone()),
        };
        let size = slots.settings.size;
        if builder.lazy || size == 0 {
            return Ok(());
        }
        self.erased_mut().reserve_for(size)?;
        let key = self.erased_mut().vacancy()?;
        self.core.objects.storage.put(key.index(), Key::END, spare);
        let core = self.erased_mut();
        core.occupy(key);
        core.count_created();
        core.prewarm(usize::MAX)?;
        Ok(())
    }
}
