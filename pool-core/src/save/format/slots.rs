//! A pool's bookkeeping in a save, and the rules that it must meet.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::time::Duration;

use serde::{Deserialize, Serialize};

use super::damaged;
use crate::handle::key::{Key, SPENT};
use crate::settings::Conflict;
use crate::slots::bits::{Bits, WORD};
use crate::slots::identity::Identity;
use crate::slots::image::Image;
use crate::slots::vacancies::Vacancies;
use crate::slots::{Core, Objects};
use crate::{Error, ErrorKind, MAX_OBJECTS, Result, Settings, Stats};

/// Every slot is listed once, so the memory that a pool needs follows the length of its save.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Slots", deny_unknown_fields)]
pub struct SlotsRecord {
    settings: Settings,
    own_settings: Settings,
    stats: Stats,
    /// The pool's constructor is code that a save cannot name.
    pub(super) factory: bool,
    /// Slots and their generations, in the orders of [`Image`] and [`Vacancies`].
    live: Vec<(u32, u32)>,
    idle: Vec<(u32, u32)>,
    vacant: Vec<(u32, u32)>,
    retired: Vec<u32>,
    floors: Vec<u32>,
    timers: Vec<(u32, Duration)>,
}

impl SlotsRecord {
    pub(super) fn new(core: &Core<dyn Objects + '_>) -> Self {
        let mut image = Image::default();
        image.capture(core);
        let (vacancies, occupied) = (&image.vacancies, &mut image.occupied);
        vacancies.free.iter().for_each(|key| occupied.insert(key.index()));
        let retired = (0..vacancies.end).filter(|slot| !occupied.contains(*slot));
        let pairs =
            |keys: &[Key]| keys.iter().map(|key| (key.index() as u32, key.generation())).collect();
        Self {
            settings: image.settings,
            own_settings: image.own_settings,
            stats: image.stats,
            factory: core.objects.has_own_constructor(),
            live: pairs(&image.live),
            idle: pairs(&image.idle),
            vacant: pairs(&vacancies.free),
            retired: retired.map(|slot| slot as u32).collect(),
            floors: vacancies.floors.clone(),
            timers: image.timers.iter().map(|(slot, left)| (*slot as u32, *left)).collect(),
        }
    }

    /// The slots of the live objects and of the idle ones.
    pub(super) fn slots(&self) -> [impl Iterator<Item = u32> + Clone; 2] {
        [&self.live, &self.idle].map(|list| list.iter().map(|(slot, _)| *slot))
    }

    /// The bookkeeping, if it is that of a sound pool.
    pub(super) fn image(&self, name: &Arc<str>, identity: Option<Identity>) -> Result<Image> {
        for settings in [&self.settings, &self.own_settings] {
            if let Some(conflict) = Conflict::find(settings, false) {
                return Err(damaged(name, conflict.message));
            }
        }
        let end = self.check_slots(name)?;
        self.check_generations(name, identity, end)?;
        self.check_stats(name)?;

        let tag = identity.map_or(0, |identity| identity.tag);
        let keys = |pairs: &[(u32, u32)]| {
            pairs
                .iter()
                .map(|(slot, generation)| Key::new(*generation, tag, *slot as usize))
                .collect()
        };
        let [live, idle] = self.slots();
        let mut occupied = no_slots(end);
        live.for_each(|slot| occupied.insert(slot as usize));
        self.check_timers(name, occupied.clone())?;
        idle.for_each(|slot| occupied.insert(slot as usize));
        Ok(Image {
            name: Arc::clone(name),
            settings: self.settings,
            own_settings: self.own_settings,
            stats: self.stats,
            vacancies: Vacancies {
                identity,
                end,
                free: keys(&self.vacant),
                floors: self.floors.clone(),
            },
            live: keys(&self.live),
            idle: keys(&self.idle),
            occupied,
            timers: self.timers.iter().map(|(slot, left)| (*slot as usize, *left)).collect(),
            ..Image::default()
        })
    }

    /// The rule that `pool` can build the objects of this record.
    pub(super) fn check_constructor(
        &self,
        name: &Arc<str>,
        pool: &Core<dyn Objects + '_>,
    ) -> Result<()> {
        if self.factory && !pool.objects.has_own_constructor() {
            return Err(Error::in_pool(ErrorKind::NoFactory, name).because(
                "its objects came from a constructor of its own, which no save can hold; build the \
                 pool again first, or apply its level, and then call `load`",
            ));
        }
        Ok(())
    }

    fn keyed(&self) -> impl Iterator<Item = &(u32, u32)> {
        self.live.iter().chain(&self.idle).chain(&self.vacant)
    }

    /// Returns how many slots there are.
    fn check_slots(&self, name: &Arc<str>) -> Result<usize> {
        let end = self.keyed().count() + self.retired.len();
        if end > MAX_OBJECTS || self.floors.len() > MAX_OBJECTS.div_ceil(WORD) {
            return Err(damaged(name, format_args!("it has more than {MAX_OBJECTS} slots")));
        }
        let mut seen = no_slots(end);
        for slot in self.keyed().map(|(slot, _)| slot).chain(&self.retired) {
            let slot = *slot as usize;
            if slot >= end {
                return Err(damaged(name, format_args!("it has {end} slots, so no slot {slot}")));
            }
            if seen.contains(slot) {
                return Err(damaged(name, format_args!("slot {slot} is listed twice")));
            }
            seen.insert(slot);
        }
        Ok(end)
    }

    fn check_generations(
        &self,
        name: &Arc<str>,
        identity: Option<Identity>,
        end: usize,
    ) -> Result<()> {
        let usable = match identity {
            Some(identity) if identity.is_possible() => identity.first..identity.spent(),
            None if end == 0 && self.floors.is_empty() => 0..0,
            _ => return Err(damaged(name, "its identity is missing or out of range")),
        };
        if self.floors.iter().any(|floor| *floor > SPENT) {
            return Err(damaged(name, "one of its `floors` is past the last generation"));
        }
        match self.keyed().find(|(_, generation)| !usable.contains(generation)) {
            Some((slot, generation)) => {
                Err(damaged(name, format_args!("slot {slot} cannot have generation {generation}")))
            }
            None => Ok(()),
        }
    }

    fn check_stats(&self, name: &Arc<str>) -> Result<()> {
        let Stats { live, idle, peak, created, misses, refusals, evictions } = self.stats;
        // No game counts this far, and it leaves the counters room to go on.
        let countable = [created, misses, refusals, evictions].iter().all(|count| count >> 63 == 0);
        let fits = (live, idle) == (self.live.len(), self.idle.len())
            && (live..=MAX_OBJECTS).contains(&peak);
        if countable && fits {
            Ok(())
        } else {
            Err(damaged(name, "its `stats` do not fit its slots"))
        }
    }

    fn check_timers(&self, name: &Arc<str>, mut untimed: Bits) -> Result<()> {
        for (slot, _) in &self.timers {
            if !untimed.contains(*slot as usize) {
                return Err(damaged(name, format_args!("slot {slot} has a timer too many")));
            }
            untimed.remove(*slot as usize);
        }
        Ok(())
    }
}

fn no_slots(end: usize) -> Bits {
    Bits { words: alloc::vec![0; end.div_ceil(WORD)] }
}
