//! What a pool should do, written with plain collections and no thought for speed.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;
use pool_core::{
    AnyHandle, ErrorKind, EventKind, Inbox, Order, Policy, Reason, Result, Settings, Stats,
};

use crate::ledger::Ledger;
use crate::specimens::{Specimen, State};

/// How often a slot is taken before it is retired.
const USES: u32 = if cfg!(pool_narrow) { 7 } else { (1 << 23) - 1 };

/// An event, with its handle and its object's state.
pub type Heard = (EventKind, Option<(AnyHandle, State)>);

#[derive(Clone, Debug)]
pub struct Live {
    pub handle: AnyHandle,
    pub state: State,
    pub time_left: Option<Duration>,
    pub owned: Vec<AnyHandle>,
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub settings: Settings,
    /// The settings without a level's.
    pub own_settings: Settings,
    pub prototype: State,
    /// By slot.
    pub live: BTreeMap<usize, Live>,
    /// The object that `update` is visiting.
    pub visiting: Option<AnyHandle>,
    /// What released objects owned.
    pub orphans: Vec<AnyHandle>,
    pub issued: Vec<AnyHandle>,
    pub events: Vec<Heard>,
    /// A subscription, and how many events came before those that wait in it.
    pub inbox: Option<(Rc<Inbox<Heard>>, usize)>,
    pub stats: Stats,
    /// The live slots, oldest first.
    ages: Vec<usize>,
    /// The idle slots, next first.
    idle: VecDeque<usize>,
    /// The empty slots below `wear.len()`, next last.
    vacant: Vec<usize>,
    /// How often each slot was taken.
    wear: Vec<u32>,
    /// Slots that were given back share the worst wear in their run of 64.
    shared_wear: BTreeMap<usize, u32>,
    seen: HashSet<AnyHandle>,
    hooks: Ledger,
    counted: bool,
}

/// The slot, generation and pool in a handle's `Debug` form.
pub fn parts(handle: AnyHandle) -> [usize; 3] {
    let text = format!("{handle:?}");
    let mut numbers =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok());
    [(); 3].map(|()| numbers.next().unwrap())
}

impl Reference {
    /// A pool with no objects yet.
    pub fn new<T: Specimen>(settings: Settings, prototype: State) -> Self {
        Self {
            settings,
            own_settings: settings,
            prototype,
            live: BTreeMap::new(),
            visiting: None,
            orphans: Vec::new(),
            issued: Vec::new(),
            events: Vec::new(),
            inbox: None,
            stats: Stats::default(),
            ages: Vec::new(),
            idle: VecDeque::new(),
            vacant: Vec::new(),
            wear: Vec::new(),
            shared_wear: BTreeMap::new(),
            seen: HashSet::new(),
            hooks: Ledger::default(),
            counted: T::COUNTED,
        }
    }

    /// What a snapshot holds: all but the listeners, and what they and the hooks have seen.
    pub fn snapshot(&self) -> Self {
        Self { inbox: None, events: Vec::new(), hooks: Ledger::default(), ..self.clone() }
    }

    pub fn restore(&mut self, snapshot: &Self) {
        let (inbox, events) = (self.inbox.take(), std::mem::take(&mut self.events));
        *self = Self { inbox, events, hooks: self.hooks, ..snapshot.clone() };
    }

    pub fn get(&self, handle: impl Into<AnyHandle>) -> Option<&Live> {
        let handle = handle.into();
        self.live.values().find(|live| live.handle == handle)
    }

    pub fn get_mut(&mut self, handle: impl Into<AnyHandle>) -> Option<&mut Live> {
        let handle = handle.into();
        self.live.values_mut().find(|live| live.handle == handle)
    }

    pub fn handles(&self) -> Vec<AnyHandle> {
        self.live.values().map(|live| live.handle).collect()
    }

    /// Mostly a live handle, and sometimes any that was ever issued.
    pub fn pick(&self, rng: &mut Rng) -> Option<AnyHandle> {
        let live = rng.choice(self.live.values()).filter(|_| rng.u8(..5) > 0);
        live.map(|live| live.handle).or_else(|| rng.choice(&self.issued).copied())
    }

    pub fn stats(&self) -> Stats {
        let mut stats = self.stats;
        (stats.live, stats.idle) = (self.live.len(), self.idle.len());
        stats
    }

    /// What the pool adds to the ledger, with its prototype.
    pub fn ledger(&self) -> Ledger {
        let clean = self.idle.len() + 1;
        let held: usize = self.live.values().map(|live| live.state.parcels()).sum();
        let count = |count: usize| if self.counted { count as isize } else { 0 };
        Ledger {
            objects: count(self.live.len() + clean),
            parcels: count(held + clean * self.prototype.parcels()),
            ..self.hooks
        }
    }

    /// Checks the outcome of a take, whose taker left the object in `state`.
    pub fn take(&mut self, outcome: Result<impl Into<AnyHandle>>, state: State) {
        let Some((handle, evicted)) = self.admit(outcome) else { return };
        if self.idle.is_empty() {
            self.build();
            self.stats.misses += u64::from(!evicted);
        }
        let slot = self.idle.pop_front().unwrap();
        self.occupy(slot, handle, state);
    }

    pub fn insert(&mut self, outcome: Result<impl Into<AnyHandle>>, state: State) {
        let Some((handle, _)) = self.admit(outcome) else { return };
        let slot = self.idle.pop_front().unwrap_or_else(|| self.vacancy());
        self.occupy(slot, handle, state);
    }

    pub fn fits(&self, count: usize) -> bool {
        let kept = if self.settings.policy == Policy::Recycle { 0 } else { self.live.len() };
        count <= self.cap().saturating_sub(kept)
    }

    pub fn refuse(&mut self, outcome: Result<()>) {
        assert_eq!(outcome.map_err(|error| error.kind()), Err(ErrorKind::Exhausted));
        self.stats.misses += 1;
        self.stats.refusals += 1;
        self.events.push((EventKind::Refused, None));
    }

    /// Returns the object, if it was live.
    pub fn release(&mut self, handle: impl Into<AnyHandle>, reason: Reason) -> Option<State> {
        let spare = self.total() > self.cap()
            || self.settings.max_idle.is_some_and(|most| self.idle.len() >= most);
        self.remove(handle.into(), reason, reason != Reason::Detached && !spare)
    }

    pub fn release_all(&mut self) {
        for handle in self.handles() {
            self.release(handle, Reason::Cleared);
        }
    }

    pub fn clear(&mut self) {
        for handle in self.handles() {
            self.remove(handle, Reason::Cleared, false);
        }
        self.shrink_to(0);
    }

    pub fn tick(&mut self, elapsed: Duration) {
        let mut due = Vec::new();
        for live in self.live.values_mut() {
            due.extend(
                live.time_left.filter(|left| *left <= elapsed).map(|left| (left, live.handle)),
            );
            live.time_left = live.time_left.map(|left| left.saturating_sub(elapsed));
        }
        due.sort_by_key(|(left, _)| *left);
        for (_, handle) in due {
            self.release(handle, Reason::Expired);
        }
    }

    pub fn edit_prototype(&mut self, prototype: State) {
        self.prototype = prototype;
        self.live.values_mut().for_each(|live| live.state.tuning = prototype.tuning);
    }

    pub fn prewarm(&mut self, budget: usize) -> usize {
        let count = self.settings.size.saturating_sub(self.total()).min(budget);
        (0..count).for_each(|_| self.build());
        count
    }

    pub fn configure(&mut self, settings: Settings) {
        if self.settings.policy != Policy::Recycle {
            self.ages.sort_unstable();
        }
        self.settings = settings;
        if self.total() > self.cap() {
            self.shrink_to(self.cap());
        }
    }

    /// Drops idle objects from the highest slot down, and gives back the slots above the rest.
    pub fn shrink_to(&mut self, total: usize) {
        while let Some(&highest) = self.idle.iter().max().filter(|_| self.total() > total) {
            self.idle.retain(|slot| *slot != highest);
            self.vacant.push(highest);
        }
        let end = self.live.keys().chain(&self.idle).max().map_or(0, |slot| slot + 1);
        for (slot, wear) in (end..).zip(self.wear.drain(end..)) {
            let shared = self.shared_wear.entry(slot / 64).or_default();
            *shared = wear.max(*shared);
        }
        self.vacant.retain(|slot| *slot < end);
        self.vacant.sort_unstable_by(|a, b| b.cmp(a));
    }

    fn cap(&self) -> usize {
        self.settings.cap().unwrap_or(usize::MAX)
    }

    fn total(&self) -> usize {
        self.live.len() + self.idle.len()
    }

    /// The new handle, and whether another object was evicted for it.
    fn admit(&mut self, outcome: Result<impl Into<AnyHandle>>) -> Option<(AnyHandle, bool)> {
        let full = self.live.len() >= self.cap();
        if full && !self.evict(true) {
            self.refuse(outcome.map(drop));
            return None;
        }
        if self.live.len() >= self.cap() {
            self.evict(false);
        }
        Some((outcome.unwrap().into(), full))
    }

    fn evict(&mut self, keep: bool) -> bool {
        let mut by_age = self.ages.iter().map(|slot| self.live[slot].handle);
        let oldest = by_age.find(|handle| Some(*handle) != self.visiting);
        let oldest = oldest.filter(|_| self.settings.policy == Policy::Recycle);
        self.stats.evictions += u64::from(oldest.is_some());
        oldest.and_then(|oldest| self.remove(oldest, Reason::Recycled, keep)).is_some()
    }

    fn build(&mut self) {
        let slot = self.vacancy();
        self.idle.push_back(slot);
        self.stats.created += 1;
    }

    fn vacancy(&mut self) -> usize {
        while self.vacant.is_empty() {
            let slot = self.wear.len();
            self.wear.push(self.shared_wear.get(&(slot / 64)).copied().unwrap_or(0));
            self.vacant.extend((self.wear[slot] < USES).then_some(slot));
        }
        self.vacant.pop().unwrap()
    }

    fn occupy(&mut self, slot: usize, handle: AnyHandle, state: State) {
        assert_eq!(parts(handle)[0], slot, "taken out of order");
        assert!(self.seen.insert(handle), "{handle:?} was issued twice");
        self.issued.push(handle);
        self.live.insert(slot, Live { handle, state, time_left: None, owned: Vec::new() });
        self.ages.push(slot);
        self.wear[slot] += 1;
        self.stats.peak = self.stats.peak.max(self.live.len());
        self.hooks.on_take += isize::from(self.settings.hooks);
        self.events.push((EventKind::Taken, Some((handle, state))));
    }

    fn remove(&mut self, handle: AnyHandle, reason: Reason, keep: bool) -> Option<State> {
        let slot = *self.live.iter().find(|(_, live)| live.handle == handle)?.0;
        let Live { state, owned, .. } = self.live.remove(&slot)?;
        self.ages.retain(|other| *other != slot);
        self.orphans.extend(owned);
        self.hooks.on_release += isize::from(self.settings.hooks);
        self.events.push((EventKind::Released(reason), Some((handle, state))));
        match (keep, self.settings.order) {
            _ if self.wear[slot] == USES => {}
            (true, Order::Lifo) => self.idle.push_front(slot),
            (true, Order::Fifo) => self.idle.push_back(slot),
            (false, _) => self.vacant.push(slot),
        }
        Some(state)
    }
}
