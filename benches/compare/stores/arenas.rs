//! slab, slotmap and thunderdome, whose calls have the same names.

use slotmap::DefaultKey;

use super::{Keyed, Store, sum};
use crate::scenes::objects::{Object, Seed};

pub type SlotMap<O> = slotmap::SlotMap<DefaultKey, O>;
pub type DenseSlotMap<O> = slotmap::DenseSlotMap<DefaultKey, O>;

macro_rules! arena {
    ($name:literal, $arena:ty, $handle:ty) => {
        impl<O: Object> Store for $arena {
            const NAME: &'static str = $name;

            type Handle = $handle;

            fn with_capacity(capacity: usize) -> Self {
                <$arena>::with_capacity(capacity)
            }

            #[inline(always)]
            fn spawn(&mut self, seed: Seed) -> $handle {
                self.insert(O::new(seed))
            }

            fn advance(&mut self, elapsed: f32) {
                self.retain(|_, object| object.step(elapsed));
            }

            fn digest(&mut self) -> u64 {
                sum(self.iter_mut().map(|(_, object)| object.digest()))
            }
        }

        impl<O: Object> Keyed for $arena {
            #[inline(always)]
            fn despawn(&mut self, handle: $handle) {
                self.remove(handle);
            }

            #[inline(always)]
            fn life(&self, handle: $handle) -> f32 {
                self[handle].life()
            }
        }
    };
}

arena!("slab", slab::Slab<O>, usize);
arena!("SlotMap", SlotMap<O>, DefaultKey);
arena!("DenseSlotMap", DenseSlotMap<O>, DefaultKey);
arena!("thunderdome", thunderdome::Arena<O>, thunderdome::Index);
