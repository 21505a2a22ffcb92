//! What tells one pool's handles from every other pool's.

use alloc::collections::{BTreeMap, VecDeque};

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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    /// Whether a pool could have this identity, which came from a save.
    #[cfg(feature = "serde")]
    pub(crate) fn is_possible(self) -> bool {
        (1..=SPENT - USES).contains(&self.first)
    }

    pub(crate) fn is_standalone(self) -> bool {
        usize::from(self.tag) >= MAX_POOLS
    }

    /// An identity that no other standalone pool has, if one is left.
    pub(crate) fn standalone() -> Option<Self> {
        let mut tags = STANDALONE.lock();
        tags.returned.pop_front().or_else(|| tags.unused()).or_else(|| tags.last_resort())
    }

    /// Offers a [`successor`](Self::successor) to later standalone pools.
    pub(crate) fn give_back(self) {
        let mut tags = STANDALONE.lock();
        match tags.aside.get_mut(&self.tag) {
            Some(aside) => {
                aside.holders -= 1;
                aside.unissued = aside.unissued.max(self.first);
            }
            None => tags.returned.push_back(self),
        }
    }

    /// Notes that a snapshot or save can bring this identity back, and that its pool has issued
    /// generations below `unissued`, which a restore may make it forget.
    pub(crate) fn set_aside(self, unissued: u32) {
        if self.is_standalone() {
            let mut tags = STANDALONE.lock();
            let aside = tags.set_aside(self.tag);
            aside.unissued = aside.unissued.max(unissued);
        }
    }

    /// The identity of a pool that had `old`, and is restored to a state that had `new`.
    pub(crate) fn exchange(old: Option<Self>, unissued: u32, new: Option<Self>) -> Option<Self> {
        let Some(new) = new.filter(|new| Some(*new) != old) else {
            return old.inspect(|old| old.set_aside(unissued));
        };
        if new.is_standalone() {
            STANDALONE.lock().set_aside(new.tag).holders += 1;
        }
        let left = old.filter(|old| old.is_standalone());
        if let Some(successor) = left.and_then(|old| old.successor(unissued.max(old.first + 1))) {
            successor.give_back();
        }
        Some(new)
    }
}

struct Tags {
    used: usize,
    returned: VecDeque<Identity>,
    /// The tags that a snapshot or save has. New pools get these only when no other is left, so that
    /// a restored pool does not meet a stranger with its tag.
    aside: BTreeMap<u16, Aside>,
}

struct Aside {
    /// The pools that have the tag: one and its restored copies. One that wore it out counts for ever.
    holders: usize,
    unissued: u32,
}

impl Tags {
    fn unused(&mut self) -> Option<Identity> {
        let place = (self.used..MAX_POOLS)
            .find(|place| !self.aside.contains_key(&((MAX_POOLS + place) as u16)));
        self.used = place.map_or(MAX_POOLS, |place| place + 1);
        Some(Identity::unused((MAX_POOLS + place?) as u16))
    }

    fn last_resort(&mut self) -> Option<Identity> {
        let mut unheld = self.aside.iter().filter(|(_, aside)| aside.holders == 0);
        let identity =
            unheld.find_map(|(tag, aside)| Identity::unused(*tag).successor(aside.unissued))?;
        self.aside.remove(&identity.tag);
        Some(identity)
    }

    fn set_aside(&mut self, tag: u16) -> &mut Aside {
        self.aside.entry(tag).or_insert_with(|| {
            let place = self.returned.iter().position(|identity| identity.tag == tag);
            match place.and_then(|place| self.returned.remove(place)) {
                Some(returned) => Aside { holders: 0, unissued: returned.first },
                None => Aside {
                    holders: (usize::from(tag) < MAX_POOLS + self.used).into(),
                    unissued: 1,
                },
            }
        })
    }
}

static STANDALONE: Mutex<Tags> =
    Mutex::new(Tags { used: 0, returned: VecDeque::new(), aside: BTreeMap::new() });
