//! Works out everything that a level changes, and finds every error, before anything is changed.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::TypeId;

use super::variant_key;
use crate::object::AnyBlueprint;
use crate::registry::any_pool::{View, ViewMut};
use crate::registry::catalog::Registration;
use crate::registry::kind::Start;
use crate::registry::membership::accept;
use crate::registry::names::{Candidate, choose};
use crate::settings::Conflict;
use crate::text::{Printable, nearest, same_letters};
use crate::{AnyPool, Error, ErrorKind, Level, LevelPool, MAX_POOLS, RegistryOf, Result};
use crate::{Settings, Threading};

/// What becomes of one pool.
pub(super) struct Change<'l, M: Threading> {
    pub(super) target: Target<M>,
    pub(super) name: Arc<str>,
    pub(super) registration: Registration,
    pub(super) table: Option<&'l LevelPool>,
    pub(super) settings: Settings,
    /// `None` if the prototype stays as it is.
    pub(super) blueprint: Option<Box<dyn AnyBlueprint>>,
    /// The settings that its variants start from.
    heritage: Settings,
    /// A declared pool of its type, to make variants from.
    ordinal: u16,
}

pub(super) enum Target<M: Threading> {
    Placed(usize),
    /// It has no objects and no place yet.
    New {
        pool: Box<M::Erased>,
        ordinal: Option<u16>,
    },
}

impl<M: Threading> Target<M> {
    fn pool<'a>(&'a self, registry: &'a RegistryOf<M>) -> Result<&'a dyn AnyPool> {
        match self {
            Self::Placed(tag) => registry.pools[*tag].any().ok_or_else(|| registry.lent_out(*tag)),
            Self::New { pool, .. } => Ok(M::upcast(pool)),
        }
    }

    fn pool_mut<'a>(&'a mut self, registry: &'a mut RegistryOf<M>) -> Result<&'a mut dyn AnyPool> {
        match self {
            Self::Placed(tag) => registry.lend_any(*tag),
            Self::New { pool, .. } => Ok(M::upcast_mut(pool)),
        }
    }
}

pub(super) struct Plan<'l, M: Threading> {
    level: &'l Level,
    changes: Vec<Change<'l, M>>,
    /// The tags of the variants that the level declares again.
    kept: BTreeSet<usize>,
}

impl<'l, M: Threading> Plan<'l, M> {
    pub(super) fn new(registry: &RegistryOf<M>, level: &'l Level) -> Result<Self> {
        let (old_variants, pools): (Vec<_>, _) = registry.candidates_by_origin();
        let old_variants = old_variants.into_iter().map(|pool| (variant_key(pool.name), pool));
        let mut planner = Planner {
            registry,
            pools,
            old_variants: old_variants.collect(),
            variants: BTreeMap::new(),
            planned: BTreeMap::new(),
            plan: Self { level, changes: Vec::new(), kept: BTreeSet::new() },
        };
        planner.run()?;
        Ok(planner.plan)
    }

    pub(super) fn keeps(&self, tag: usize) -> bool {
        self.kept.contains(&tag)
    }

    /// Allocates every pool's slots, or none.
    pub(super) fn make_room(&mut self, registry: &mut RegistryOf<M>) -> Result<()> {
        for done in 0..self.changes.len() {
            let Change { target, settings, table, .. } = &mut self.changes[done];
            let made = match target.pool_mut(registry)?.view_mut() {
                ViewMut::Slots(core) => core.reserve_under(settings),
                ViewMut::Shared(pool) => pool.admit(settings),
            };
            let Err(error) = made else { continue };
            let error = blame(self.level, *table, "size", error);
            for Change { target, settings, .. } in &mut self.changes[..=done] {
                let core = target.pool_mut(registry)?.core_mut();
                core.into_iter().for_each(|core| core.unreserve(settings));
            }
            return Err(error);
        }
        Ok(())
    }

    pub(super) fn into_changes(mut self) -> impl Iterator<Item = Change<'l, M>> {
        core::mem::take(&mut self.changes).into_iter()
    }
}

/// Looking at the pool of a `shared` type makes it for good, so a level that fails leaves it as
/// full as its first use would have.
impl<M: Threading> Drop for Plan<'_, M> {
    fn drop(&mut self) {
        for change in &self.changes {
            if let Target::New { pool, ordinal: Some(_) } = &change.target
                && let View::Shared(pool) = M::upcast(pool).view()
            {
                let _ = pool.prewarm(usize::MAX);
            }
        }
    }
}

/// Which pool a change is for.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Placed(usize),
    Declared(TypeId, Option<u16>),
    Variant(String),
}

impl Subject {
    fn of(pool: &Candidate<'_>) -> Self {
        let declared = || Self::Declared((pool.registration.describe)().pool_type, pool.ordinal);
        pool.tag.map_or_else(declared, Self::Placed)
    }
}

struct Planner<'r, 'l, M: Threading> {
    registry: &'r RegistryOf<M>,
    /// The pools that code declares or registers.
    pools: Vec<Candidate<'r>>,
    old_variants: BTreeMap<String, Candidate<'r>>,
    variants: BTreeMap<String, &'l LevelPool>,
    /// Places in the plan's changes.
    planned: BTreeMap<Subject, usize>,
    plan: Plan<'l, M>,
}

impl<'r, 'l, M: Threading> Planner<'r, 'l, M> {
    fn run(&mut self) -> Result<()> {
        let (level, registry) = (self.plan.level, self.registry);
        registry.check_none_lent()?;
        let (variants, others): (Vec<_>, Vec<_>) =
            level.pools.iter().partition(|table| table.base.is_some());
        self.check_count(variants.len().saturating_sub(self.old_variants.len()))?;
        for table in &variants {
            self.name_variant(table).map_err(|error| blame(level, Some(table), "", error))?;
        }
        for table in others {
            self.plan_table(table).map_err(|error| blame(level, Some(table), "", error))?;
        }
        let is_unmentioned = |pool: &&Candidate<'_>| {
            let has_fault =
                |tag: usize| registry.pools[tag].any().is_none_or(|pool| pool.has_fault());
            pool.tag.is_some_and(|tag| !has_fault(tag))
                && !self.planned.contains_key(&Subject::of(pool))
        };
        for pool in self.pools.iter().filter(is_unmentioned).copied().collect::<Vec<_>>() {
            self.plan_pool(pool, None)?;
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

    fn name_variant(&mut self, table: &'l LevelPool) -> Result<()> {
        if let Some(taken) = self.pools.iter().find(|pool| same_letters(pool.name, &table.name)) {
            return Err(duplicate(table).because(format_args!(
                "the game already has a pool called `{}`; remove `base` to tune that one, or give \
                 the variant another name",
                Printable(taken.name)
            )));
        }
        let earlier = self.variants.insert(variant_key(&table.name), table);
        earlier.map_or(Ok(()), |earlier| Err(repeated(table, earlier)))
    }

    fn plan_table(&mut self, table: &'l LevelPool) -> Result<()> {
        if let Some(variant) = self.variants.get(&variant_key(&table.name)) {
            return Err(repeated(table, variant));
        }
        let pool = self.find(&table.name, "To declare a variant, add `base = \"Type\"`")?;
        match self.planned.get(&Subject::of(&pool)).and_then(|at| self.plan.changes[*at].table) {
            Some(earlier) => Err(repeated(table, earlier)),
            None => self.plan_pool(pool, Some(table)).map(drop),
        }
    }

    fn find(&self, name: &str, advice: &str) -> Result<Candidate<'r>> {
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

    fn plan_pool(&mut self, pool: Candidate<'r>, table: Option<&'l LevelPool>) -> Result<usize> {
        let Candidate { registration, ordinal, .. } = pool;
        let name = Arc::from(pool.name);
        let target = match pool.tag {
            Some(tag) => Target::Placed(tag),
            None => {
                Target::New { pool: make::<M>(registration, ordinal.unwrap_or(0), &name)?, ordinal }
            }
        };
        // It joins the plan before anything can fail, for the sake of the plan's `Drop`.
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
        let (level, change) = (self.plan.level, &mut self.plan.changes[place]);
        let pool = change.target.pool(self.registry)?;
        change.settings = settings(level, table, heritage, pool)?;
        change.blueprint = self.registry.levels.tuners.retune(pool, registration, table, level)?;
        Ok(place)
    }

    /// Plans a variant, after any that it descends from.
    fn plan_lineage(&mut self, youngest: &'l LevelPool) -> Result<()> {
        let level = self.plan.level;
        let (mut lineage, mut seen) = (Vec::new(), BTreeSet::new());
        let (mut name, mut child) = (&*youngest.name, youngest);
        let mut base = loop {
            let key = variant_key(name);
            let at_base = |error| blame(level, Some(child), "base", error);
            if let Some(place) = self.planned.get(&Subject::Variant(key.clone())) {
                break *place;
            }
            let Some(table) = self.variants.get(&key).copied() else {
                let advice = "A base is a pool of the game, or a variant in this level";
                let pool = self.find(name, advice).map_err(at_base)?;
                break match self.planned.get(&Subject::of(&pool)) {
                    Some(place) => *place,
                    None => self.plan_pool(pool, None).map_err(at_base)?,
                };
            };
            if !seen.insert(key) {
                let error = Error::in_pool(ErrorKind::InvalidLevel, &child.name);
                return Err(at_base(error.because("its `base` leads back to itself")));
            }
            lineage.push(table);
            (name, child) = (table.base.as_deref().unwrap_or_default(), table);
        };
        for table in lineage.into_iter().rev() {
            base = self
                .plan_variant(table, base)
                .map_err(|error| blame(level, Some(table), "", error))?;
        }
        Ok(())
    }

    fn plan_variant(&mut self, table: &'l LevelPool, base: usize) -> Result<usize> {
        let (level, registry, base) = (self.plan.level, self.registry, &self.plan.changes[base]);
        let (registration, ordinal, name) =
            (base.registration, base.ordinal, Arc::clone(&table.name));
        let model = base.target.pool(registry)?;
        let settings = settings(level, Some(table), base.heritage, model)?;
        let inherited = match &base.blueprint {
            Some(blueprint) => blueprint.fork(),
            None => model.fork_blueprint()?,
        };
        let tuners = &registry.levels.tuners;
        let blueprint = tuners.tune(&*inherited, model, registration, Some(table), level)?;
        let blueprint = blueprint.unwrap_or(inherited);
        let key = variant_key(&name);
        let (target, blueprint) = match self.reusable(&key, registration)? {
            Some(tag) => {
                self.plan.kept.insert(tag);
                (Target::Placed(tag), Some(blueprint))
            }
            None => {
                let mut pool = make::<M>(registration, ordinal, &name)?;
                M::upcast_mut(&mut pool).become_variant(&name, settings, blueprint)?;
                (Target::New { pool, ordinal: None }, None)
            }
        };
        let (table, heritage) = (Some(table), settings);
        let change =
            Change { target, name, registration, table, settings, blueprint, heritage, ordinal };
        Ok(self.add(Subject::Variant(key), change))
    }

    /// The tag of the variant that an earlier level declared with this name and type.
    fn reusable(&self, key: &str, registration: Registration) -> Result<Option<usize>> {
        let Some(Candidate { name, tag: Some(tag), registration: old, .. }) =
            self.old_variants.get(key)
        else {
            return Ok(None);
        };
        let (old, new) = ((old.describe)(), (registration.describe)());
        if old.pool_type == new.pool_type {
            return Ok(Some(*tag));
        }
        if self.registry.pools[*tag].any().is_some_and(|pool| pool.stats().live > 0) {
            return Err(Error::in_pool(ErrorKind::InUse, &Arc::from(*name)).because(format_args!(
                "it has live `{}` objects, so it cannot become a pool of `{}` yet",
                old.type_name, new.type_name
            )));
        }
        Ok(None)
    }

    fn add(&mut self, subject: Subject, change: Change<'l, M>) -> usize {
        let place = self.plan.changes.len();
        self.plan.changes.push(change);
        self.planned.insert(subject, place);
        place
    }
}

impl<M: Threading> RegistryOf<M> {
    /// The variants, and the pools that code declares or registers.
    pub(super) fn candidates_by_origin(&self) -> (Vec<Candidate<'_>>, Vec<Candidate<'_>>) {
        self.candidates(None).into_iter().partition(|pool| {
            pool.tag
                .and_then(|tag| self.entries[tag].as_ref())
                .is_some_and(|entry| entry.is_variant())
        })
    }
}

fn make<M: Threading>(
    registration: Registration,
    ordinal: u16,
    name: &Arc<str>,
) -> Result<Box<M::Erased>> {
    accept::<M>((registration.make)(ordinal.into(), Start { identity: None, lazy: true }), name)
}

/// `table` laid over `own`, for a pool of the same kind as `model`.
fn settings(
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

/// Points an error at the line that states `key`.
fn blame(level: &Level, table: Option<&LevelPool>, key: &str, error: Error) -> Error {
    error.located(level.file.as_ref(), table.and_then(|table| table.line_of(key)))
}

fn duplicate(table: &LevelPool) -> Error {
    Error::in_pool(ErrorKind::DuplicateName, &table.name)
}

fn repeated(table: &LevelPool, other: &LevelPool) -> Error {
    let line = other.line.map(|line| alloc::format!(" on line {line}")).unwrap_or_default();
    duplicate(table).because(format_args!(
        "`{}`{line} means the same pool; merge the two tables",
        Printable(&other.name)
    ))
}
