//! Matches a level's tables with the pools that code declares or registers.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::TypeId;

use super::{Change, Plan, Target, blame};
use crate::registry::catalog::Registration;
use crate::registry::kind::Start;
use crate::registry::membership::accept;
use crate::registry::names::{Candidate, choose};
use crate::settings::Conflict;
use crate::text::{Printable, lower_case, nearest, same_letters};
use crate::{
    AnyPool, Error, ErrorKind, Level, LevelPool, MAX_POOLS, RegistryOf, Result, Settings, Threading,
};

/// Which pool a change is for.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Placed(usize),
    Declared(TypeId, Option<u16>),
    Variant(String),
}

impl Subject {
    pub(super) fn of(pool: &Candidate<'_>) -> Self {
        let declared = || Self::Declared((pool.registration.describe)().pool_type, pool.ordinal);
        pool.tag.map_or_else(declared, Self::Placed)
    }
}

pub(super) struct Planner<'r, 'l, M: Threading> {
    pub(super) registry: &'r RegistryOf<M>,
    /// The pools that code declares or registers.
    pub(super) pools: Vec<Candidate<'r>>,
    pub(super) old_variants: BTreeMap<String, Candidate<'r>>,
    pub(super) variants: BTreeMap<String, &'l LevelPool>,
    /// Places in the plan's changes.
    pub(super) planned: BTreeMap<Subject, usize>,
    pub(super) plan: &'r mut Plan<'l, M>,
}

impl<'r, 'l, M: Threading> Planner<'r, 'l, M> {
    pub(super) fn new(registry: &'r RegistryOf<M>, plan: &'r mut Plan<'l, M>) -> Self {
        let (old_variants, pools) = registry.candidates_by_origin();
        let old_variants =
            old_variants.into_iter().map(|pool| (lower_case(pool.name), pool)).collect();
        let (variants, planned) = Default::default();
        Self { registry, pools, old_variants, variants, planned, plan }
    }

    pub(super) fn run(&mut self) -> Result<()> {
        let (level, registry) = (self.plan.level, self.registry);
        registry.check_none_lent()?;
        let (based, others): (Vec<_>, Vec<_>) =
            level.pools.iter().partition(|table| table.base.is_some());
        let (heirs, variants): (Vec<_>, Vec<_>) = based
            .into_iter()
            .partition(|table| self.pools.iter().any(|pool| same_letters(pool.name, &table.name)));
        self.check_count(variants.len().saturating_sub(self.old_variants.len()))?;
        for table in &variants {
            self.name_variant(table).map_err(|error| blame(level, Some(table), "", error))?;
        }
        for table in others {
            self.plan_table(table, None).map_err(|error| blame(level, Some(table), "", error))?;
        }
        self.plan_heirs(&heirs)?;
        let is_unmentioned = |pool: &&Candidate<'_>| {
            let has_fault =
                |tag: usize| registry.pools[tag].any().is_none_or(|pool| pool.has_fault());
            pool.tag.is_some_and(|tag| !has_fault(tag))
                && !self.planned.contains_key(&Subject::of(pool))
        };
        for pool in self.pools.iter().filter(is_unmentioned).copied().collect::<Vec<_>>() {
            self.plan_pool(pool, None, None)?;
        }
        variants.into_iter().try_for_each(|table| self.plan_lineage(table))?;
        let is_new = |change: &&Change<'_, M>| matches!(change.target, Target::New { .. });
        self.check_count(self.plan.changes.iter().filter(is_new).count())
    }

    fn check_count(&self, new_pools: usize) -> Result<()> {
        if self.registry.pools.len() - self.registry.free.len() + new_pools <= MAX_POOLS {
            return Ok(());
        }
        let error = Error::new(ErrorKind::Limit)
            .because(format_args!("a registry holds at most {MAX_POOLS} pools"));
        Err(blame(self.plan.level, None, "", error))
    }

    pub(super) fn plan_table(&mut self, table: &'l LevelPool, base: Option<usize>) -> Result<()> {
        if let Some(variant) = self.variants.get(&lower_case(&table.name)) {
            return Err(repeated(table, variant));
        }
        let pool = self.find(&table.name, "To declare a variant, add `base = \"Type\"`")?;
        match self.planned.get(&Subject::of(&pool)).and_then(|at| self.plan.changes[*at].table) {
            Some(earlier) => Err(repeated(table, earlier)),
            None => self.plan_pool(pool, Some(table), base).map(drop),
        }
    }

    pub(super) fn find(&self, name: &str, advice: &str) -> Result<Candidate<'r>> {
        choose(name, &self.pools).map_err(|error| {
            if error.kind() != ErrorKind::UnknownPool {
                return error;
            }
            let variants = self.variants.values().map(|table| &*table.name);
            let near = nearest(name, self.pools.iter().map(|pool| pool.name).chain(variants));
            let near = near.map(|near| alloc::format!("; did you mean `{}`?", Printable(near)));
            error.because(format_args!(
                "there is no such pool{} {advice}. A generic or unlisted type is known by name \
                 once `pools.pool::<Type>()` has been called",
                near.as_deref().unwrap_or(".")
            ))
        })
    }

    /// `base` is the place of an earlier change, whose overrides this pool takes too.
    pub(super) fn plan_pool(
        &mut self,
        pool: Candidate<'r>,
        table: Option<&'l LevelPool>,
        base: Option<usize>,
    ) -> Result<usize> {
        let Candidate { registration, ordinal, .. } = pool;
        let name = Arc::from(pool.name);
        let target = match pool.tag {
            Some(tag) => Target::Placed(tag),
            None => {
                Target::New { pool: make::<M>(registration, ordinal.unwrap_or(0), &name)?, ordinal }
            }
        };
        let heritage = target.pool(self.registry)?.own_settings();
        let ordinal = ordinal.unwrap_or(0);
        let change = Change {
            target,
            name,
            registration,
            table,
            settings: heritage,
            blueprint: None,
            heritage,
            ordinal,
        };
        let place = self.add(Subject::of(&pool), change);
        let (earlier, rest) = self.plan.changes.split_at_mut(place);
        let (level, change) = (self.plan.level, &mut rest[0]);
        let base = base.and_then(|base| earlier[base].blueprint.as_deref());
        let pool = change.target.pool(self.registry)?;
        change.settings = settings(level, table, heritage, pool)?;
        change.blueprint =
            self.registry.levels.tuners.retune(pool, base, registration, table, level)?;
        Ok(place)
    }

    pub(super) fn add(&mut self, subject: Subject, change: Change<'l, M>) -> usize {
        let place = self.plan.changes.len();
        self.plan.changes.push(change);
        self.planned.insert(subject, place);
        place
    }
}

pub(super) fn make<M: Threading>(
    registration: Registration,
    ordinal: u16,
    name: &Arc<str>,
) -> Result<Box<M::Erased>> {
    accept::<M>((registration.make)(ordinal.into(), Start::Level), name)
}

/// `table` laid over `own`, for a pool of the same kind as `model`.
pub(super) fn settings(
    level: &Level,
    table: Option<&LevelPool>,
    own: Settings,
    model: &dyn AnyPool,
) -> Result<Settings> {
    let Some(table) = table else { return Ok(own) };
    let (settings, shared) = (table.settings.over(own), model.core().is_none());
    let key = Conflict::find(&settings, shared).map_or("", |conflict| conflict.setting);
    Conflict::check(&settings, shared, &table.name)
        .map_err(|error| blame(level, Some(table), key, error))?;
    Ok(settings)
}

fn duplicate(table: &LevelPool) -> Error {
    Error::in_pool(ErrorKind::DuplicateName, &table.name)
}

pub(super) fn repeated(table: &LevelPool, other: &LevelPool) -> Error {
    let line = other.line.map(|line| alloc::format!(" on line {line}")).unwrap_or_default();
    duplicate(table).because(format_args!(
        "`{}`{line} means the same pool; merge the two tables",
        Printable(&other.name)
    ))
}
