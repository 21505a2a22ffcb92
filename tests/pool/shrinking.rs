//! Which objects and slots a pool gives up, and what it remembers of them.

use std::collections::HashSet;

use pool_core::{MAX_OBJECTS, Pool, Poolable, Registry};

use crate::fixtures::{Bullet, fire};

#[test]
fn trim_drops_the_highest_slots_and_keeps_the_order_of_the_rest() {
    #[derive(Poolable)]
    #[pool(size = 4)]
    struct Numbered {
        #[pool(keep)]
        slot: usize,
    }
    let mut pool = Pool::<Numbered>::new();
    let handles: Vec<_> = (0..8).map(|slot| pool.take_with(|it| it.slot = slot).unwrap()).collect();
    for slot in [4, 1, 7, 3, 5, 0, 6, 2] {
        pool.release(handles[slot]).unwrap();
    }
    pool.trim();
    assert_eq!([(); 4].map(|()| pool.take().map(|it| pool[it].slot).unwrap()), [2, 0, 3, 1]);
}

#[test]
fn handles_stay_dead_when_a_pool_is_cleared_at_several_sizes() {
    let (mut pool, mut seen) = (Pool::<Bullet>::new(), HashSet::new());
    for count in [200, 1, 200, 64, 65, 300] {
        for _ in 0..count {
            let handle = pool.take().unwrap();
            assert!(seen.insert(handle), "{handle:?} was issued twice");
        }
        pool.clear();
    }
}

#[test]
fn an_unregistered_pool_hands_on_its_place_with_little_wear() {
    for detached in 0..3 {
        let mut pools = Registry::new();
        for generation in 1..5 {
            let handles = fire(pools.pool(), [0; 3]);
            assert_eq!(format!("{:?}", handles[0]), format!("Handle(0v{generation} in pool 0)"));
            for handle in &handles[..detached] {
                pools.pool::<Bullet>().detach(*handle).unwrap();
            }
            pools.unregister(Bullet::POOL).unwrap();
        }
    }
}

#[test]
fn a_stated_max_lowers_an_inherited_size_and_never_raises_it() {
    for (max, size) in [(1, 1), (3, 3), (4, 4), (5, 4), (MAX_OBJECTS, 4)] {
        let pool = Pool::<Bullet>::builder().max(max).build().unwrap();
        assert_eq!((pool.settings().size, pool.stats().idle), (size, size), "max = {max}");
    }
}
