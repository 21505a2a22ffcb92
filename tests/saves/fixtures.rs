//! Saves of format version 1, which must go on loading and must not change.
//!
//! `WRITE_FIXTURES=1` rewrites them, for a new version.

use std::time::Duration;

use pool_core::{Pool, Poolable, Registry, Saved};

use crate::game::{Bullet, Ship, Spark, Types};

/// The pool `ring` has recycled, `Bullet` has a timer and an orphan, and one place is free.
fn sample() -> Registry {
    let mut pools = Registry::new();
    for speed in 0..5 {
        pools.take_with(Bullet::RING, |bullet| bullet.speed = speed).unwrap();
    }
    let timed = Bullet::take_with(&mut pools, |bullet| bullet.trail = vec![4, 2]).unwrap();
    pools.release_after(timed, Duration::from_millis(1500)).unwrap();
    pools.take_with(Spark::POOL, |spark| spark.heat = 0.25).unwrap();
    let orphan = Bullet::take(&mut pools).unwrap();
    let ship = Ship::take_with(&mut pools, |ship| ship.shots.push(orphan)).unwrap();
    let gone = pools.register(Pool::<Bullet>::builder().name("gone").build().unwrap()).unwrap();
    pools.unregister(gone).unwrap();
    pools.pool::<Ship>().release(ship).unwrap();
    pools
}

fn check(name: &str, write: impl Fn(&Registry) -> Vec<u8>, read: impl Fn(&[u8]) -> Saved<Types>) {
    let path = format!("{}/tests/saves/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("WRITE_FIXTURES").is_some() {
        std::fs::write(&path, write(&sample())).unwrap();
    }
    let fixture = std::fs::read(path).unwrap();
    assert!(write(&sample()) == fixture, "the format has changed, so it needs a new version");

    let mut pools = Registry::new();
    pools.load(read(&fixture)).unwrap();
    assert!(write(&pools) == fixture);
    let speeds: Vec<_> = pools[Bullet::RING].values().map(|bullet| bullet.speed).collect();
    assert_eq!(speeds, [4, 1, 2, 3]);
    let [(timed, bullet)] = pools.pool::<Bullet>().iter().collect::<Vec<_>>()[..] else {
        panic!("the orphan was not released")
    };
    assert_eq!(bullet.trail, [4, 2]);
    assert_eq!(pools.time_left(timed), Some(Duration::from_millis(1500)));
}

#[test]
fn json() {
    let write = |pools: &Registry| serde_json::to_vec(&pools.save::<Types>().unwrap()).unwrap();
    check("version1.json", write, |bytes| serde_json::from_slice(bytes).unwrap());
}

#[test]
fn postcard() {
    let write = |pools: &Registry| postcard::to_vec(&pools.save::<Types>().unwrap()).unwrap();
    check("version1.postcard", write, |bytes| postcard::from_bytes(bytes).unwrap());
}
