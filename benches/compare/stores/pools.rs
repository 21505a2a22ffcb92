//! Our pools.

use pool_core::{ColumnPool, Columnar, Handle, Pool};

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

/// A `ColumnPool` with the processor's best instructions, or as if it had only the baseline's.
pub struct Columns<O: Columnar, const BEST: bool = true>(ColumnPool<O>);
pub type OnBaseline<O> = Columns<O, false>;

impl<O: Object + Columnar, const BEST: bool> Store for Columns<O, BEST> {
    const NAME: &'static str = "ColumnPool";

    type Handle = Handle<O>;

    fn with_capacity(capacity: usize) -> Self {
        Self(ColumnPool::builder().size(capacity).build().unwrap())
    }

    #[inline(always)]
    fn spawn(&mut self, seed: Seed) -> Handle<O> {
        self.0.take_with(|object| object.launch(seed)).unwrap()
    }

    fn advance(&mut self, elapsed: f32) {
        if BEST {
            self.0.retain(|_, object| object.step(elapsed));
        } else {
            self.0.retain_on_baseline(|_, object| object.step(elapsed));
        }
    }

    fn digest(&mut self) -> u64 {
        sum(self.0.values().map(|mut object| object.digest()))
    }
}

impl<O: Object + Columnar, const BEST: bool> Keyed for Columns<O, BEST> {
    #[inline(always)]
    fn despawn(&mut self, handle: Handle<O>) {
        self.0.release(handle).unwrap();
    }

    #[inline(always)]
    fn life(&self, handle: Handle<O>) -> f32 {
        self.0.get(handle).unwrap().life()
    }
}
