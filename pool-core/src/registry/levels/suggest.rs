//! Turns the counters of a play-through into the level that it needed.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use core::any::{Any, TypeId};

use crate::registry::any_pool::View;
use crate::registry::names::{Candidate, choose};
use crate::text::lower_case;
use crate::{AnyPool, Level, LevelPool, MAX_OBJECTS, Policy, RegistryOf, Settings, Threading};

/// How a variant was declared, and how many objects it needed.
#[derive(Clone)]
pub(super) struct Variant {
    table: LevelPool,
    settings: Settings,
    demand: Demand,
    pool_type: TypeId,
}

impl<M: Threading> RegistryOf<M> {
    /// The last level applied, with sizes that would have served every take since the registry was
    /// made or [`reset_stats`](Self::reset_stats) was called. It covers every pool used in that
    /// time, so it can be asked for before or after `end_level`.
    ///
    /// A pool's size is its peak. A refused take counts as an object that was never released, so
    /// after refusals the size is too high, and one more play with it gives the exact one.
    pub fn suggest_level(&self) -> Level {
        let (variants, pools) = self.candidates_by_origin();
        let globals = self.globals();
        let global = |wanted: &Candidate<'_>| {
            let pool_type = (wanted.registration.describe)().pool_type;
            let mut pools = globals.iter().map(|(_, pool)| *pool);
            pools.find(|pool| {
                pool.name() == wanted.name && (*pool as &dyn Any).type_id() == pool_type
            })
        };
        let mut tables = Vec::new();
        for candidate in &pools {
            let pool = candidate.tag.map_or_else(|| global(candidate), |tag| self.pools[tag].any());
            let Some(pool) = pool.filter(|pool| !pool.has_fault()) else { continue };
            let entry = candidate.tag.and_then(|tag| self.entries[tag].as_ref());
            let table = entry.and_then(|entry| self.levels.table(entry));
            let mut table = table.cloned().unwrap_or_else(|| LevelPool::new(""));
            table.name = match choose(candidate.name, &pools) {
                Ok(_) => candidate.name.into(),
                Err(_) => candidate.path().into(),
            };
            let settings = table.settings.over(pool.own_settings());
            tables.push(resized(table, settings, Demand::of(pool, settings.policy)));
        }
        let mut all_variants = self.levels.past_variants.clone();
        all_variants.extend(variants.iter().filter_map(|pool| self.suggest_variant(pool.tag?)));
        tables.extend(reconcile(all_variants, &pools));
        Level { file: None, pools: tables }
    }

    /// Starts every pool's counters over, so that [`suggest_level`](Self::suggest_level) and
    /// [`report`](Self::report) tell of what follows.
    pub fn reset_stats(&mut self) {
        self.settle();
        self.pools.iter_mut().filter_map(|pool| pool.any_mut()).for_each(|pool| pool.reset_stats());
        self.shared_globals().for_each(|pool| pool.reset_stats());
        self.levels.past_variants.clear();
    }

    /// Keeps the suggestion for a variant that is about to go.
    pub(super) fn remember_variant(&mut self, tag: usize) {
        let suggestion = self.suggest_variant(tag);
        self.levels.past_variants.extend(suggestion);
    }

    fn suggest_variant(&self, tag: usize) -> Option<(String, Variant)> {
        let (pool, entry) = (self.pools[tag].any()?, self.entries[tag].as_ref()?);
        let (table, settings) = (self.levels.table(entry)?.clone(), pool.settings());
        let key = lower_case(&table.name);
        let past = self.levels.past_variants.get(&key).map(|past| past.demand);
        let demand = Demand::of(pool, settings.policy).max(past.unwrap_or_default());
        Some((key, Variant { table, settings, demand, pool_type: entry.pool_type() }))
    }
}

/// The tables for variants that may come from different levels. `pools` are those of the game.
fn reconcile(mut variants: BTreeMap<String, Variant>, pools: &[Candidate<'_>]) -> Vec<LevelPool> {
    let base = |variant: &Variant| variant.table.base.clone().unwrap_or_default();
    // A base may be gone since, or be of another type.
    loop {
        let is_stray = |variant: &Variant| match variants.get(&lower_case(&base(variant))) {
            Some(parent) => parent.pool_type != variant.pool_type,
            None => choose(&base(variant), pools).is_err(),
        };
        let strays: Vec<_> = variants
            .iter()
            .filter(|(_, variant)| is_stray(variant))
            .map(|(key, _)| key.clone())
            .collect();
        if strays.is_empty() {
            break;
        }
        strays.iter().for_each(|key| _ = variants.remove(key));
    }
    let table = |variant: &Variant| {
        let (mut table, settings) = (variant.table.clone(), variant.settings);
        // Or it may have other settings, which this one did not inherit.
        if variants.contains_key(&lower_case(&base(variant))) {
            table.policy(settings.policy).max(settings.max).max_idle(settings.max_idle);
        }
        resized(table, settings, variant.demand)
    };
    variants.values().map(table).collect()
}

/// The most objects that a pool's takes can have needed, which depends on the policy to come.
#[derive(Clone, Copy, Default)]
struct Demand {
    recycling: usize,
    /// Objects that an earlier level recycled would stay live.
    keeping: usize,
}

impl Demand {
    fn of(pool: &dyn AnyPool, policy: Policy) -> Self {
        let stats = pool.stats();
        let unserved = if policy == Policy::Wait { stats.misses } else { stats.refusals };
        let hidden = match pool.view() {
            View::Slots(core) => core.slots.hidden_demand,
            View::Shared(pool) => pool.detached(),
        };
        let add =
            |sum: usize, count: u64| sum.saturating_add(count.try_into().unwrap_or(usize::MAX));
        let recycling = add(stats.peak.saturating_add(hidden), unserved);
        Self { recycling, keeping: add(recycling, stats.evictions) }
    }

    fn max(self, other: Self) -> Self {
        Self {
            recycling: self.recycling.max(other.recycling),
            keeping: self.keeping.max(other.keeping),
        }
    }

    fn size(self, policy: Policy) -> usize {
        let size = match policy {
            Policy::Grow => self.keeping,
            Policy::Fixed | Policy::Wait => self.keeping.max(1),
            Policy::Recycle => self.recycling.max(1),
        };
        size.min(MAX_OBJECTS)
    }
}

/// `table`, which gave `settings`, changed so that the objects in `demand` are always there.
fn resized(mut table: LevelPool, settings: Settings, demand: Demand) -> LevelPool {
    let size = demand.size(settings.policy);
    table.size(size);
    if settings.max.is_some_and(|max| max < size) {
        table.max(size);
    }
    if settings.max_idle.is_some_and(|max_idle| max_idle < size) {
        table.max_idle(None);
    }
    table
}
