//! The most objects in a pool, and the most pools.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::process::Command;

use pool_core::{ErrorKind, MAX_OBJECTS, MAX_POOLS, Pool, Poolable, Registry};

use crate::{Spark, isolated, kind, sparks};

#[test]
fn a_size_past_the_limit_is_refused_before_any_memory_is_asked_for() {
    let mut pools = Registry::new();
    let pool = pools.pool::<Spark>();
    for size in [MAX_OBJECTS + 1, usize::MAX] {
        let counted = allocation_counter::measure(|| {
            assert_eq!(kind(sparks(size).build()), Some(ErrorKind::Limit));
            assert_eq!(kind(sparks(1).max(size).build()), Some(ErrorKind::Limit));
            assert_eq!(kind(pool.prepare(size)), Some(ErrorKind::Limit));
            assert_eq!(kind(pool.take_many(size, |_, _| {})), Some(ErrorKind::Limit));
        });
        assert!(counted.bytes_total < 4096, "{counted:?}");
    }
    assert_eq!((pool.settings(), pool.len()), (Spark::SETTINGS, 0));
}

#[test]
#[cfg(not(pool_narrow))]
#[ignore = "builds 16 million objects"]
fn a_pool_holds_its_most_objects_and_refuses_one_more() {
    let mut pool = sparks(0).build().unwrap();
    let mut last = None;
    pool.take_many(MAX_OBJECTS, |handle, _| last = Some(handle)).unwrap();
    assert_eq!(kind(pool.take()), Some(ErrorKind::Limit));
    assert_eq!(pool.iter().count(), MAX_OBJECTS);

    let last = last.unwrap();
    pool.release(last).unwrap();
    let next = pool.take().unwrap();
    assert!(pool.contains(next) && !pool.contains(last));
}

#[test]
fn a_full_registry_refuses_another_pool_until_one_leaves() {
    let mut pools = Registry::new();
    let named = |number: usize| sparks(1).name(&number.to_string()).lazy().build().unwrap();
    let ids: Vec<_> = (0..MAX_POOLS).map(|number| pools.register(named(number)).unwrap()).collect();
    let handles: Vec<_> = ids.iter().map(|id| pools[*id].take().unwrap()).collect();
    assert_eq!(handles.iter().collect::<HashSet<_>>().len(), MAX_POOLS);
    assert_eq!(kind(pools.register(named(MAX_POOLS))), Some(ErrorKind::Limit));
    assert_eq!(kind(Spark::take(&mut pools)), Some(ErrorKind::Limit));

    pools.unregister(ids[0]).unwrap();
    Spark::take(&mut pools).unwrap();
    assert!(!pools.contains(handles[0]));
    assert!(handles[1..].iter().all(|handle| pools.contains(*handle)));
}

#[test]
fn one_standalone_pool_too_many_works_once_another_is_dropped() {
    let test = "counts::one_standalone_pool_too_many_works_once_another_is_dropped";
    isolated(test, Command::new, || {
        let mut all: Vec<_> = (0..MAX_POOLS).map(|_| sparks(1).build().unwrap()).collect();
        let handles: HashSet<_> = all.iter_mut().map(|pool| pool.take().unwrap()).collect();
        assert_eq!(handles.len(), MAX_POOLS);
        assert_eq!(kind(sparks(1).build()), Some(ErrorKind::Limit));
        let mut late = Pool::<Spark>::new();
        assert_eq!(kind(late.take()), Some(ErrorKind::Limit));

        all.pop();
        assert!(!handles.contains(&late.take().unwrap()));
    });
}

#[test]
fn a_pool_that_panics_as_it_is_dropped_gives_its_identity_back() {
    #[derive(Poolable)]
    #[pool(size = 1, on_release = |_| resume_unwind(Box::new(())))]
    struct Mine;

    let test = "counts::a_pool_that_panics_as_it_is_dropped_gives_its_identity_back";
    isolated(test, Command::new, || {
        for _ in 0..=MAX_POOLS {
            let mut pool = Pool::<Mine>::new();
            pool.take().unwrap();
            assert!(catch_unwind(AssertUnwindSafe(|| drop(pool))).is_err());
        }
    });
}

#[test]
fn a_level_may_fill_a_registry_and_changes_nothing_if_it_would_overfill_it() {
    let mut pools = Registry::new();
    let named = |number: usize| sparks(0).name(&format!("p{number}")).lazy().build().unwrap();
    let ids: Vec<_> = (0..MAX_POOLS).map(|number| pools.register(named(number)).unwrap()).collect();
    pools.unregister(ids[0]).unwrap();

    let mut level = pool_core::Level::new();
    level.pool("first").base("p1");
    let fitting = level.clone();
    level.pool("second").base("p1");
    assert_eq!(kind(pools.apply_lazy(&level)), Some(ErrorKind::Limit));
    assert_eq!(pools.pools().count(), MAX_POOLS - 1);
    pools.apply_lazy(&fitting).unwrap();
    assert_eq!(pools.pools().count(), MAX_POOLS);
}
