//! Work that goes through handles.

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use pool_benches::Timer;

use super::Scene;
use super::objects::Seed;
use crate::stores::Keyed;

const OPERATIONS: usize = 100_000;

/// Trails start with eight points, which costs a peer one allocation.
fn seed(number: usize) -> Seed {
    let angle = f32::from(number as u8) / 256.0;
    Seed { angle, life: 1.0 + angle, points: 8 }
}

/// A full store, its handles, and places among those in a random order.
fn populate<S: Keyed>(live: usize) -> (S, Vec<S::Handle>, Vec<u32>) {
    let mut store = S::with_capacity(live);
    let handles = (0..live).map(|number| store.spawn(seed(number))).collect();
    let mut random = Rng::with_seed(1);
    (store, handles, (0..OPERATIONS).map(|_| random.u32(..live as u32)).collect())
}

/// Removes a random one of this many live objects, and spawns another.
#[derive(Clone, Copy)]
pub struct Churn(pub usize);

impl Scene for Churn {
    fn operations(self) -> usize {
        OPERATIONS
    }

    fn turn<S: Keyed>(self) -> impl FnMut(&mut Timer) -> u64 + 'static {
        let (mut store, mut handles, places) = populate::<S>(self.0);
        move |timer| {
            // The other contenders have emptied the caches.
            churn(&mut store, &mut handles, &places);
            timer.time(|| churn(&mut store, &mut handles, &places));
            store.digest()
        }
    }
}

#[inline(never)]
fn churn<S: Keyed>(store: &mut S, handles: &mut [S::Handle], places: &[u32]) {
    for (number, place) in places.iter().enumerate() {
        let handle = &mut handles[*place as usize];
        store.despawn(*handle);
        *handle = store.spawn(seed(number));
    }
}

/// Reads a field of a random one of this many live objects.
#[derive(Clone, Copy)]
pub struct Lookup(pub usize);

impl Scene for Lookup {
    fn operations(self) -> usize {
        OPERATIONS
    }

    fn turn<S: Keyed>(self) -> impl FnMut(&mut Timer) -> u64 + 'static {
        let (store, handles, places) = populate::<S>(self.0);
        let wanted: Vec<_> = places.iter().map(|place| handles[*place as usize]).collect();
        move |timer| {
            black_box(look_up(&store, &wanted));
            timer.time(|| look_up(&store, &wanted))
        }
    }
}

#[inline(never)]
fn look_up<S: Keyed>(store: &S, handles: &[S::Handle]) -> u64 {
    handles.iter().map(|handle| u64::from(store.life(*handle).to_bits())).sum()
}

/// The slowest single spawn while an empty store grows to this many objects.
#[derive(Clone, Copy)]
pub struct WorstTake(pub usize);

impl Scene for WorstTake {
    fn operations(self) -> usize {
        1
    }

    fn turn<S: Keyed>(self) -> impl FnMut(&mut Timer) -> u64 + 'static {
        move |timer| {
            let mut store = S::with_capacity(0);
            let (mut worst, mut before) = (Duration::ZERO, Instant::now());
            for number in 0..self.0 {
                store.spawn(seed(number));
                let after = Instant::now();
                (worst, before) = (worst.max(after - before), after);
            }
            timer.add(worst);
            store.digest()
        }
    }
}
