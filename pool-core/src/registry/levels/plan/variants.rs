//! Plans the pools that a level declares with `base`.

use alloc::collections::BTreeSet;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::pools::{Planner, Subject, make, repeated, settings};
use super::{Change, Target, blame};
use crate::registry::catalog::Registration;
use crate::registry::names::Candidate;
use crate::text::lower_case;
use crate::{Error, ErrorKind, LevelPool, Result, Threading};

impl<'l, M: Threading> Planner<'_, 'l, M> {
    pub(super) fn name_variant(&mut self, table: &'l LevelPool) -> Result<()> {
        let earlier = self.variants.insert(lower_case(&table.name), table);
        earlier.map_or(Ok(()), |earlier| Err(repeated(table, earlier)))
    }

    /// Plans a variant, after any that it descends from.
    pub(super) fn plan_lineage(&mut self, youngest: &'l LevelPool) -> Result<()> {
        let level = self.plan.level;
        let (mut lineage, mut seen) = (Vec::new(), BTreeSet::new());
        let (mut name, mut child) = (&*youngest.name, youngest);
        let mut base = loop {
            let key = lower_case(name);
            let at_base = |error| blame(level, Some(child), "base", error);
            if let Some(place) = self.planned.get(&Subject::Variant(key.clone())) {
                break *place;
            }
            let Some(table) = self.variants.get(&key).copied() else {
                let advice = "A base is a pool of the game, or a variant in this level";
                let pool = self.find(name, advice).map_err(at_base)?;
                break match self.planned.get(&Subject::of(&pool)) {
                    Some(place) => *place,
                    None => self.plan_pool(pool, None, None).map_err(at_base)?,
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
        let blueprint = tuners.tune(&*inherited, None, model, registration, Some(table), level)?;
        let blueprint = blueprint.unwrap_or(inherited);
        let key = lower_case(&name);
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
}
