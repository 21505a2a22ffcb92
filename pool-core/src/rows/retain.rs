//! The loop that most frames spend their time in.

use super::{Pool, Row};
use crate::handle::key::Key;
use crate::slots::bits::{WORD, pop_lowest};
use crate::{Handle, Poolable};

impl<T: Poolable> Pool<T> {
    /// Calls `keep` on each live object, in slot order, and releases those for which it returns
    /// `false`.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        let mut word = 0;
        while let Some(&bits) = self.core.slots.live.words.get(word) {
            let start = word * WORD;
            if bits == u64::MAX {
                word += self.core.slots.live.full_words_from(word);
                self.retain_run(start, word * WORD, &mut keep);
            } else {
                word += 1;
                self.retain_scattered(start, bits, &mut keep);
            }
        }
    }

    /// Every slot from `start` up to `end` is live.
    #[inline(always)]
    fn retain_run(
        &mut self,
        mut start: usize,
        end: usize,
        keep: &mut impl FnMut(Handle<T>, &mut T) -> bool,
    ) {
        while let Some(key) = first_rejected(&mut self.core.objects.storage.rows[start..end], keep)
        {
            self.release_live(key);
            start = key.index() + 1;
        }
    }

    /// `bits` are the live slots from `start` on.
    #[inline(always)]
    fn retain_scattered(
        &mut self,
        start: usize,
        mut bits: u64,
        keep: &mut impl FnMut(Handle<T>, &mut T) -> bool,
    ) {
        while bits != 0 {
            let rows = &mut self.core.objects.storage.rows[start..];
            let key = loop {
                if let Some(key) = rejected(&mut rows[pop_lowest(&mut bits)], keep) {
                    break key;
                }
                if bits == 0 {
                    return;
                }
            };
            self.release_live(key);
        }
    }
}

#[inline(always)]
fn first_rejected<T>(
    mut rows: &mut [Option<Row<T>>],
    keep: &mut impl FnMut(Handle<T>, &mut T) -> bool,
) -> Option<Key> {
    while let [row, rest @ ..] = rows {
        if let Some(key) = rejected(row, keep) {
            return Some(key);
        }
        rows = rest;
    }
    None
}

#[inline(always)]
fn rejected<T>(
    row: &mut Option<Row<T>>,
    keep: &mut impl FnMut(Handle<T>, &mut T) -> bool,
) -> Option<Key> {
    let Some(Row { key, object }) = row else { return None };
    if keep(Handle::new(*key), object) { None } else { Some(*key) }
}
