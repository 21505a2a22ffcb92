//! Finds a declared pool by its type, in the same few instructions for 1 pool or 500.

use alloc::vec::Vec;
use core::any::TypeId;
use core::hash::{Hash, Hasher};

use super::Threading;
use super::held::Held;

/// An open-addressed table of tags. A general hash map would cost more than the take behind it:
/// here the hash is a constant, and the comparison is the one that the downcast makes anyway.
pub(super) struct Directory {
    /// Empty, or a power of two long and at most a quarter full.
    listings: Vec<Listing>,
    mask: usize,
    len: usize,
}

#[derive(Clone, Copy)]
struct Listing {
    tag: u16,
    ordinal: u16,
}

/// No place in a registry has this tag, so it ends a search.
const BLANK: Listing = Listing { tag: u16::MAX, ordinal: 0 };

impl Directory {
    pub(super) const EMPTY: Self = Self { listings: Vec::new(), mask: 0, len: 0 };

    /// The tag of the declared pool with this ordinal and type.
    #[inline(always)]
    pub(super) fn find<M: Threading>(
        &self,
        pools: &[Held<M>],
        kind: TypeId,
        ordinal: u16,
    ) -> Option<usize> {
        let mut place = hash(kind, ordinal);
        loop {
            let listing = self.listings.get(place & self.mask)?;
            let tag = usize::from(listing.tag);
            if pools.get(tag)?.kind() == kind && listing.ordinal == ordinal {
                return Some(tag);
            }
            place = place.wrapping_add(1);
        }
    }

    /// Lists one more pool, unless the table must be rebuilt for that.
    pub(super) fn try_insert(&mut self, (tag, kind, ordinal): (u16, TypeId, u16)) -> bool {
        if (self.len + 1) * 4 > self.listings.len() {
            return false;
        }
        let mut place = hash(kind, ordinal) & self.mask;
        while self.listings[place].tag != BLANK.tag {
            place = (place + 1) & self.mask;
        }
        self.listings[place] = Listing { tag, ordinal };
        self.len += 1;
        true
    }

    /// Lists exactly these pools, each as its tag, type and ordinal.
    pub(super) fn rebuild(&mut self, pools: impl Iterator<Item = (u16, TypeId, u16)> + Clone) {
        self.listings.clear();
        self.listings.resize((pools.clone().count() * 8).next_power_of_two().max(64), BLANK);
        (self.mask, self.len) = (self.listings.len() - 1, 0);
        for pool in pools {
            self.try_insert(pool);
        }
    }
}

#[inline(always)]
fn hash(kind: TypeId, ordinal: u16) -> usize {
    let mut hasher = Verbatim(0);
    kind.hash(&mut hasher);
    (hasher.finish() as usize).wrapping_add(usize::from(ordinal))
}

/// A type id is a hash already.
struct Verbatim(u64);

impl Hasher for Verbatim {
    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn write_u64(&mut self, bits: u64) {
        self.0 ^= bits;
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, byte| hash.rotate_left(8) ^ u64::from(*byte));
    }
}

#[cfg(test)]
mod tests {
    use alloc::collections::BTreeSet;

    use super::*;

    /// A poor hash still finds every pool, but by searching them all.
    #[test]
    fn types_start_their_search_in_different_places() {
        macro_rules! places {
            ($($len:literal)*) => { [$(hash(TypeId::of::<[u8; $len]>(), 0) % 4096),*] };
        }
        let places = BTreeSet::from(places!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15));
        assert!(places.len() > 12, "{places:?}");
    }

    /// `TypeId` does not promise which of a hasher's methods it calls.
    #[test]
    fn every_byte_of_an_id_counts() {
        let of = |bytes: [u8; 16]| {
            let mut hasher = Verbatim(0);
            hasher.write(&bytes);
            hasher.finish()
        };
        for place in 0..16 {
            let mut bytes = [0xff; 16];
            bytes[place] = 1;
            assert_ne!(of(bytes), of([0xff; 16]), "byte {place}");
        }
    }
}
