//! The 64 bits behind every handle.

use core::num::NonZeroU64;

const INDEX_BITS: u32 = 24;
const TAG_BITS: u32 = 16;
const GENERATION_SHIFT: u32 = INDEX_BITS + TAG_BITS;
const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;

/// The index that no slot has. It ends every list of slots.
pub(crate) const NONE: usize = INDEX_MASK as usize;

/// No handle has this generation or a later one.
pub(crate) const SPENT: u32 = if cfg!(pool_narrow) { 15 } else { (1 << 24) - 1 };

/// Generation, pool tag and slot index, from the high bits to the low.
///
/// Each slot stores a key. A live slot stores its handle's, so one comparison checks pool,
/// generation and liveness. An idle slot stores a key with another index than its own, so it
/// matches no handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// So that an object beside a key is padded to four bytes and not eight.
#[repr(C, packed(4))]
pub struct Key(NonZeroU64);

impl Key {
    /// Ends every list of idle slots.
    pub(crate) const END: Self = Self(NonZeroU64::MAX);

    /// Generations start at 1, which keeps the bits from being zero.
    pub(crate) fn new(generation: u32, tag: u16, index: usize) -> Self {
        let bits = u64::from(generation) << GENERATION_SHIFT | u64::from(tag) << INDEX_BITS;
        Self(NonZeroU64::new(bits | index as u64).expect("generations start at 1"))
    }

    /// The key of the slot's next owner.
    #[inline(always)]
    pub(crate) fn next(self) -> Self {
        // No handle has the last generation, so this never wraps.
        Self::of(self.bits().wrapping_add(1 << GENERATION_SHIFT))
    }

    /// The same key with a neighbour's index, for its slot to keep while idle. Twice undoes it.
    #[inline(always)]
    pub(crate) fn disguised(self) -> Self {
        Self::of(self.bits() ^ 1)
    }

    /// `bits` have a generation.
    #[inline(always)]
    fn of(bits: u64) -> Self {
        match NonZeroU64::new(bits) {
            Some(bits) => Self(bits),
            None => crate::pool::storage::broken(),
        }
    }

    /// The least `bits` of any key of this generation.
    #[inline]
    pub(crate) fn floor(generation: u32) -> u64 {
        u64::from(generation) << GENERATION_SHIFT
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u64 {
        self.0.get()
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        (self.bits() & INDEX_MASK) as usize
    }

    #[inline(always)]
    pub(crate) fn tag(self) -> u16 {
        (self.bits() >> INDEX_BITS) as u16
    }

    #[inline]
    pub(crate) fn generation(self) -> u32 {
        (self.bits() >> GENERATION_SHIFT) as u32
    }
}
