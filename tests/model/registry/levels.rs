//! Random levels, which change the settings of running pools and declare variants.

use std::collections::BTreeMap;

use pool_core::{ErrorKind, Level, Settings};

use super::members::Member;
use super::world::{World, kind};
use crate::calls::{settings, state};
use crate::reference::Reference;

/// Each variant and its base.
const VARIANTS: [(&str, &str); 3] = [("lord", "Owner"), ("copy", "Buffered"), ("flake", "Flat")];

fn is_variant(member: &Member) -> bool {
    VARIANTS.iter().any(|(name, _)| *name == member.name)
}

fn retune(reference: &mut Reference, settings: Settings) {
    let stats = reference.stats();
    let shrinks = settings.size < reference.settings.size.min(stats.live + stats.idle);
    reference.configure(settings);
    if shrinks {
        reference.shrink_to(settings.size);
    }
}

impl World<'_> {
    pub fn apply(&mut self) {
        let (mut level, mut stated) = (Level::new(), BTreeMap::new());
        let variants = VARIANTS.iter().filter(|(_, base)| self.members.find(base).is_some());
        let variants: Vec<_> = variants.filter(|_| self.rng.bool()).copied().collect();
        let others =
            self.members.all.iter().filter(|member| !is_variant(member) && self.rng.bool());
        let others: Vec<_> = others.map(|member| member.name.clone()).collect();
        for name in others.into_iter().chain(variants.iter().map(|(name, _)| name.to_string())) {
            let settings = settings(self.rng);
            state!(level.pool(&name), settings);
            stated.insert(name, settings);
        }
        for (name, base) in &variants {
            level.pool(name).base(base);
        }
        if self.members.all.iter().any(|member| member.lent) {
            return assert_eq!(kind(self.pools.apply(&level)), Some(ErrorKind::InUse));
        }
        if self.rng.u8(..5) == 0 {
            level.pool("nonesuch");
            return assert_eq!(kind(self.pools.apply(&level)), Some(ErrorKind::UnknownPool));
        }
        self.pools.apply(&level).unwrap();

        self.drop_variants(|member| {
            member.reference.live.is_empty() && !stated.contains_key(&member.name)
        });
        for (name, base) in variants {
            let Member { door, reference, .. } = self.members.named(base);
            let prototype = reference.prototype;
            let (door, reference) = door.variant(self.pools, name, stated[name]);
            if self.members.find(name).is_none() {
                self.members.join(name, door, reference);
            }
            self.members.named(name).reference.edit_prototype(prototype);
        }
        for member in &mut self.members.all {
            let own = (!is_variant(member)).then_some(member.reference.own_settings);
            if let Some(settings) = stated.get(&member.name).copied().or(own) {
                retune(&mut member.reference, settings);
            }
            member.reference.prewarm(usize::MAX);
        }
    }

    pub fn end_level(&mut self) {
        self.pools.end_level();
        let ends = |reference: &&mut Reference| !reference.settings.persistent;
        self.members.present().filter(ends).for_each(Reference::clear);
        self.members.settle();
        self.drop_variants(|member| !member.lent && !member.reference.settings.persistent);
        self.members.present().filter(ends).for_each(|pool| pool.configure(pool.own_settings));
    }

    fn drop_variants(&mut self, goes: impl Fn(&Member) -> bool) {
        while let Some(place) =
            self.members.all.iter().position(|pool| is_variant(pool) && goes(pool))
        {
            self.members.remove(place);
        }
    }
}
