//! Releases what a released object `owns`.
//!
//! A pool cannot reach its neighbours, so it only collects the handles that its released objects
//! owned. The registry *settles* those at the end of its own calls, and at the start of the first
//! call after it lent a pool out. Calls through `&self` cannot settle, so they work out which
//! objects are about to go and pass over them.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use spin::Mutex;

use super::{AnyPool, RegistryOf, Threading};
use crate::handle::key::Key;
use crate::slots::bits::Bits;
use crate::slots::{Core, Fate, Objects, Query};
use crate::{AnyHandle, Reason};

pub(super) struct Ownership {
    /// There may be orphans to release.
    unsettled: bool,
    /// The tags of the pools whose objects can own others, in rising order.
    owners: Vec<usize>,
    queue: VecDeque<AnyHandle>,
    /// Orphans in pools that `scope` has lent out.
    waiting: Vec<AnyHandle>,
    forecast: Mutex<Forecast>,
}

/// The objects that the next `settle` will release.
struct Forecast {
    current: bool,
    by_tag: Vec<Bits>,
    unvisited: Vec<AnyHandle>,
}

impl Ownership {
    pub(super) const fn new() -> Self {
        let forecast = Forecast { current: false, by_tag: Vec::new(), unvisited: Vec::new() };
        Self {
            unsettled: false,
            owners: Vec::new(),
            queue: VecDeque::new(),
            waiting: Vec::new(),
            forecast: Mutex::new(forecast),
        }
    }

    #[inline(always)]
    pub(super) fn is_settled(&self) -> bool {
        !self.unsettled
    }

    /// Notes that an owner may be released before the next `settle`.
    #[inline]
    pub(super) fn expect_orphans(&mut self) {
        self.unsettled = !(self.owners.is_empty() && self.queue.is_empty());
        self.forecast.get_mut().current = false;
    }

    /// Notes that a pool is back from `scope`.
    pub(super) fn resume(&mut self) {
        self.queue.extend(self.waiting.drain(..));
        self.expect_orphans();
    }

    pub(super) fn add_owner(&mut self, tag: usize, core: &mut Core<dyn Objects>) {
        core.slots.orphans = Some(Vec::new());
        core.reconsider();
        self.owners.insert(self.owners.partition_point(|owner| *owner < tag), tag);
    }

    pub(super) fn remove_owner(&mut self, tag: usize) {
        self.owners.retain(|owner| *owner != tag);
    }
}

impl<M: Threading> RegistryOf<M> {
    /// Releases every orphan, and theirs in turn.
    #[inline(always)]
    pub(super) fn settle(&mut self) {
        if self.ownership.unsettled {
            self.release_orphans();
        }
    }

    #[cold]
    #[inline(never)]
    fn release_orphans(&mut self) {
        let Ownership { owners, queue, waiting, forecast, .. } = &mut self.ownership;
        forecast.get_mut().current = false;
        for tag in owners {
            let core = self.pools[*tag].any_mut().and_then(<dyn AnyPool>::core_mut);
            queue.extend(
                core.and_then(|core| core.slots.orphans.as_mut())
                    .into_iter()
                    .flat_map(|orphans| orphans.drain(..)),
            );
        }
        while let Some(handle) = queue.pop_front() {
            let tag = usize::from(handle.key.tag());
            let Some(place) = self.pools.get_mut(tag) else { continue };
            match place.any_mut().map(|pool| pool.core_for(handle)) {
                Some(Ok(core)) if core.contains(handle.key) => {
                    core.release_live(handle.key, Reason::Released, Fate::Reuse);
                    queue.extend(
                        core.slots.orphans.iter_mut().flat_map(|orphans| orphans.drain(..)),
                    );
                }
                None if self.entries[tag].is_some() => waiting.push(handle),
                _ => {}
            }
        }
        self.ownership.unsettled = false;
    }

    /// The handles that the next `settle` starts from, in its order.
    pub(super) fn pending_orphans(&self) -> impl Iterator<Item = &AnyHandle> {
        let owners = self.ownership.owners.iter().filter_map(|tag| self.pools[*tag].any()?.core());
        self.ownership
            .queue
            .iter()
            .chain(owners.flat_map(|core| core.slots.orphans.iter().flatten()))
    }

    /// Has the next `settle` start from these handles alone.
    pub(super) fn replace_orphans(&mut self, orphans: &[AnyHandle]) {
        for tag in &self.ownership.owners {
            let core = self.pools[*tag].any_mut().and_then(<dyn AnyPool>::core_mut);
            core.into_iter().flat_map(|core| &mut core.slots.orphans).for_each(Vec::clear);
        }
        self.ownership.queue.clear();
        self.ownership.queue.extend(orphans);
        self.ownership.expect_orphans();
    }

    /// Whether the live `key` goes at the next `settle`.
    #[inline(always)]
    pub(super) fn is_orphan(&self, key: Key) -> bool {
        self.ownership.unsettled && self.is_forecast(key)
    }

    #[cold]
    #[inline(never)]
    fn is_forecast(&self, key: Key) -> bool {
        let mut forecast = self.ownership.forecast.lock();
        if !forecast.current {
            self.forecast(&mut forecast);
        }
        forecast.by_tag.get(usize::from(key.tag())).is_some_and(|slots| slots.contains(key.index()))
    }

    fn forecast(&self, forecast: &mut Forecast) {
        let Forecast { current, by_tag, unvisited } = forecast;
        by_tag.iter_mut().for_each(|slots| slots.words.clear());
        unvisited.clear();
        unvisited.extend(self.pending_orphans());
        while let Some(handle) = unvisited.pop() {
            let Some(core) = self.core_of(handle).filter(|core| core.contains(handle.key)) else {
                continue;
            };
            by_tag.resize_with(self.pools.len(), Bits::default);
            let (slots, index) = (&mut by_tag[usize::from(handle.key.tag())], handle.key.index());
            if !slots.contains(index) {
                slots.words.resize(core.slots.live.words.len(), 0);
                slots.insert(index);
                core.objects.read(index, Query::Owned(&mut |owned| unvisited.push(owned)));
            }
        }
        *current = true;
    }
}
