//! Finding a pool by name.
//!
//! An exact name wins. Failing that, letter case is ignored, and failing that, the name may be the
//! end of a path: `enemies::Bullet` for a type's own pool, or `Bullet::player` for another.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::TypeId;

use super::catalog::{self, Registration};
use super::id::Place;
use super::{AnyPool, Holds, PoolId, RegistryOf, Threading};
use crate::text::{Printable, nearest, same_letters};
use crate::{Error, ErrorKind, Pool, PoolKind, Poolable, Result};

pub(super) struct Names {
    /// The name and tag of each pool.
    known: BTreeSet<(Arc<str>, u16)>,
    /// Spellings looked up since the last change, so that a game can spawn by name every frame.
    resolved: BTreeMap<String, usize>,
}

impl Names {
    pub(super) const fn new() -> Self {
        Self { known: BTreeSet::new(), resolved: BTreeMap::new() }
    }

    pub(super) fn insert(&mut self, name: &Arc<str>, tag: u16) {
        self.known.insert((Arc::clone(name), tag));
        self.resolved.clear();
    }

    pub(super) fn remove(&mut self, name: &Arc<str>, tag: u16) {
        self.known.remove(&(Arc::clone(name), tag));
        self.resolved.clear();
    }

    /// The pools with exactly this name.
    pub(super) fn tags(&self, name: &Arc<str>) -> impl Iterator<Item = usize> + use<'_> {
        let all = (Arc::clone(name), 0)..=(Arc::clone(name), u16::MAX);
        self.known.range(all).map(|(_, tag)| usize::from(*tag))
    }
}

/// A pool that a name can mean, whether or not it has been made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate<'a> {
    pub(crate) name: &'a str,
    pub(crate) registration: Registration,
    /// Which of its type's declared pools it is, if any.
    pub(crate) ordinal: Option<u16>,
    /// Its place, once it has been made.
    pub(crate) tag: Option<usize>,
}

impl Candidate<'_> {
    /// The longest name that means this pool.
    pub(crate) fn path(&self) -> String {
        let description = (self.registration.describe)();
        match self.ordinal {
            Some(0) if description.kind == description.declared_kind => {
                description.type_name.into()
            }
            _ => format!("{}::{}", description.type_name, self.name),
        }
    }

    fn has_path(&self, query: &str) -> bool {
        let path = self.path();
        let tails = path.match_indices("::").map(|(place, _)| &path[place + 2..]);
        core::iter::once(&*path).chain(tails).any(|tail| same_letters(tail, query))
    }
}

impl<M: Threading> RegistryOf<M> {
    /// The pool with this name, made on first use. Letter case matters only between names that
    /// differ in nothing else. Where two pools share a name, add as much of the path as tells them
    /// apart: `enemies::Bullet`, or `Bullet::player`.
    ///
    /// # Errors
    ///
    /// If no pool or several have the name, or [`scope`](Self::scope) has lent it out.
    pub fn by_name(&mut self, name: &str) -> Result<&mut dyn AnyPool> {
        self.settle();
        let tag = match self.names.resolved.get(name) {
            Some(tag) => *tag,
            None => {
                let Candidate { registration, ordinal, tag, .. } =
                    choose(name, &self.candidates(None))?;
                let tag = tag.map_or_else(|| self.make(registration, ordinal.unwrap_or(0)), Ok)?;
                self.names.resolved.insert(name.into(), tag);
                tag
            }
        };
        self.lend_any(tag)
    }

    /// The id of the [`Pool`] of `T`s with this name. It is not made yet if it is only declared.
    ///
    /// # Errors
    ///
    /// If no pool of `T`s has the name.
    pub fn id<T: Poolable + 'static>(&self, name: &str) -> Result<PoolId<T>>
    where
        M: Holds<T>,
    {
        self.id_of::<Pool<T>>(name)
    }

    /// As [`id`](Self::id), for any kind of pool `P`.
    ///
    /// # Errors
    ///
    /// If no `P` has the name.
    pub fn id_of<P: PoolKind>(&self, name: &str) -> Result<PoolId<P::Object, P>>
    where
        M: Holds<P::Object>,
    {
        self.place_of(name, Registration::of::<P, M>()).map(PoolId::new)
    }

    /// The prototype of the [`Pool`] of `T`s with this name, which is made on first use.
    ///
    /// # Errors
    ///
    /// As for [`id`](Self::id), or if the pool cannot be made from its type's attributes alone.
    pub fn prototype<T: Poolable + 'static>(&mut self, name: &str) -> Result<&T>
    where
        M: Holds<T>,
    {
        let pool = self.by_id(self.id::<T>(name)?)?;
        pool.core.slots.fault.clone().map_or_else(|| Ok(pool.prototype()), Err)
    }

    fn place_of(&self, name: &str, registration: Registration) -> Result<Place> {
        let wanted = (registration.describe)();
        let is_wanted =
            |pool: &Candidate<'_>| (pool.registration.describe)().pool_type == wanted.pool_type;
        let resolved = self.names.resolved.get(name).and_then(|tag| self.candidate(*tag));
        let found = resolved.filter(is_wanted).map_or_else(
            || {
                let (typed, others): (Vec<_>, Vec<_>) =
                    self.candidates(Some(registration)).into_iter().partition(is_wanted);
                choose(name, &typed).map_err(|error| match choose(name, &others) {
                    Ok(other) => wrong_type(other, wanted.type_name),
                    Err(_) => error,
                })
            },
            Ok,
        )?;
        Ok(match found.tag.and_then(|tag| self.entries[tag].as_ref()) {
            Some(entry) if entry.registered || entry.ordinal.is_none() => {
                Place::Registered(entry.identity)
            }
            _ => Place::Declared(found.ordinal.unwrap_or(0)),
        })
    }

    fn candidate(&self, tag: usize) -> Option<Candidate<'_>> {
        let entry = self.entries[tag].as_ref()?;
        let (registration, ordinal) = (entry.registration, entry.ordinal);
        Some(Candidate { name: &entry.name, registration, ordinal, tag: Some(tag) })
    }

    /// Every pool that has been made, and then every one that a known type declares.
    pub(crate) fn candidates(&self, also: Option<Registration>) -> Vec<Candidate<'_>> {
        let mut pools: Vec<_> =
            (0..self.entries.len()).filter_map(|tag| self.candidate(tag)).collect();
        let used = self.entries.iter().flatten().map(|entry| entry.registration);
        let mut seen = BTreeSet::<TypeId>::new();
        let globals = self.globals().into_iter().map(|(registration, _)| registration);
        for registration in used.chain(also).chain(globals).chain(catalog::linked()) {
            let description = (registration.describe)();
            if description.kind != description.declared_kind || !seen.insert(description.pool_type)
            {
                continue;
            }
            for (ordinal, name) in registration.names() {
                if self.directory.find(&self.pools, description.pool_type, ordinal).is_none() {
                    pools.push(Candidate { name, registration, ordinal: Some(ordinal), tag: None });
                }
            }
        }
        pools
    }
}

/// The one pool that `name` means.
pub(crate) fn choose<'a>(name: &str, pools: &[Candidate<'a>]) -> Result<Candidate<'a>> {
    let rules: [&dyn Fn(&&Candidate<'_>) -> bool; 3] =
        [&|pool| pool.name == name, &|pool| same_letters(pool.name, name), &|pool| {
            pool.has_path(name)
        }];
    for rule in rules {
        match pools.iter().filter(rule).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(*only),
            ref several => return Err(ambiguous(name, several)),
        }
    }
    let error = Error::in_pool(ErrorKind::UnknownPool, &name.into());
    let fix = "a type is known by name once `pools.pool::<Type>()` has been called";
    Err(match nearest(name, pools.iter().map(|pool| pool.name)) {
        Some(near) => error.because(format_args!(
            "there is no such pool; did you mean `{}`? If not, {fix}",
            Printable(near)
        )),
        None => error.because(format_args!("there is no such pool; {fix}")),
    })
}

fn ambiguous(name: &str, pools: &[&Candidate<'_>]) -> Error {
    let mut paths: Vec<_> = pools.iter().map(|pool| Printable(&pool.path()).to_string()).collect();
    paths.sort_unstable();
    Error::in_pool(ErrorKind::AmbiguousName, &name.into())
        .because(format_args!("several pools have this name; write `{}`", paths.join("` or `")))
}

fn wrong_type(found: Candidate<'_>, wanted: &str) -> Error {
    let description = (found.registration.describe)();
    let error = Error::in_pool(ErrorKind::WrongType, &found.name.into());
    if description.type_name == wanted {
        error.because(format_args!(
            "it is a `{}` pool, which is not the kind asked for; `id_of` finds any kind, as in \
             `id_of::<ColumnPool<T>>` or `id_of::<SharedPool<T>>`",
            description.kind.label()
        ))
    } else {
        error.because(format_args!("it holds `{}`, not `{wanted}`", description.type_name))
    }
}
