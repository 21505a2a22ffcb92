//! What a careful programmer writes by hand when nothing needs a handle.

use super::{Store, sum};
use crate::scenes::objects::{Cargo, Object, Seed};

/// The live objects, and behind them the dead ones with their buffers.
pub struct BareVec<O> {
    objects: Vec<O>,
    live: usize,
}

impl<O: Object> Store for BareVec<O> {
    const NAME: &'static str = "bare Vec";

    type Handle = ();

    fn with_capacity(capacity: usize) -> Self {
        Self { objects: Vec::with_capacity(capacity), live: 0 }
    }

    #[inline(always)]
    fn spawn(&mut self, seed: Seed) {
        match self.objects.get_mut(self.live) {
            Some(object) => {
                object.parts().1.clear();
                object.launch(seed);
            }
            None => self.objects.push(O::new(seed)),
        }
        self.live += 1;
    }

    fn advance(&mut self, elapsed: f32) {
        let mut unvisited = &mut self.objects[..self.live];
        while let Some((object, rest)) = unvisited.split_first_mut() {
            if object.step(elapsed) {
                unvisited = &mut unvisited[1..];
            } else {
                let last = rest.len();
                unvisited.swap(0, last);
                unvisited = &mut unvisited[..last];
                self.live -= 1;
            }
        }
    }

    fn digest(&mut self) -> u64 {
        sum(self.objects[..self.live].iter_mut().map(O::digest))
    }
}
