//! A pool's bookkeeping as plain lists, for snapshots and saves.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::time::Duration;

use super::ages::Ages;
use super::bits::{Bits, WORD};
use super::identity::Identity;
use super::idle::Queue;
use super::vacancies::Vacancies;
use super::{Core, Objects, Slots};
use crate::handle::key::Key;
use crate::{Error, ErrorKind, Policy, Result, Settings, Stats};

/// All that decides what a pool does next, but for its objects.
#[derive(Debug, Default)]
pub struct Image {
    pub(crate) name: Arc<str>,
    pub(crate) settings: Settings,
    pub(crate) own_settings: Settings,
    pub(crate) stats: Stats,
    pub(crate) hidden_demand: usize,
    pub(crate) fault: Option<Error>,
    pub(crate) vacancies: Vacancies,
    /// Oldest first under `recycle`, and otherwise in slot order.
    pub(crate) live: Vec<Key>,
    /// The keys that the idle objects will be taken with, in order.
    pub(crate) idle: Vec<Key>,
    /// The slots of `live` and `idle`.
    pub(crate) occupied: Bits,
    /// The time left, by slot.
    pub(crate) timers: Vec<(usize, Duration)>,
    #[cfg(feature = "leaks")]
    pub(crate) origins: super::origins::Origins,
}

impl Image {
    /// Copies `core`'s bookkeeping. Each list gets room for every object, so that a warm pool
    /// needs no more, however many of them are live.
    pub(crate) fn capture(&mut self, core: &Core<dyn Objects + '_>) {
        let slots = &core.slots;
        self.name.clone_from(&slots.name);
        (self.settings, self.own_settings) = (slots.settings, slots.own_settings);
        (self.stats, self.hidden_demand) = (slots.stats(), slots.hidden_demand);
        self.fault.clone_from(&slots.fault);
        self.vacancies.copy_from(&slots.vacancies);
        #[cfg(feature = "leaks")]
        self.origins.copy_from(&slots.origins);

        if slots.settings.policy == Policy::Recycle {
            let by_age = slots.ages.iter().filter_map(|index| core.objects.key(index));
            refill(&mut self.live, slots.total, by_age);
        } else {
            refill(&mut self.live, slots.total, core.keys());
        }
        refill(&mut self.idle, slots.total, core.idle_keys());
        let timers = slots.live.iter().filter_map(|index| Some((index, slots.timers.left(index)?)));
        refill(&mut self.timers, slots.timers.room(), timers);

        self.occupied.words.clear();
        self.occupied.words.resize(self.vacancies.end().div_ceil(WORD), 0);
        self.live.iter().chain(&self.idle).for_each(|key| self.occupied.insert(key.index()));

        if let Some(identity) = self.vacancies.identity() {
            identity.set_aside(0);
        }
    }

    /// Gives `objects`, which has none from slot `end` on, one in just the occupied slots.
    pub(crate) fn shape(&self, objects: &mut dyn Objects, end: usize) {
        for index in 0..end.max(self.vacancies.end()) {
            match (objects.key(index).is_some(), self.occupied.contains(index)) {
                (true, false) => objects.discard(index),
                (false, true) => objects.build(index),
                _ => {}
            }
        }
    }

    /// The slots whose objects matter. A `plain` object is overwritten when it is taken.
    pub(crate) fn stateful(&self, plain: bool) -> impl Iterator<Item = usize> {
        let idle = if plain { &[][..] } else { &self.idle };
        self.live.iter().chain(idle).map(|key| key.index())
    }

    /// The first generation that no slot has issued.
    pub(crate) fn unissued(&self) -> u32 {
        self.vacancies.unissued(self.live.iter().copied(), self.idle.iter().copied())
    }
}

fn refill<T>(list: &mut Vec<T>, room: usize, items: impl Iterator<Item = T>) {
    list.clear();
    list.reserve(room);
    list.extend(items);
}

impl Slots {
    /// Forgets every object, without touching it.
    fn forget_objects(&mut self) {
        (self.hot.depth, self.cold) = (0, Queue::EMPTY);
        (self.admitted, self.total) = (0, 0);
        self.live.words.fill(0);
        self.timers.clear();
        if self.settings.policy == Policy::Recycle {
            self.ages.clear();
        } else {
            self.ages = Ages::EMPTY;
        }
    }
}

impl Core<dyn Objects + '_> {
    /// The first generation that no slot has issued.
    pub(crate) fn unissued(&self) -> u32 {
        self.slots.vacancies.unissued(self.keys(), self.idle_keys())
    }

    /// Allocates all that [`install`](Self::install) needs.
    pub(crate) fn make_room(&mut self, image: &Image) -> Result<()> {
        let end = image.vacancies.end();
        self.reserve(end)?;
        let slots = &mut self.slots;
        let timed = if image.timers.is_empty() { 0 } else { end };
        let aged = if image.settings.policy == Policy::Recycle { end } else { 0 };
        // The ages come last, since other policies need them to stay empty.
        let room = slots.timers.reserve(timed).and_then(|()| slots.ages.reserve(aged));
        room.map_err(|_| slots.error(ErrorKind::OutOfMemory))
    }

    /// Takes on `image`'s bookkeeping, once the objects are in its shape. `unissued` is what the
    /// pool had reached before. No user code runs.
    pub(crate) fn install(&mut self, image: &Image, unissued: u32) {
        let Self { slots, objects } = self;
        slots.name.clone_from(&image.name);
        (slots.settings, slots.own_settings) = (image.settings, image.own_settings);
        (slots.counts, slots.hidden_demand) = (image.stats, image.hidden_demand);
        slots.fault.clone_from(&image.fault);
        #[cfg(feature = "leaks")]
        slots.origins.copy_from(&image.origins);

        let old = slots.vacancies.identity();
        slots.vacancies.copy_from(&image.vacancies);
        slots.vacancies.identity = Identity::exchange(old, unissued, image.vacancies.identity());

        slots.forget_objects();
        for key in &image.live {
            objects.set_key(key.index(), *key);
            slots.live.insert(key.index());
            if slots.settings.policy == Policy::Recycle {
                slots.ages.push(key.index());
            }
        }
        image.idle.iter().for_each(|key| slots.cold.push_back(*key, objects));
        image.timers.iter().for_each(|(index, left)| slots.timers.set(*index, *left));
        (slots.admitted, slots.total) = (image.live.len(), image.live.len() + image.idle.len());
        slots.choose_path();
    }

    /// Drops the objects below slot `end` without hooks or events, and keeps the handles below
    /// generation `unissued` dead.
    pub(crate) fn wipe(&mut self, end: usize, unissued: u32) {
        self.slots.forget_objects();
        self.slots.vacancies.vacate_all(end, unissued);
        self.slots.choose_path();
        let mut rest = Discard { objects: &mut self.objects, slots: 0..end };
        rest.run();
    }
}

/// Goes on dropping objects if one's `Drop` panics.
struct Discard<'a, O: Objects + ?Sized> {
    objects: &'a mut O,
    slots: core::ops::Range<usize>,
}

impl<O: Objects + ?Sized> Discard<'_, O> {
    fn run(&mut self) {
        for index in &mut self.slots {
            if self.objects.key(index).is_some() {
                self.objects.discard(index);
            }
        }
    }
}

impl<O: Objects + ?Sized> Drop for Discard<'_, O> {
    fn drop(&mut self) {
        self.run();
    }
}
