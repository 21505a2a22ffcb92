//! Turns the counters of a play-through into the level that it needed.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::variant_key;
use crate::registry::any_pool::View;
use crate::registry::names::{Candidate, choose};
use crate::{AnyPool, Level, LevelPool, MAX_OBJECTS, Policy, RegistryOf, Settings, Threading};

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
        let is_global = |pool: &Candidate<'_>, (registration, global): &&(_, &dyn AnyPool)| {
            let pool_type = |registration: &crate::registry::catalog::Registration| {
                (registration.describe)().pool_type
            };
            global.name() == pool.name && pool_type(registration) == pool_type(&pool.registration)
        };
        let mut tables = Vec::new();
        for candidate in &pools {
            let pool = match candidate.tag {
                Some(tag) => self.pools[tag].any(),
                None => globals
                    .iter()
                    .find(|global| is_global(candidate, global))
                    .map(|(_, pool)| *pool),
            };
            let Some(pool) = pool.filter(|pool| !pool.has_fault()) else { continue };
            let entry = candidate.tag.and_then(|tag| self.entries[tag].as_ref());
            let table = entry.and_then(|entry| self.levels.table(entry));
            let mut table = table.cloned().unwrap_or_else(|| LevelPool::new(""));
            table.name = match choose(candidate.name, &pools) {
                Ok(_) => candidate.name.into(),
                Err(_) => candidate.path().into(),
            };
            let settings = table.settings.over(pool.own_settings());
            tables.push(resized(table, settings, demand(pool, settings)));
        }
        let mut all_variants = self.levels.past_variants.clone();
        all_variants.extend(variants.iter().filter_map(|pool| self.suggest_variant(pool.tag?)));
        tables.extend(all_variants.into_values());
        Level { file: None, pools: tables }
    }

    /// Starts every pool's counters over, so that [`suggest_level`](Self::suggest_level) and
    /// [`report`](Self::report) tell of what follows.
    pub fn reset_stats(&mut self) {
        self.settle();
        self.pools.iter_mut().filter_map(|pool| pool.any_mut()).for_each(|pool| pool.reset_stats());
        self.shared_globals().for_each(|pool| pool.reset_stats());
        // A variant that is still here may descend from one that is gone.
        let mut forgotten = core::mem::take(&mut self.levels.past_variants);
        let mut kept = BTreeMap::new();
        for (_, table) in self.levels.tables.values() {
            let mut base = table.base.as_deref().map(variant_key);
            while let Some((key, table)) = base.and_then(|key| forgotten.remove_entry(&key)) {
                base = table.base.as_deref().map(variant_key);
                kept.insert(key, table);
            }
        }
        let is_here = |key: &String| {
            self.levels.tables.values().any(|(_, table)| variant_key(&table.name) == *key)
        };
        kept.retain(|key, _| !is_here(key));
        self.levels.past_variants = kept;
    }

    /// Keeps the suggestion for a variant that is about to go.
    pub(super) fn remember_variant(&mut self, tag: usize) {
        let suggestion = self.suggest_variant(tag);
        self.levels.past_variants.extend(suggestion);
    }

    fn suggest_variant(&self, tag: usize) -> Option<(String, LevelPool)> {
        let (pool, table) =
            (self.pools[tag].any()?, self.levels.table(self.entries[tag].as_ref()?)?);
        let (key, settings) = (variant_key(&table.name), pool.settings());
        let past = self.levels.past_variants.get(&key).and_then(|past| past.settings.size);
        let size = demand(pool, settings).max(past.unwrap_or(0));
        Some((key, resized(table.clone(), settings, size)))
    }
}

/// The most objects that the pool's takes can have needed.
fn demand(pool: &dyn AnyPool, settings: Settings) -> usize {
    let stats = pool.stats();
    let unserved = if settings.policy == Policy::Wait { stats.misses } else { stats.refusals };
    let hidden = match pool.view() {
        View::Slots(core) => core.slots.hidden_demand,
        View::Shared(pool) => pool.detached(),
    };
    let unserved = usize::try_from(unserved).unwrap_or(usize::MAX);
    stats.peak.saturating_add(unserved).saturating_add(hidden).min(MAX_OBJECTS)
}

/// `table`, which gave `settings`, changed so that `size` objects are always there.
fn resized(mut table: LevelPool, settings: Settings, size: usize) -> LevelPool {
    let size = if settings.policy == Policy::Grow { size } else { size.max(1) };
    table.size(size);
    if settings.max.is_some_and(|max| max < size) {
        table.max(size);
    }
    if settings.max_idle.is_some_and(|max_idle| max_idle < size) {
        table.max_idle(None);
    }
    table
}
