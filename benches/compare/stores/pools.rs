//! Our pools.

use pool_core::{Handle, Pool};

use super::{Keyed, Store, sum};
use crate::scenes::objects::{Object, Seed};

impl<O: Object> Store for Pool<O> {
    const NAME: &'static str = "Pool";

    type Handle = Handle<O>;

    fn with_capacity(capacity: usize) -> Self {
        Self::builder().size(capacity).build().unwrap()
    }

    #[inline(always)]
    fn spawn(&mut self, seed: Seed) -> Handle<O> {
        self.take_with(|object| object.launch(seed)).unwrap()
    }

    fn advance(&mut self, elapsed: f32) {
        self.retain(|_, object| object.step(elapsed));
    }

    fn digest(&mut self) -> u64 {
        sum(self.values_mut().map(O::digest))
    }
}

impl<O: Object> Keyed for Pool<O> {
    #[inline(always)]
    fn despawn(&mut self, handle: Handle<O>) {
        self.release(handle).unwrap();
    }

    #[inline(always)]
    fn life(&self, handle: Handle<O>) -> f32 {
        self[handle].life()
    }
}
