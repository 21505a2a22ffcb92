//! A game's frame: spawn some objects, update all, and remove those whose time is up.

use std::hint::black_box;

use fastrand::Rng;
use pool_benches::{Race, Timer};

use super::Scene;
use super::objects::{FRAME, Object, Seed};
use crate::stores::{BareVec, Keyed, Store};

/// About how many updates one turn does.
const UPDATES: usize = if cfg!(debug_assertions) { 50_000 } else { 500_000 };

#[derive(Clone, Copy)]
pub struct Frame {
    live: usize,
    /// How many objects were once live together.
    spike: usize,
    /// The mean life of an object, in frames. Each lives half to one and a half times that.
    life: usize,
}

impl Frame {
    pub fn new(live: usize) -> Self {
        Self { live, spike: live, life: 30 }
    }

    /// Scatters the live objects at random, so that they fill this share of the slots.
    pub fn occupancy(self, percent: usize) -> Self {
        Self { spike: self.live * 100 / percent, ..self }
    }

    pub fn life(self, life: usize) -> Self {
        Self { life, ..self }
    }

    fn frames(self) -> usize {
        UPDATES.div_ceil(self.live).max(2)
    }

    fn seed(self, random: &mut Rng) -> Seed {
        let angle = random.f32();
        Seed { angle, life: (0.5 + angle) * (self.life as f32 * FRAME), points: 0 }
    }

    #[inline(never)]
    fn play(self, store: &mut impl Store, random: &mut Rng, frames: usize) {
        let births = (self.live + self.life / 2) / self.life;
        for _ in 0..frames {
            store.spawn_many((0..births).map(|_| self.seed(random)));
            store.advance(black_box(FRAME));
        }
    }

    pub fn turn_of<S: Store>(self) -> impl FnMut(&mut Timer) -> u64 {
        let mut random = Rng::with_seed(1);
        let mut store = S::with_capacity(self.spike);
        store.spawn_many((0..self.spike).map(|_| {
            let seed = self.seed(&mut random);
            let survives = random.usize(..self.spike) < self.live;
            Seed { life: if survives { seed.life * random.f32() } else { 0.0 }, ..seed }
        }));
        store.advance(FRAME);
        self.play(&mut store, &mut random, 2 * self.life);
        move |timer| {
            // The other contenders have emptied the caches.
            self.play(&mut store, &mut random, self.frames() / 2);
            timer.time(|| self.play(&mut store, &mut random, self.frames()));
            store.digest()
        }
    }
}

impl Scene for Frame {
    fn operations(self) -> usize {
        self.frames() * self.live
    }

    fn turn<S: Keyed>(self) -> impl FnMut(&mut Timer) -> u64 + 'static {
        self.turn_of::<S>()
    }

    fn enter_limit<O: Object>(self, race: &mut Race<'_>) {
        race.reference(BareVec::<O>::NAME, self.turn_of::<BareVec<O>>());
    }
}
