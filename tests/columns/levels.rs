//! Levels, named pools and snapshots, which a column pool has from the code it shares with `Pool`.

use pool_core::{Level, Policy, Poolable, Registry};

use crate::Spark;

#[test]
fn a_level_sizes_a_column_pool_and_bases_another_on_it() {
    let mut level = Level::new();
    level.pool("Spark").size(300).policy(Policy::Recycle);
    level.pool("smoke").base("Spark").size(7);
    let mut pools = Registry::new();
    pools.apply(&level).unwrap();
    assert_eq!(pools.columns::<Spark>().stats().idle, 300);
    let smoke = pools.id_of::<pool_core::ColumnPool<Spark>>("smoke").unwrap();
    assert_eq!(pools[smoke].stats().idle, 7);

    let spark = Spark::take(&mut pools).unwrap();
    pools.end_level();
    assert!(!pools.contains(spark));
    assert_eq!(pools.columns::<Spark>().settings(), Spark::SETTINGS);
}

#[test]
fn named_pools_are_column_pools() {
    #[derive(Clone, Copy, Poolable)]
    #[pool(columns, named(hail(size = 3, new = Self::heavy)))]
    struct Drop {
        mass: f32,
    }
    impl Drop {
        fn heavy() -> Self {
            Self { mass: 9.0 }
        }
    }

    let mut pools = Registry::new();
    let stone = pools[Drop::HAIL].take().unwrap();
    assert_eq!(pools[Drop::HAIL].get(stone).unwrap().mass, 9.0);
    Drop::release(&mut pools, stone).unwrap();
    assert_eq!(pools.by_name("hail").unwrap().stats().idle, 3);
}

#[test]
fn a_snapshot_brings_objects_and_handles_back() {
    let mut pools = Registry::new();
    let pool = pools.columns::<Spark>();
    pool.take_many(150, |_, spark| spark.number = 4).unwrap();
    let (before, snapshot): (Vec<_>, _) = (pool.iter().collect(), pool.snapshot().unwrap());
    pool.take_many(200, |_, _| {}).unwrap();
    pool.retain(|_, spark| spark.number != 4);
    pool.restore(&snapshot).unwrap();
    pool.retain(|_, _| true);
    assert_eq!(pool.iter().collect::<Vec<_>>(), before);
}
