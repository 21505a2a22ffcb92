//! The loop that most frames spend their time in.

use super::Pool;
use crate::slots::bits::{WORD, pop_lowest};
use crate::{Handle, Poolable};

impl<T: Poolable> Pool<T> {
    /// Calls `keep` on each live object, in slot order, and releases those for which it returns
    /// `false`.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        for word in 0..self.core.slots.live.words.len() {
            let mut unvisited = self.core.slots.live.words[word];
            while unvisited != 0 {
                let index = word * WORD + pop_lowest(&mut unvisited);
                if let Some(row) = self.core.objects.storage.row_mut(index) {
                    let key = row.key;
                    if !keep(Handle::new(key), &mut row.object) {
                        self.release_live(key);
                    }
                }
            }
        }
    }
}
