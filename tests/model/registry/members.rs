//! The reference for a registry: one for each pool, and what `owns` does between them.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use fastrand::Rng;
use pool_core::{AnyHandle, PoolId, PoolKind, Reason, Registry, Result, Settings, SlotPool};

use crate::calls::{call, check, init};
use crate::layouts::Layout;
use crate::ledger::Ledger;
use crate::reference::{Heard, Live, Reference, parts};
use crate::specimens::{Specimen, State};

pub struct Member {
    pub name: String,
    pub door: Rc<dyn Door>,
    pub reference: Reference,
    /// `scope` has the pool.
    pub lent: bool,
}

#[derive(Default)]
pub struct Members {
    /// Oldest first.
    pub all: Vec<Member>,
    /// The events of the pools that are gone, by name.
    pub history: BTreeMap<String, Vec<Heard>>,
    /// The handles of the pools that are gone.
    pub stale: Vec<AnyHandle>,
    /// The hooks that those ran.
    past: Ledger,
    /// Orphans in lent pools.
    waiting: Vec<AnyHandle>,
}

impl Members {
    pub fn join(&mut self, name: &str, door: Rc<dyn Door>, reference: Reference) {
        self.all.push(Member { name: name.into(), door, reference, lent: false });
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|member| member.name == name)
    }

    pub fn named(&mut self, name: &str) -> &mut Member {
        self.all.iter_mut().find(|member| member.name == name).unwrap()
    }

    /// The pools that are not lent out.
    pub fn present(&mut self) -> impl Iterator<Item = &mut Reference> {
        self.all.iter_mut().filter(|member| !member.lent).map(|member| &mut member.reference)
    }

    pub fn get(&self, handle: AnyHandle) -> Option<&Live> {
        self.all
            .iter()
            .filter(|member| !member.lent)
            .find_map(|member| member.reference.get(handle))
    }

    pub fn home(&mut self, handle: impl Into<AnyHandle> + Copy) -> Option<&mut Reference> {
        self.present().find(|reference| reference.get(handle).is_some())
    }

    /// A handle of any pool, past or present.
    pub fn pick(&self, rng: &mut Rng) -> Option<AnyHandle> {
        let stale = rng.choice(&self.stale).filter(|_| rng.u8(..10) == 0).copied();
        stale.or_else(|| rng.choice(&self.all)?.reference.pick(rng))
    }

    /// Releases the orphans, and theirs in turn.
    pub fn settle(&mut self) {
        let mut queue = VecDeque::from(std::mem::take(&mut self.waiting));
        let mut owners: Vec<_> = self.present().filter(|pool| !pool.orphans.is_empty()).collect();
        owners.sort_by_key(|pool| parts(pool.issued[0])[2]);
        queue.extend(owners.into_iter().flat_map(|pool| pool.orphans.drain(..)));
        while let Some(handle) = queue.pop_front() {
            if let Some(reference) = self.home(handle) {
                reference.release(handle, Reason::Released);
                queue.extend(reference.orphans.drain(..));
            } else if self.all.iter().any(|member| member.reference.get(handle).is_some()) {
                self.waiting.push(handle);
            }
        }
    }

    /// The handles that the next `settle` leaves dead.
    pub fn doomed(&mut self) -> Vec<AnyHandle> {
        let mut unvisited: Vec<_> = self.present().flat_map(|pool| pool.orphans.clone()).collect();
        let mut doomed = Vec::new();
        while let Some(handle) = unvisited.pop() {
            if !doomed.contains(&handle) {
                doomed.push(handle);
                unvisited.extend(self.get(handle).iter().flat_map(|live| &live.owned));
            }
        }
        doomed
    }

    /// Forgets a pool, but for what it has done.
    pub fn remove(&mut self, place: usize) {
        let Member { name, reference, .. } = self.all.remove(place);
        let hooks = Ledger { objects: 0, parcels: 0, ..reference.ledger() };
        self.past += hooks;
        self.stale.extend(reference.issued);
        self.history.entry(name).or_default().extend(reference.events);
    }

    pub fn snapshot(&self) -> Self {
        let copy = |member: &Member| Member {
            name: member.name.clone(),
            door: Rc::clone(&member.door),
            reference: member.reference.snapshot(),
            lent: false,
        };
        Self {
            all: self.all.iter().map(copy).collect(),
            stale: self.stale.clone(),
            ..Self::default()
        }
    }

    pub fn restore(&mut self, snapshot: &Self) {
        while !self.all.is_empty() {
            self.remove(0);
        }
        Self { all: self.all, stale: self.stale, .. } = snapshot.snapshot();
    }

    pub fn ledger(&self) -> Ledger {
        self.all.iter().map(|member| member.reference.ledger()).chain([self.past]).sum()
    }
}

/// Runs while a pool is lent out, with the rest of the registry and a way to call that pool.
pub type Inside<'a> = &'a mut dyn FnMut(&mut Registry, &mut dyn FnMut(&mut Reference, &mut Rng));

/// A pool's id without its type.
pub trait Door {
    fn open(&self, pools: &mut Registry) -> Result<()>;
    fn call(&self, pools: &mut Registry, reference: &mut Reference, rng: &mut Rng);
    fn take(&self, pools: &mut Registry, reference: &mut Reference, rng: &mut Rng);
    fn scope(&self, pools: &mut Registry, inside: Inside<'_>);
    fn unregister(&self, pools: &mut Registry) -> Result<()>;
    fn check(&self, pools: &Registry, reference: &mut Reference);
    /// The door to a variant of this pool, and a reference for it.
    fn variant(
        &self,
        pools: &Registry,
        name: &str,
        settings: Settings,
    ) -> (Rc<dyn Door>, Reference);
}

impl<T: Specimen, S: Layout<T>> Door for PoolId<T, SlotPool<T, S>>
where
    SlotPool<T, S>: PoolKind<Object = T>,
{
    fn open(&self, pools: &mut Registry) -> Result<()> {
        pools.by_id(*self).map(drop)
    }

    fn call(&self, pools: &mut Registry, reference: &mut Reference, rng: &mut Rng) {
        call(&mut pools[*self], reference, rng);
    }

    fn take(&self, pools: &mut Registry, reference: &mut Reference, rng: &mut Rng) {
        let (ready, state) = init(reference, rng);
        reference.take(pools.take_with(*self, ready), state);
    }

    fn scope(&self, pools: &mut Registry, inside: Inside<'_>) {
        let outcome = pools.scope(*self, |pool, rest| {
            inside(rest, &mut |reference, rng| {
                call(pool, reference, rng);
                check(pool, reference);
            });
        });
        outcome.unwrap();
    }

    fn unregister(&self, pools: &mut Registry) -> Result<()> {
        pools.unregister(*self)
    }

    fn check(&self, pools: &Registry, reference: &mut Reference) {
        check(&pools[*self], reference);
    }

    fn variant(
        &self,
        pools: &Registry,
        name: &str,
        settings: Settings,
    ) -> (Rc<dyn Door>, Reference) {
        let id: Self = pools.id_of(name).unwrap();
        (Rc::new(id), Reference::new::<T>(settings, State::default()))
    }
}
