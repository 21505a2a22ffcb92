//! What tells one pool's handles from every other pool's.

use alloc::collections::VecDeque;

use spin::Mutex;

use crate::handle::key::{Key, SPENT};

/// The most pools that one registry can hold, and the most standalone pools that can have objects
/// at one time: 32,768.
pub const MAX_POOLS: usize = if cfg!(pool_narrow) { 64 } else { 1 << 15 };

/// How often a slot is taken before it is retired. It is the same whatever generation the pool
/// started from, so that a pool's behaviour never depends on who had its tag before.
const USES: u32 = SPENT / 2;

/// A tag, and the first generation that no earlier pool with that tag has issued.
///
/// Tags below [`MAX_POOLS`] are places in a registry. The rest belong to standalone pools.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    pub(crate) tag: u16,
    pub(crate) first: u32,
}

impl Identity {
    /// The first identity with this tag.
    pub(crate) fn unused(tag: u16) -> Self {
        Self { tag, first: 1 }
    }

    /// The generation at which a slot is retired.
    #[inline]
    pub(crate) fn spent(self) -> u32 {
        self.first + USES
    }

    /// Whether this pool could have issued `key`.
    pub(crate) fn issued(self, key: Key) -> bool {
        key.tag() == self.tag && key.generation() >= self.first
    }

    /// The identity for the tag's next pool, unless too few generations are left for one.
    pub(crate) fn successor(self, unissued: u32) -> Option<Self> {
        (unissued + USES <= SPENT).then_some(Self { tag: self.tag, first: unissued })
    }

    pub(crate) fn is_standalone(self) -> bool {
        usize::from(self.tag) >= MAX_POOLS
    }

    /// An identity that no other standalone pool has, if one is left.
    pub(crate) fn standalone() -> Option<Self> {
        let mut tags = STANDALONE.lock();
        tags.returned.pop_front().or_else(|| {
            let tag = (tags.used < MAX_POOLS).then_some(MAX_POOLS + tags.used)?;
            tags.used += 1;
            Some(Self::unused(tag as u16))
        })
    }

    /// Offers a [`successor`](Self::successor) to later standalone pools.
    pub(crate) fn give_back(self) {
        STANDALONE.lock().returned.push_back(self);
    }
}

struct Tags {
    used: usize,
    returned: VecDeque<Identity>,
}

static STANDALONE: Mutex<Tags> = Mutex::new(Tags { used: 0, returned: VecDeque::new() });
