//! One field of 64 objects, cut into words so that like words lie side by side.
//!
//! A field is cut by its alignment, which for arrays, glam's vectors and most small structs is the
//! size of one number, or by four bytes if that is more and divides it. Nothing has to be known
//! about its type.
//!
//! Invariant: for each lane, the words `columns[0][lane]`, `columns[1][lane]`, .. are in order the
//! bytes of a valid `F`. `splat` sets every lane, and `set` replaces all the words of one. Words
//! are `MaybeUninit`, so they carry padding and pointers unchanged.

use core::fmt;
use core::mem::MaybeUninit;
use core::ptr;

/// The objects in one block.
pub(crate) const LANES: usize = crate::slots::bits::WORD;

/// A longer field is usually a table that is indexed at run time, which needs it in one piece.
const MOST_WORDS: usize = 16;

/// One `F` for each object of a block.
#[repr(transparent)]
pub struct Lanes<F>(MaybeUninit<[F; LANES]>);

/// Calls a method with the word type that `F` is cut into. Each has a size that divides `F`'s and
/// an alignment no greater.
macro_rules! by_word {
    ($lanes:ident.$method:ident($($argument:expr),*)) => {
        match Self::WORD_SIZE {
            1 => $lanes.$method::<u8>($($argument),*),
            2 => $lanes.$method::<u16>($($argument),*),
            4 if const { align_of::<F>() < 4 } => $lanes.$method::<[u8; 4]>($($argument),*),
            4 => $lanes.$method::<u32>($($argument),*),
            8 => $lanes.$method::<u64>($($argument),*),
            _ => $lanes.$method::<F>($($argument),*),
        }
    };
}

impl<F: Copy> Lanes<F> {
    /// Zero for a field that stays whole.
    const WORD_SIZE: usize = match (size_of::<F>(), align_of::<F>()) {
        (size, 1 | 2 | 4) if size.is_multiple_of(4) && size <= MOST_WORDS * 4 => 4,
        (size, align @ (1 | 2 | 8)) if size <= MOST_WORDS * align => align,
        _ => 0,
    };

    const WORDS: usize = match Self::WORD_SIZE {
        0 => 1,
        word => size_of::<F>() / word,
    };

    /// `value` in every lane.
    pub fn splat(value: F) -> Self {
        let mut lanes = Self(MaybeUninit::uninit());
        (0..LANES).for_each(|lane| lanes.set(lane, value));
        lanes
    }

    /// Panics unless `lane` is below 64.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> F {
        by_word!(self.gather(lane))
    }

    /// Sets a lane unless the words are of four bytes. These fields are written before the others,
    /// since LLVM drops the copy of an unchanged field only if no store of another width precedes it.
    #[inline(always)]
    pub fn set_early(&mut self, lane: usize, value: F) {
        if const { Self::WORD_SIZE != 4 } {
            self.set(lane, value);
        }
    }

    /// Sets a lane if `set_early` does not.
    #[inline(always)]
    pub fn set_late(&mut self, lane: usize, value: F) {
        if const { Self::WORD_SIZE == 4 } {
            self.set(lane, value);
        }
    }

    /// Panics unless `lane` is below 64, and changes nothing then.
    #[inline(always)]
    fn set(&mut self, lane: usize, value: F) {
        by_word!(self.scatter(lane, value));
    }

    // The loops are `while`, since unoptimised builds make calls for each turn of a `for`.

    #[inline(always)]
    fn gather<W: Copy>(&self, lane: usize) -> F {
        let mut value = MaybeUninit::<F>::uninit();
        // SAFETY: `WORDS` words are exactly as long as an `F` and no more aligned, so `WORDS`
        // columns fit `self` in the same way. Any bytes are a valid `MaybeUninit`.
        let (columns, words) = unsafe {
            (
                &*ptr::slice_from_raw_parts(&raw const self.0 as *const Column<W>, Self::WORDS),
                &mut *ptr::slice_from_raw_parts_mut(&raw mut value as *mut Word<W>, Self::WORDS),
            )
        };
        let mut word = 0;
        while word < Self::WORDS {
            words[word] = columns[word][lane];
            word += 1;
        }
        // SAFETY: by the invariant, these are the bytes of a valid `F`, which may be duplicated
        // since it is `Copy`. An `F` with no words has one value, which `splat` was given.
        unsafe { value.assume_init() }
    }

    #[inline(always)]
    fn scatter<W: Copy>(&mut self, lane: usize, value: F) {
        // SAFETY: as in `gather`.
        let (columns, words) = unsafe {
            (
                &mut *ptr::slice_from_raw_parts_mut(&raw mut self.0 as *mut Column<W>, Self::WORDS),
                &*ptr::slice_from_raw_parts(&raw const value as *const Word<W>, Self::WORDS),
            )
        };
        let mut word = 0;
        while word < Self::WORDS {
            columns[word][lane] = words[word];
            word += 1;
        }
    }
}

type Word<W> = MaybeUninit<W>;
type Column<W> = [Word<W>; LANES];

impl<F> fmt::Debug for Lanes<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lanes").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::Lanes;

    /// The size of a word, and how many there are.
    fn cut<F: Copy>() -> (usize, usize) {
        (Lanes::<F>::WORD_SIZE, Lanes::<F>::WORDS)
    }

    #[test]
    fn a_field_is_cut_by_four_bytes_or_else_by_its_alignment() {
        assert_eq!([cut::<[f32; 3]>(), cut::<[u8; 12]>(), cut::<[u16; 6]>()], [(4, 3); 3]);
        assert_eq!([cut::<[u8; 3]>(), cut::<[u16; 3]>()], [(1, 3), (2, 3)]);
        assert_eq!(cut::<[u64; 3]>(), if align_of::<u64>() == 8 { (8, 3) } else { (4, 6) });
    }

    #[test]
    fn a_field_of_more_than_sixteen_words_stays_whole() {
        assert_eq!([cut::<[f32; 16]>(), cut::<[u16; 15]>()], [(4, 16), (2, 15)]);
        assert_eq!([cut::<[f32; 17]>(), cut::<[u16; 17]>(), cut::<[u8; 17]>()], [(0, 1); 3]);
    }
}
