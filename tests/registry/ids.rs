//! An id or a name means one pool.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use pool_core::{ErrorKind, Pool, Poolable, Registry, SharedPool};

use crate::fixtures::{Bullet, Rock, kind, rocks};

#[test]
fn ids_compare_hash_and_print_by_pool() {
    let mut pools = Registry::new();
    let extra = pools.register(Pool::<Bullet>::builder().name("extra").build().unwrap()).unwrap();
    let (ids, hasher) = ([Bullet::POOL, Bullet::PLAYER, Bullet::UFO, extra], RandomState::new());
    assert_eq!(ids.map(|id| id == Bullet::UFO), [false, false, true, false]);
    assert_eq!(HashSet::from(ids.map(|id| hasher.hash_one(id))).len(), 4);
    assert_eq!(HashSet::from(ids.map(|id| format!("{id:?}"))).len(), 4);
}

#[test]
fn a_declared_pools_id_is_the_same_after_first_use() {
    let mut pools = Registry::new();
    pools[Bullet::PLAYER].take().unwrap();
    assert_eq!(pools.id("player"), Ok(Bullet::PLAYER));
}

#[test]
fn many_declared_pools_stay_apart_in_any_order_of_first_use() {
    #[derive(Poolable)]
    #[pool(size = 1, named(p0, p1, p2, p3, p4, p5, p6, p7))]
    struct Crate<T> {
        items: Vec<T>,
    }

    fn take<T: Clone + Send + Sync + 'static>(pools: &mut Registry, number: usize) -> usize
    where
        Crate<T>: Poolable,
    {
        let id = pools.id::<Crate<T>>(&format!("p{number}")).unwrap();
        pools[id].take().unwrap();
        pools[id].len()
    }

    let types = [take::<u8>, take::<u16>, take::<u32>, take::<u64>];
    for seed in 0..20 {
        let (mut pools, mut order) = (Registry::new(), Vec::from_iter(0..32));
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        for round in 1..=2 {
            order.iter().for_each(|at| assert_eq!(types[at % 4](&mut pools, at / 4), round));
        }
        assert_eq!(pools.pools().count(), 32);
    }
}

#[test]
fn the_pools_of_a_type_that_declares_many_stay_apart() {
    #[derive(Poolable)]
    #[pool(named(
        p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, p17, p18, p19, p20,
        p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31, p32, p33, p34, p35, p36, p37, p38,
        p39, p40, p41, p42, p43, p44, p45, p46, p47, p48, p49, p50, p51, p52, p53, p54, p55, p56,
        p57, p58, p59, p60, p61, p62, p63, p64
    ))]
    struct Tile;

    let mut all = Registry::new();
    all.pool::<Tile>();
    for name in (1..=64).map(|number| format!("p{number}")) {
        let mut pools = Registry::new();
        let id = pools.id::<Tile>(&name).unwrap();
        for id in [Tile::POOL, id, id] {
            pools[id].take().unwrap();
        }
        assert_eq!((pools[Tile::POOL].len(), pools[id].len()), (1, 2), "{name}");
        all[id].take().unwrap();
    }
    assert_eq!(all.pools().count(), 65);
}

#[test]
fn a_shared_pools_id_stays_dead_after_unregistering() {
    let shared = || SharedPool::<Rock>::builder().name("jobs").build().unwrap();
    let mut pools = Registry::new();
    let mut old = Vec::new();
    for _ in 0..3 {
        let id = pools.register(shared()).unwrap();
        assert!(old.iter().all(|old| pools.by_id(*old).is_err()));
        pools.unregister(id).unwrap();
        old.push(id);
    }
    let rock = Rock::take(&mut pools).unwrap();
    assert!(pools.contains(rock));
}

#[test]
fn only_pools_that_their_types_declare_can_share_a_name() {
    #[derive(Poolable)]
    #[pool(name = "twin")]
    struct Tracer;

    #[derive(Poolable)]
    #[pool(name = "twin")]
    struct Flare;

    let mut pools = Registry::new();
    Flare::take(&mut pools).unwrap();
    assert_eq!(kind(pools.register(rocks("twin"))), Some(ErrorKind::DuplicateName));
    let id = pools.register(Pool::<Tracer>::new()).unwrap();
    Tracer::take(&mut pools).unwrap();
    assert_eq!((pools[id].len(), pools[Flare::POOL].len()), (1, 1));
}

#[test]
fn a_types_path_means_the_kind_of_pool_that_it_declares() {
    let mut pools = Registry::new();
    pools.register(SharedPool::<Rock>::new()).unwrap();
    assert!(pools.by_name("fixtures::Rock").unwrap().downcast_ref::<Pool<Rock>>().is_some());
}

#[test]
fn asking_for_the_wrong_type_or_kind_says_what_the_pool_is() {
    let mut pools = Registry::new();
    pools.register(SharedPool::<Rock>::builder().name("jobs").build().unwrap()).unwrap();
    for (name, words) in [("jobs", "a `shared` pool"), ("ufo", "fixtures::Bullet`, not `")] {
        let error = pools.id::<Rock>(name).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn debug_output_lists_each_pool_with_its_counters() {
    let mut pools = Registry::new();
    pools[Bullet::UFO].take().unwrap();
    let text = format!("{pools:?}");
    assert!(text.contains("\"ufo\"") && text.contains("live: 1"), "{text}");
}
