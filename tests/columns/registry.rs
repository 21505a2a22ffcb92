//! In a registry, a `columns` type means its column pool.

use std::time::Duration;

use pool_core::{ColumnPool, Poolable, Registry};

use crate::Spark;

#[test]
fn the_type_its_id_and_its_name_are_one_pool() {
    let mut pools = Registry::new();
    let first = Spark::take(&mut pools).unwrap();
    let second = Spark::take_with(&mut pools, |spark| spark.number = 2).unwrap();
    pools.by_name("Spark").unwrap().take().unwrap();
    assert_eq!(pools.columns::<Spark>().get(second).unwrap().number, 2);
    assert_eq!((pools[Spark::POOL].len(), pools.pools().count()), (3, 1));

    Spark::release(&mut pools, first).unwrap();
    pools.release(second).unwrap();
    assert!(pools.release(first).is_err());
    assert_eq!(pools.columns::<Spark>().len(), 1);
}

#[test]
fn a_name_alone_makes_the_column_pool() {
    let mut pools = Registry::new();
    let pool = pools.by_name("Spark").unwrap().downcast_ref::<ColumnPool<Spark>>();
    assert_eq!(pool.unwrap().stats().idle, 100);
}

#[test]
fn retain_and_timers_reach_every_column_pool() {
    let mut pools = Registry::new();
    let smoke = ColumnPool::<Spark>::builder().name("smoke").build().unwrap();
    let smoke = pools.register(smoke).unwrap();
    let (own, other) = (Spark::take(&mut pools).unwrap(), pools[smoke].take().unwrap());
    pools.retain::<Spark>(|handle, spark| {
        spark.number += 1;
        handle == other
    });
    assert!(!pools.contains(own));
    assert_eq!(pools[smoke].get(other).unwrap().number, 1);

    pools.release_after(other, Duration::from_secs(1)).unwrap();
    pools.tick(Duration::from_secs(1));
    assert!(!pools.contains(other));
}
