//! Plans the pools that the game already has, and that a level gives a `base`.

use alloc::collections::BTreeSet;

use super::blame;
use super::pools::{Planner, Subject};
use crate::text::{Printable, lower_case};
use crate::{Error, ErrorKind, LevelPool, Result, Threading};

impl<'l, M: Threading> Planner<'_, 'l, M> {
    /// The tables without a `base` are planned already.
    pub(super) fn plan_heirs(&mut self, heirs: &[&'l LevelPool]) -> Result<()> {
        let level = self.plan.level;
        let pools = heirs.iter().filter_map(|table| self.find(&table.name, "").ok());
        let based = pools.map(|pool| Subject::of(&pool)).collect();
        for table in heirs {
            let at = |key| move |error| blame(level, Some(table), key, error);
            let base = self.base_of(table, &based).map_err(at("base"))?;
            self.plan_table(table, base).map_err(at(""))?;
        }
        Ok(())
    }

    /// The place of the base's change, if the level has a table for it.
    fn base_of(&self, table: &LevelPool, based: &BTreeSet<Subject>) -> Result<Option<usize>> {
        let name = table.base.as_deref().unwrap_or_default();
        let refuse = |rule: &str| {
            Error::in_pool(ErrorKind::InvalidLevel, &table.name).because(format_args!(
                "the game already has this pool, so its base must {rule}, unlike `{}`; to declare \
                 a variant, choose another name",
                Printable(name)
            ))
        };
        let is_variant = self.variants.contains_key(&lower_case(name));
        let base = (!is_variant).then(|| self.find(name, "A base is a pool of the game"));
        let Some(base) = base.transpose()?.filter(|base| !based.contains(&Subject::of(base)))
        else {
            return Err(refuse("have no `base` itself"));
        };
        let heir = self.find(&table.name, "")?;
        if (heir.registration.describe)().pool_type != (base.registration.describe)().pool_type {
            return Err(refuse("be of the same type and kind"));
        }
        Ok(self.planned.get(&Subject::of(&base)).copied())
    }
}
