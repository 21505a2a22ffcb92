//! The loop that the compiler vectorises.
//!
//! Each lane is copied to a local object, passed to the closure, and copied back. With the closure
//! inlined, the copies vanish and only the fields that it uses are touched. The shape of this code
//! decides whether that happens, so check each change with `cargo bench columns`.

use core::hint::black_box;

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use super::lanes::LANES;
use super::storage::{Block, handle};
use super::{ColumnMut, Columnar};
use crate::Handle;
use crate::handle::key::Key;
use crate::slots::bits::pop_lowest;

/// From this many live lanes, all are computed and the dead ones' results dropped. A closure that
/// is vectorised would gain from fewer, but one that is not mispredicts a branch at each hole.
const FEWEST_TO_SWEEP: u32 = 52;

type Keys = [Option<Key>; LANES];

const HALF: usize = LANES / 2;

/// Each lane's bit in its half of a block's word, as wide as most fields.
const BITS: &[u32; HALF] = &{
    let (mut bits, mut lane) = ([0; HALF], 0);
    while lane < HALF {
        bits[lane] = 1 << lane;
        lane += 1;
    }
    bits
};

/// [`visit`], with the best instructions that the processor has.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+fma+popcnt"))]
pub(super) fn visit_with_best<T: Columnar>(
    blocks: &mut [Block<T>],
    keys: &[Keys],
    live: &[u64],
    rejected: &mut [u64],
    keep: impl FnMut(Handle<T>, &mut T) -> bool,
) {
    visit(blocks, keys, live, rejected, keep, target_cfg_f!(target_feature = "avx2"));
}

/// [`visit`], with the instructions that the program was built for.
#[inline(never)]
pub(super) fn visit_with_baseline<T: Columnar>(
    blocks: &mut [Block<T>],
    keys: &[Keys],
    live: &[u64],
    rejected: &mut [u64],
    keep: impl FnMut(Handle<T>, &mut T) -> bool,
) {
    visit(blocks, keys, live, rejected, keep, cfg!(target_feature = "avx2"));
}

/// Calls `keep` on each live lane, and marks those that it refuses in `rejected`. Only with
/// `masks` can a loop over a block with holes be vectorised.
#[inline(always)]
fn visit<T: Columnar>(
    blocks: &mut [Block<T>],
    keys: &[Keys],
    live: &[u64],
    rejected: &mut [u64],
    mut closure: impl FnMut(Handle<T>, &mut T) -> bool,
    masks: bool,
) {
    let mut keep = Keep { call, closure: &mut closure };
    for (number, (&live, rejected)) in live.iter().zip(rejected).enumerate() {
        *rejected = 0;
        if live == 0 {
            continue;
        }
        // With fields of unlike widths, LLVM checks at run time that their columns do not overlap.
        // If it knew which block comes next, it would check all blocks at once, and always fail.
        let (block, keys) = (&mut blocks[black_box(number)], &keys[number]);
        *rejected = if live == u64::MAX {
            sweep::<T, true>(block, keys, u64::MAX, &mut keep)
        } else if masks && live.count_ones() >= FEWEST_TO_SWEEP {
            sweep::<T, false>(block, keys, live, &mut keep)
        } else {
            pick(block, keys, live, &mut keep)
        };
    }
}

/// A closure that is inlined into every loop, however long it is.
///
/// LLVM inlines a long function only if it has one caller. Here that is [`call`], which the pointer
/// hides until the closure has become part of it.
struct Keep<'a, T, F> {
    call: fn(&mut F, Handle<T>, &mut T) -> bool,
    closure: &'a mut F,
}

#[inline(always)]
fn call<T, F: FnMut(Handle<T>, &mut T) -> bool>(
    keep: &mut F,
    handle: Handle<T>,
    object: &mut T,
) -> bool {
    keep(handle, object)
}

/// Goes through every lane. Each is written back, live or not, so that the compiler blends old and
/// new values where it would otherwise use masked stores, which are slow.
#[inline(always)]
fn sweep<T: Columnar, const FULL: bool>(
    block: &mut Block<T>,
    keys: &Keys,
    live: u64,
    keep: &mut Keep<'_, T, impl Sized>,
) -> u64 {
    let mut marks = [0; LANES];
    for lane in 0..HALF {
        marks[lane] = live as u32 & BITS[lane];
        marks[HALF + lane] = (live >> HALF) as u32 & BITS[lane];
    }
    for (lane, mark) in marks.iter_mut().enumerate() {
        let handle = handle(keys[lane]);
        let mut copy = ColumnMut::new(&mut block.fields, lane);
        let mut next = *mark;
        if (FULL || next != 0) && (keep.call)(keep.closure, handle, &mut copy.object) {
            next = 0;
        }
        *mark = next;
    }
    let join = |half: &[u32]| u64::from(half.iter().fold(0, |word, mark| word | mark));
    join(&marks[..HALF]) | join(&marks[HALF..]) << HALF
}

/// Goes through the live lanes, one at a time.
#[inline(always)]
fn pick<T: Columnar>(
    block: &mut Block<T>,
    keys: &Keys,
    mut live: u64,
    keep: &mut Keep<'_, T, impl Sized>,
) -> u64 {
    let mut rejected = 0;
    while live != 0 {
        let lane = pop_lowest(&mut live);
        let handle = handle(keys[lane]);
        let mut copy = ColumnMut::new(&mut block.fields, lane);
        rejected |= u64::from(!(keep.call)(keep.closure, handle, &mut copy.object)) << lane;
    }
    rejected
}
