//! Random calls on a registry and its reference.

use std::rc::Rc;

use fastrand::Rng;
use pool_core::{
    AnyHandle, Columnar, Columns, ErrorKind, PoolId, PoolKind, Poolable, Reason, Registry, Result,
    Rows, SlotPool,
};

use super::members::{Member, Members};
use crate::calls::{any_pool, call, delay, sieve};
use crate::layouts::{Layout, expected, listed};
use crate::reference::Reference;
use crate::specimens::{Buffered, Flat, Owner, Plain, Specimen, State};

pub struct World<'a> {
    pub pools: &'a mut Registry,
    pub members: &'a mut Members,
    pub rng: &'a mut Rng,
}

pub fn kind<T>(outcome: Result<T>) -> Option<ErrorKind> {
    outcome.err().map(|error| error.kind())
}

impl World<'_> {
    /// Makes one random call, and checks the outcome.
    pub fn step(&mut self) {
        // Each call through `&mut` first finishes what an earlier loan left undone.
        self.members.settle();
        let place = self.rng.choice(0..self.members.all.len());
        match (self.rng.u8(..100), place, self.members.pick(self.rng)) {
            (0..6, ..) | (_, None, _) => self.add_pool(),
            (6..30, _, Some(handle)) => self.adopt(handle),
            (30..42, _, Some(handle)) => self.call_on(handle),
            (42..48, ..) => self.call_on_all(),
            (48..50, ..) => self.split(),
            (50..53, ..) => self.apply(),
            (53, ..) => self.end_level(),
            (_, Some(place), _) => self.call_on_pool(place),
        }
        self.check();
    }

    fn add_pool(&mut self) {
        match self.rng.u8(..10) {
            0 => self.declare(Owner::POOL, "Owner"),
            1 => self.declare(Owner::RING, "ring"),
            2 => self.declare(Buffered::POOL, "Buffered"),
            3 => self.declare(Plain::POOL, "Plain"),
            4 => self.declare(Flat::COLUMNS, "Flat"),
            5 => self.register::<Buffered, Rows<_>>(),
            6 => self.register::<Plain, Rows<_>>(),
            7 => self.register::<Flat, Columns<_>>(),
            _ => self.register::<Owner, Rows<_>>(),
        }
    }

    fn declare<T: Specimen, S: Layout<T>>(&mut self, id: PoolId<T, SlotPool<T, S>>, name: &str)
    where
        SlotPool<T, S>: PoolKind<Object = T>,
    {
        let known = self.members.find(name);
        assert_eq!(self.pools.id_of(name), Ok(id));
        let outcome = if self.rng.bool() {
            self.pools.by_id(id).map(|pool| pool.settings())
        } else {
            self.pools.by_name(&name.to_uppercase()).map(|pool| pool.settings())
        };
        if let Some(place) = known {
            return assert_eq!(
                kind(outcome),
                self.members.all[place].lent.then_some(ErrorKind::InUse)
            );
        }
        let mut reference = Reference::new::<T>(outcome.unwrap(), State::default());
        reference.prewarm(usize::MAX);
        self.members.join(name, Rc::new(id), reference);
    }

    fn register<T: Specimen, S: Layout<T>>(&mut self)
    where
        SlotPool<T, S>: PoolKind<Object = T>,
    {
        let name = ["a", "b", "c"][self.rng.usize(..3)];
        let (pool, reference) = any_pool::<T, S>(name, self.rng);
        let outcome = self.pools.register(pool);
        if self.members.find(name).is_some() {
            return assert_eq!(kind(outcome), Some(ErrorKind::DuplicateName));
        }
        assert_eq!(self.pools.id_of(name), outcome);
        self.members.join(name, Rc::new(outcome.unwrap()), reference);
    }

    /// Gives `handle` to any owner, which makes chains, cycles and objects with two owners.
    fn adopt(&mut self, handle: AnyHandle) {
        let owners: Vec<_> = self.pools.iter_mut::<Owner>().map(|(owner, _)| owner).collect();
        if let Some(owner) = self.rng.choice(owners) {
            self.pools[owner].owned.push(handle);
            self.members.home(owner).unwrap().get_mut(owner).unwrap().owned.push(handle);
        }
    }

    fn call_on(&mut self, handle: AnyHandle) {
        let home = self.members.home(handle);
        let live = home.is_some();
        let outcome = if self.rng.u8(..4) == 0 {
            let delay = delay(self.rng);
            if let Some(live) = home.and_then(|home| home.get_mut(handle)) {
                live.time_left = Some(delay);
            }
            self.pools.release_after(handle, delay)
        } else {
            home.and_then(|home| home.release(handle, Reason::Released));
            match (handle.downcast::<Owner>(), handle.downcast::<Plain>()) {
                (Some(owner), _) => self.pools.release(owner),
                (_, Some(plain)) => self.pools.release(plain),
                _ => self.pools.release_any(handle),
            }
        };
        assert_eq!(outcome.is_ok(), live);
        self.members.settle();
    }

    fn call_on_all(&mut self) {
        match self.rng.u8(..8) {
            0 => {
                self.pools.release_all();
                self.members.present().for_each(Reference::release_all);
            }
            1 | 2 => self.pools.retain::<Owner>(|handle, owner| {
                sieve(self.members.home(handle).unwrap(), self.rng, handle, owner)
            }),
            _ => {
                let elapsed = delay(self.rng);
                self.pools.tick(elapsed);
                self.members.present().for_each(|reference| reference.tick(elapsed));
            }
        }
        self.members.settle();
    }

    fn split(&mut self) {
        self.declare(Owner::RING, "ring");
        self.declare(Plain::POOL, "Plain");
        let lent = self.members.named("ring").lent || self.members.named("Plain").lent;
        let twice = kind(self.pools.split((Owner::RING, Plain::POOL, Owner::RING)));
        assert_eq!(twice, Some(if lent { ErrorKind::InUse } else { ErrorKind::Overlap }));
        if !lent {
            let (owners, plains) = self.pools.split((Owner::RING, Plain::POOL)).unwrap();
            for _ in 0..3 {
                call(owners, &mut self.members.named("ring").reference, self.rng);
                call(plains, &mut self.members.named("Plain").reference, self.rng);
            }
        }
    }

    fn call_on_pool(&mut self, place: usize) {
        let Member { door, reference, lent, name } = &mut self.members.all[place];
        if *lent {
            assert_eq!(kind(door.open(self.pools)), Some(ErrorKind::InUse));
            return assert_eq!(kind(door.unregister(self.pools)), Some(ErrorKind::InUse));
        }
        match self.rng.u8(..50) {
            0 => self.unregister(place),
            1..4 => self.scope(place),
            4..8 => reference.take(self.pools.by_name(name).unwrap().take(), reference.prototype),
            8..22 => {
                door.take(self.pools, reference, self.rng);
                self.members.settle();
            }
            _ => door.call(self.pools, reference, self.rng),
        }
    }

    fn unregister(&mut self, place: usize) {
        let member = &mut self.members.all[place];
        member.door.unregister(self.pools).unwrap();
        assert_eq!(kind(member.door.unregister(self.pools)), Some(ErrorKind::UnknownPool));
        member.reference.clear();
        self.members.settle();
        self.members.remove(place);
    }

    fn scope(&mut self, place: usize) {
        let member = &mut self.members.all[place];
        let (door, name) = (Rc::clone(&member.door), member.name.clone());
        member.lent = true;
        door.scope(self.pools, &mut |rest, call_lent| {
            for _ in 0..self.rng.u8(..8) {
                call_lent(&mut self.members.named(&name).reference, self.rng);
                World { pools: rest, members: self.members, rng: self.rng }.step();
            }
        });
        self.members.named(&name).lent = false;
        self.members.settle();
    }

    pub fn check(&mut self) {
        for member in self.members.all.iter_mut().filter(|member| !member.lent) {
            member.door.check(self.pools, &mut member.reference);
        }
        assert_eq!(self.pools.pools().count(), self.members.present().count());
        let doomed = self.members.doomed();
        let sample: Vec<_> = (0..6).filter_map(|_| self.members.pick(self.rng)).collect();
        for handle in sample.into_iter().chain(doomed.iter().copied()) {
            let live = self.members.get(handle).filter(|_| !doomed.contains(&handle));
            assert_eq!(self.pools.contains(handle), live.is_some());
            assert_eq!(self.pools.time_left(handle), live.and_then(|live| live.time_left));
            if let Some(handle) = handle.downcast::<Buffered>() {
                assert_eq!(
                    self.pools.get(handle).map(Buffered::state),
                    live.map(|live| live.state)
                );
            }
        }
        let mut owners: Vec<_> = self.members.present().flat_map(|pool| expected(pool)).collect();
        owners
            .retain(|(handle, _)| handle.downcast::<Owner>().is_some() && !doomed.contains(handle));
        let mut seen = listed(self.pools.iter::<Owner>());
        [&mut seen, &mut owners]
            .into_iter()
            .for_each(|list| list.sort_by_key(|(handle, _)| *handle));
        assert_eq!(seen, owners);
    }
}
