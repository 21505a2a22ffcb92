//! A `&mut` lets a caller assign over a pool, or over the whole registry.

use pool_core::{ErrorKind, Poolable, Registry};

use crate::fixtures::{Rock, kind, rocks};

#[test]
fn a_lent_pool_goes_with_the_registry_that_its_scope_replaced() {
    let (mut pools, mut next) = (Registry::new(), Registry::new());
    let rock = Rock::take_with(&mut next, |rock| rock.radius = 7).unwrap();
    pools.scope(Rock::POOL, |_, rest| *rest = next).unwrap();
    assert_eq!(pools.get(rock), Some(&Rock { radius: 7 }));
}

#[test]
fn a_registry_with_a_swapped_pool_refuses_a_snapshot() {
    let mut pools = Registry::new();
    pools[Rock::POOL] = rocks("big");
    assert_eq!(kind(pools.snapshot()), Some(ErrorKind::WrongType));
}

#[test]
fn a_pool_that_was_swapped_out_shares_no_handle_with_a_later_one() {
    let mut pools = Registry::new();
    let mut outside = std::mem::replace(&mut pools[Rock::POOL], rocks("big"));
    pools.unregister(Rock::POOL).unwrap();
    let (inner, outer) = (Rock::take(&mut pools).unwrap(), outside.take().unwrap());
    assert!(pools.contains(inner) && !pools.contains(outer) && !outside.contains(inner));
}

#[test]
fn unregistering_one_of_two_swapped_pools_spares_the_other() {
    let mut pools = Registry::new();
    let [big, small] = ["big", "small"].map(|name| pools.register(rocks(name)).unwrap());
    let (first, second) = pools.split((big, small)).unwrap();
    std::mem::swap(first, second);
    pools.unregister(big).unwrap();
    Rock::take(&mut pools).unwrap();
    assert_eq!(pools.pools().map(|pool| pool.name()).collect::<Vec<_>>(), ["big", "Rock"]);
}
