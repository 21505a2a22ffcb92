//! Moves pools into a resource for each type, which is what Bevy's scheduler can tell apart.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::marker::PhantomData;

use bevy_ecs::prelude::{FromWorld, Resource, World};

use super::lent::{Lent, Loan};
use crate::pool::storage::broken;
use crate::registry::catalog::Registration;
use crate::registry::declared_id;
use crate::{PoolKind, Registry, Result, Threaded};

/// The types of pool that systems borrow.
#[derive(Resource, Default)]
pub(super) struct Borrowers(Vec<Borrower>);

#[derive(Clone, Copy)]
struct Borrower {
    lend: fn(&mut World) -> Result<()>,
    take_back: fn(&mut World),
}

impl Borrowers {
    pub(super) fn lend_during(world: &mut World, run: impl FnOnce(&mut World)) -> Result<()> {
        let lending = Lending(world);
        let mut nth = 0;
        while let Some(borrower) = Self::get(lending.0, nth) {
            (borrower.lend)(lending.0)?;
            nth += 1;
        }
        run(lending.0);
        Ok(())
    }

    fn get(world: &World, nth: usize) -> Option<Borrower> {
        world.get_resource::<Self>()?.0.get(nth).copied()
    }
}

/// Takes the pools back, also if a system panics.
struct Lending<'a>(&'a mut World);

impl Drop for Lending<'_> {
    fn drop(&mut self) {
        let mut nth = 0;
        while let Some(borrower) = Borrowers::get(self.0, nth) {
            (borrower.take_back)(self.0);
            nth += 1;
        }
    }
}

/// A system's local that, by being made, has pools `P` lent from then on.
#[derive(Debug)]
pub struct Request<T, P>(PhantomData<fn(T) -> P>);

impl<T: Send + Sync, P: PoolKind<Object = T> + Send + Sync> FromWorld for Request<T, P> {
    fn from_world(world: &mut World) -> Self {
        if !world.contains_resource::<Lent<P>>() {
            world.insert_resource(Lent::<P> { loans: Vec::new() });
            let borrower = Borrower { lend: lend::<P>, take_back: take_back::<P> };
            world.get_resource_or_init::<Borrowers>().0.push(borrower);
        }
        Self(PhantomData)
    }
}

fn lend<P: PoolKind<Object: Send + Sync> + Send + Sync>(world: &mut World) -> Result<()> {
    with_loans::<P, _>(world, |pools, loans| {
        // A system cannot make a pool, so every declared one is made here.
        for (ordinal, _) in Registration::of::<P, Threaded>().names() {
            pools.by_id::<P>(declared_id(ordinal))?;
        }
        pools.lend_all::<P>(|entry, pool| {
            let pool = (pool as Box<dyn Any>).downcast().unwrap_or_else(|_| broken());
            loans.push(Loan { identity: entry.identity, ordinal: entry.ordinal, pool });
        });
        Ok(())
    })
}

fn take_back<P: PoolKind + Send + Sync>(world: &mut World) {
    with_loans::<P, _>(world, |pools, loans| {
        loans.drain(..).for_each(|loan| pools.take_back(loan.identity.tag.into(), loan.pool));
    });
}

/// Borrows two resources without `resource_scope`, which would move one out of the world.
fn with_loans<P: PoolKind + Send + Sync, R>(
    world: &mut World,
    run: impl FnOnce(&mut Registry, &mut Vec<Loan<P>>) -> R,
) -> R {
    let mut loans = core::mem::take(&mut world.resource_mut::<Lent<P>>().loans);
    let result = run(&mut world.get_resource_or_init::<Registry>(), &mut loans);
    world.resource_mut::<Lent<P>>().loans = loans;
    result
}
