//! Warm snapshots and restores allocate nothing.

use std::time::Duration;

use pool_core::{Pool, PoolSnapshot, Poolable, Registry, Snapshot};

use crate::game::{Bullet, Ship, Spark};

fn frame(pools: &mut Registry, number: u32) {
    for id in [Bullet::POOL, Bullet::RING] {
        let bullet = pools.take_with(id, |bullet| bullet.trail.extend([number; 9])).unwrap();
        pools.release_after(bullet, Duration::from_secs((number % 3).into())).unwrap();
        let ship = Ship::take_with(pools, |ship| ship.shots.push(bullet)).unwrap();
        pools.release_after(ship, Duration::from_secs(2)).unwrap();
    }
    pools.take_with(Spark::POOL, |spark| spark.heat = 1.0).unwrap();
    pools.tick(Duration::from_secs(1));
}

#[test]
fn warm_rollback_of_a_registry_allocates_nothing() {
    let (mut pools, mut snapshot) = (Registry::new(), Snapshot::new());
    let mut play = || {
        for number in 0..30 {
            pools.snapshot_into(&mut snapshot).unwrap();
            (0..3).for_each(|ahead| frame(&mut pools, number + ahead));
            pools.restore(&snapshot).unwrap();
            frame(&mut pools, number);
        }
    };
    assert!(allocation_counter::measure(&mut play).count_total > 0);
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn a_snapshot_is_warm_for_any_number_of_live_objects() {
    let mut pool = Pool::<Spark>::builder().size(200).build().unwrap();
    let mut snapshot = PoolSnapshot::new();
    pool.snapshot_into(&mut snapshot).unwrap();
    let counted = allocation_counter::measure(|| {
        pool.take_many(200, |_, spark| spark.heat = 1.0).unwrap();
        pool.snapshot_into(&mut snapshot).unwrap();
        pool.release_all();
        pool.restore(&snapshot).unwrap();
    });
    assert_eq!((counted.count_total, pool.len()), (0, 200));
}
