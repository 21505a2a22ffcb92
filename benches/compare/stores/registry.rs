//! A pool that is reached through a registry on every call.

use std::marker::PhantomData;

use pool_core::{Handle, Pool, Registry};

use super::{Keyed, Store};
use crate::scenes::objects::{Object, Seed, Spark};

/// The pool of `O`s, made last of `POOLS`. A take finds it by type, and a release by handle.
pub struct InRegistry<O, const POOLS: usize>(Registry, PhantomData<O>);

impl<O: Object, const POOLS: usize> Store for InRegistry<O, POOLS> {
    const NAME: &'static str = "Registry";

    type Handle = Handle<O>;

    fn with_capacity(capacity: usize) -> Self {
        let mut pools = Registry::new();
        for number in 1..POOLS {
            let other = Pool::<Spark<2>>::builder().name(&format!("pool {number}"));
            pools.register(other.build().unwrap()).unwrap();
        }
        pools.pool::<O>().prepare(capacity).unwrap();
        Self(pools, PhantomData)
    }

    #[inline(always)]
    fn spawn(&mut self, seed: Seed) -> Handle<O> {
        O::take_with(&mut self.0, |object| object.launch(seed)).unwrap()
    }

    fn advance(&mut self, elapsed: f32) {
        self.0.pool::<O>().advance(elapsed);
    }

    fn digest(&mut self) -> u64 {
        self.0.pool::<O>().digest()
    }
}

impl<O: Object, const POOLS: usize> Keyed for InRegistry<O, POOLS> {
    #[inline(always)]
    fn despawn(&mut self, handle: Handle<O>) {
        self.0.release(handle).unwrap();
    }

    #[inline(always)]
    fn life(&self, handle: Handle<O>) -> f32 {
        self.0[handle].life()
    }
}
