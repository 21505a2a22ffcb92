//! The origins of live objects.
#![cfg(feature = "leaks")]

use std::time::Duration;

use allocation_counter::measure;
use pool_core::{Pool, Poolable, Registry};

use crate::fixtures::{Bullet, Rock};

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn an_origin_reads_as_one_line_with_its_ages() {
    let mut pool = Pool::<Bullet>::builder().name("shots\n").build().unwrap();
    pool.tick(10 * SECOND);
    for _ in 0..2 {
        pool.take().unwrap();
        pool.tick(SECOND);
    }
    let origin = &pool.origins()[0];
    let expected = format!("{}: 2 live in `shots\\n`, aged 1s to 2s", origin.location);
    assert_eq!(origin.to_string(), expected);
}

#[test]
fn the_oldest_come_first_and_then_the_most_numerous() {
    let mut pools = Registry::new();
    pools.pool::<Bullet>();
    Rock::take(&mut pools).unwrap();
    pools.tick(SECOND);
    pools.pool::<Bullet>().take_many(2, |_, _| {}).unwrap();
    pools.pool::<Bullet>().take_many(3, |_, _| {}).unwrap();
    assert_eq!(pools.origins().iter().map(|origin| origin.live).collect::<Vec<_>>(), [1, 3, 2]);
}

#[test]
fn a_restore_brings_back_where_and_when_objects_were_taken() {
    let mut pool = Pool::<Bullet>::new();
    pool.take().unwrap();
    pool.tick(SECOND);
    let (snapshot, origins) = (pool.snapshot().unwrap(), pool.origins());
    pool.release_all();
    pool.take().unwrap();
    pool.restore(&snapshot).unwrap();
    assert_eq!(pool.origins(), origins);
}

#[test]
fn origins_count_as_bytes_and_clear_gives_them_back() {
    #[derive(Poolable)]
    struct Mote;

    let mut pool = Pool::<Mote>::builder().lazy().build().unwrap();
    let held = measure(|| pool.prepare(1000).unwrap()).bytes_current;
    assert_eq!(pool.bytes() as i64, held);
    pool.clear();
    assert!(pool.bytes() <= 128, "{} bytes", pool.bytes());
}
