//! What a registry's save says about each pool, and how the loader finds its type.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::damaged;
use super::slots::SlotsRecord;
use crate::registry::Entry;
use crate::registry::catalog::Registration;
use crate::registry::kind::Kind;
use crate::slots::identity::Identity;
use crate::text::Printable;
use crate::{AnyPool, Error, ErrorKind, Result};

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Pool", deny_unknown_fields)]
pub(super) struct Header {
    pub(super) name: String,
    /// The name of the type's own pool, since paths and type ids vary between builds.
    #[serde(rename = "type")]
    type_name: String,
    kind: String,
    /// Which of the listed types with that name and kind it is, if its objects follow.
    pub(super) listed: Option<u32>,
    registered: bool,
    identity: Identity,
    /// A shared pool has none: only its tag is saved.
    pub(super) slots: Option<SlotsRecord>,
}

fn type_key(registration: &Registration) -> (&'static str, &'static str) {
    let own_name = registration.pools[0].name;
    (own_name, (registration.describe)().kind.label())
}

impl Header {
    pub(super) fn new(entry: &Entry, pool: &dyn AnyPool, listed: &[Registration]) -> Result<Self> {
        let key = type_key(&entry.registration);
        let place = (listed.iter().filter(|listed| type_key(listed) == key))
            .position(|listed| (listed.describe)().pool_type == entry.pool_type());
        let core = pool.core();
        if let Some(core) = core.filter(|core| place.is_none() && core.slots.len() > 0) {
            return Err(core.slots.error(ErrorKind::Uncopyable).because(format_args!(
                "the save would lose its live objects; add the pool of `{}` to the saved types",
                (entry.registration.describe)().type_name
            )));
        }
        let mut slots = core.map(SlotsRecord::new);
        if let Some(slots) = &mut slots {
            // First use gives a declared pool the same constructor again.
            slots.factory &= !entry.is_made_by_use();
        }
        // A pool with a fault has no prototype, and never has objects.
        let has_objects = core.is_some_and(|core| core.slots.fault.is_none());
        Ok(Self {
            name: (*entry.name).into(),
            type_name: key.0.into(),
            kind: key.1.into(),
            listed: place.filter(|_| has_objects).map(|place| place as u32),
            registered: entry.registered,
            identity: entry.identity,
            slots,
        })
    }

    fn is_of(&self, registration: &Registration) -> bool {
        type_key(registration) == (&self.type_name, &self.kind)
    }

    /// The type of the objects that follow, if any do.
    pub(super) fn listed_type(&self, listed: &[Registration]) -> Result<Option<Registration>> {
        let Some(place) = self.listed else { return Ok(None) };
        match listed.iter().filter(|listed| self.is_of(listed)).nth(place as usize) {
            Some(registration) => Ok(Some(*registration)),
            None => Err(self.unknown("add its pool to the saved types")),
        }
    }

    /// The pool's entry in a registry that has these `known` types.
    pub(super) fn entry(
        &self,
        tag: usize,
        listed: &[Registration],
        known: &[Known],
    ) -> Result<Entry> {
        let name = Arc::from(&*self.name);
        let registration = match self.listed_type(listed)? {
            Some(registration) => registration,
            None => self.unlisted_type(known)?,
        };
        if usize::from(self.identity.tag) != tag || !self.identity.is_possible() {
            return Err(damaged(&name, "its identity does not fit its place"));
        }
        if ((registration.describe)().kind == Kind::Shared) != self.slots.is_none() {
            return Err(damaged(&name, "its slots do not fit its kind"));
        }
        let (identity, registered) = (self.identity, self.registered);
        Ok(Entry {
            ordinal: registration.ordinal_of(&name),
            name,
            identity,
            registration,
            registered,
        })
    }

    /// Of several types with one name, it is the one that has a pool with this name.
    fn unlisted_type(&self, known: &[Known]) -> Result<Registration> {
        let types: Vec<_> = known.iter().filter(|known| self.is_of(&known.registration)).collect();
        let owners: Vec<_> =
            types.iter().filter(|known| known.pools.contains(&*self.name)).collect();
        match (&types[..], &owners[..]) {
            (&[only], _) | (_, &[&only]) => Ok(only.registration),
            ([], _) => Err(self.unknown("use one of its pools before loading")),
            _ => Err(self.unknown("several types have that name, so list this one when saving")),
        }
    }

    fn unknown(&self, fix: &str) -> Error {
        Error::in_pool(ErrorKind::UnknownPool, &Arc::from(&*self.name)).because(format_args!(
            "the save holds it as a `{}` pool of `{}`, a type that is not known here; {fix}",
            Printable(&self.kind),
            Printable(&self.type_name)
        ))
    }
}

/// A type that the loading registry could make pools of.
pub(super) struct Known {
    registration: Registration,
    /// The names of those that it has.
    pools: BTreeSet<Arc<str>>,
}

impl Known {
    /// Each type once.
    pub(super) fn all(entries: &[Option<Entry>], listed: &[Registration]) -> Vec<Self> {
        let made = entries.iter().flatten().map(|entry| (entry.registration, Some(&entry.name)));
        let others = listed.iter().copied().chain(crate::registry::catalog::linked());
        let mut types = BTreeMap::new();
        for (registration, name) in made.chain(others.map(|other| (other, None))) {
            let known = types
                .entry((registration.describe)().pool_type)
                .or_insert(Self { registration, pools: BTreeSet::new() });
            known.pools.extend(name.cloned());
        }
        types.into_values().collect()
    }
}
