//! A set of slot indices.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use crate::pool::storage::broken;

/// The slots in one word of the set.
pub(crate) const WORD: usize = 64;

/// One bit for each slot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bits {
    pub(crate) words: Vec<u64>,
}

impl Bits {
    /// `index` is below the reserved size.
    #[inline(always)]
    pub(crate) fn insert(&mut self, index: usize) {
        *self.word_of(index) |= 1 << (index % WORD);
    }

    /// `index` is below the reserved size.
    #[inline(always)]
    pub(crate) fn remove(&mut self, index: usize) {
        *self.word_of(index) &= !(1 << (index % WORD));
    }

    #[inline(always)]
    fn word_of(&mut self, index: usize) -> &mut u64 {
        let words = self.words.as_mut_slice();
        if index / WORD < words.len() { &mut words[index / WORD] } else { broken() }
    }

    #[inline]
    pub(crate) fn contains(&self, index: usize) -> bool {
        self.words.get(index / WORD).is_some_and(|word| word >> (index % WORD) & 1 == 1)
    }

    /// The least member that is at least `from`.
    #[inline]
    pub(crate) fn first_from(&self, from: usize) -> Option<usize> {
        let (word, rest) = self.words.get(from / WORD..)?.split_first()?;
        let mut ones =
            Ones { word: word & (u64::MAX << (from % WORD)), base: from / WORD * WORD, rest };
        ones.next()
    }

    /// How many words in a row, from `word` on, have every bit set.
    #[inline]
    pub(crate) fn full_words_from(&self, word: usize) -> usize {
        self.words[word..].iter().take_while(|bits| **bits == u64::MAX).count()
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> Ones<'_> {
        let (word, rest) = self.words.split_first().unwrap_or((&0, &[]));
        Ones { word: *word, base: 0, rest }
    }

    pub(crate) fn reserve(&mut self, slots: usize) -> Result<(), TryReserveError> {
        super::vacancies::lengthen(&mut self.words, slots.div_ceil(WORD), 0)
    }

    pub(crate) fn truncate(&mut self, slots: usize) {
        super::vacancies::shorten(&mut self.words, slots.div_ceil(WORD));
    }

    pub(crate) fn bytes(&self) -> usize {
        super::bytes_of(&self.words)
    }
}

/// The members of a set, in rising order.
#[derive(Clone, Debug)]
pub(crate) struct Ones<'a> {
    word: u64,
    base: usize,
    rest: &'a [u64],
}

impl Iterator for Ones<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            let [word, rest @ ..] = self.rest else { return None };
            (self.word, self.rest) = (*word, rest);
            self.base += WORD;
        }
        Some(self.base + pop_lowest(&mut self.word))
    }
}

/// Clears the lowest set bit of a word that has one, and returns its place.
#[inline(always)]
pub(crate) fn pop_lowest(word: &mut u64) -> usize {
    let place = word.trailing_zeros();
    *word &= *word - 1;
    place as usize
}

#[cfg(test)]
mod tests {
    use super::Bits;

    #[test]
    fn a_run_of_full_words_ends_at_the_first_hole() {
        let bits = Bits { words: [u64::MAX, u64::MAX, u64::MAX - 1, u64::MAX].into() };
        assert_eq!([0, 1, 2, 3, 4].map(|word| bits.full_words_from(word)), [2, 1, 0, 1, 0]);
    }
}
