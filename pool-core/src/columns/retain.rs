//! Updating every object, and then releasing those that are done.

use super::kernel::{visit_with_baseline, visit_with_best};
use super::lanes::LANES;
use super::{ColumnPool, Columnar, Columns};
use crate::slots::Core;
use crate::slots::bits::pop_lowest;
use crate::{Handle, Storage};

impl<T: Columnar> ColumnPool<T> {
    /// Calls `keep` on each live object, in slot order, and then releases those for which it
    /// returned `false`. If it panics, none is released.
    ///
    /// A closure of arithmetic, comparisons and `if`s is vectorised, with AVX2 where the processor
    /// has it. Any other closure works too, one object at a time. The results are the same.
    #[inline]
    pub fn retain(&mut self, keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        let Core { slots, objects } = &mut self.core;
        let Columns { blocks, rejected } = &mut objects.storage;
        visit_with_best(blocks, &slots.live.words, rejected, keep);
        self.release_rejected();
    }

    /// `retain` as a processor without AVX2 runs it, for tests and benchmarks.
    #[doc(hidden)]
    pub fn retain_on_baseline(&mut self, keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        let Core { slots, objects } = &mut self.core;
        let Columns { blocks, rejected } = &mut objects.storage;
        visit_with_baseline(blocks, &slots.live.words, rejected, keep);
        self.release_rejected();
    }

    /// Releases have branches and calls, so they are kept out of the vectorised loop.
    fn release_rejected(&mut self) {
        for block in 0..self.core.objects.storage.rejected.len() {
            let mut rejected = self.core.objects.storage.rejected[block];
            while rejected != 0 {
                let index = block * LANES + pop_lowest(&mut rejected);
                if let Some(key) = self.core.objects.storage.key(index) {
                    self.release_live(key);
                }
            }
        }
    }
}
