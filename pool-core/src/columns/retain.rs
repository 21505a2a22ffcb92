//! Updating every object, and then releasing those that are done.

use super::kernel::{visit_with_baseline, visit_with_best};
use super::lanes::LANES;
use super::{ColumnPool, Columnar, Columns};
use crate::slots::Core;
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
        let Columns { blocks, keys, rejected } = &mut objects.storage;
        visit_with_best(blocks, keys.as_chunks().0, &slots.live.words, rejected, keep);
        self.release_rejected();
    }

    /// `retain` as a processor without AVX2 runs it, for tests and benchmarks.
    #[doc(hidden)]
    pub fn retain_on_baseline(&mut self, keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        let Core { slots, objects } = &mut self.core;
        let Columns { blocks, keys, rejected } = &mut objects.storage;
        visit_with_baseline(blocks, keys.as_chunks().0, &slots.live.words, rejected, keep);
        self.release_rejected();
    }

    /// Releases have branches and calls, so they are kept out of the vectorised loop. Their keys
    /// are fetched in batches, so that those cache misses overlap.
    fn release_rejected(&mut self) {
        let (mut batch, mut keys) = ([0; BATCH + LANES], [None; BATCH + LANES]);
        let mut block = 0;
        while block < self.core.objects.storage.rejected.len() {
            let mut count = 0;
            while count < BATCH
                && let Some(&word) = self.core.objects.storage.rejected.get(block)
            {
                count += list(word, block * LANES, &mut batch[count..count + LANES]);
                block += 1;
            }
            for (key, index) in keys.iter_mut().zip(&batch[..count]) {
                *key = self.core.objects.storage.key(*index as usize);
            }
            keys[..count].iter().flatten().for_each(|key| self.release_live(*key));
        }
    }
}

/// How many releases are enough for a batch. The block that completes it may add 63 more.
const BATCH: usize = 32;

/// Lists the slots in `word`, and returns how many there are. It writes four at a time, so that
/// most words take one turn.
#[inline(always)]
fn list(mut word: u64, first: usize, slots: &mut [u32]) -> usize {
    let mut count = 0;
    for four in slots.as_chunks_mut::<4>().0 {
        for slot in four {
            *slot = first as u32 + word.trailing_zeros();
            count += usize::from(word != 0);
            word &= word.wrapping_sub(1);
        }
        if word == 0 {
            break;
        }
    }
    count
}
