//! Seeing single objects of a column pool.

use pool_core::{AnyHandle, ColumnPool, Poolable, Registry};

use crate::Spark;

#[test]
fn peek_shows_what_the_next_take_gets() {
    let mut pool = ColumnPool::<Spark>::builder().size(1).build().unwrap();
    assert_eq!(pool.peek(), Some(*pool.prototype()));
    let spark = pool.take_with(|spark| spark.number = 7).unwrap();
    assert_eq!(pool.peek(), None);
    pool.release(spark).unwrap();
    assert_eq!(pool.peek(), Some(*pool.prototype()));
}

#[test]
fn a_borrowed_object_is_shown_as_the_object() {
    let mut pool = ColumnPool::<Spark>::new();
    let spark = pool.take_with(|spark| spark.number = 7).unwrap();
    let shown = format!("{:?}", pool.get(spark).unwrap());
    assert_eq!(format!("{:?}", pool.get_mut(spark).unwrap()), shown);
}

#[test]
fn a_registrys_subscriber_sees_each_object_and_its_handle() {
    let mut pools = Registry::new();
    let inbox = pools.subscribe(|event| Some((event.handle()?, event.object::<Spark>()?.number)));
    let spark = Spark::take_with(&mut pools, |spark| spark.number = 7).unwrap();
    assert_eq!(inbox.drain().collect::<Vec<_>>(), [(AnyHandle::from(spark), 7)]);
}

#[test]
fn both_kernels_release_just_the_rejected_objects_however_many_share_a_block() {
    type Retain = fn(&mut ColumnPool<Spark>, u32);
    let kernels: [Retain; 2] = [
        |pool, first| pool.retain(|_, spark| spark.number < first),
        |pool, first| pool.retain_on_baseline(|_, spark| spark.number < first),
    ];
    for retain in kernels {
        for first_rejected in [0, 1, 31, 32, 33, 63, 64, 199, 200] {
            let mut pool = ColumnPool::<Spark>::new();
            for number in 0..200 {
                pool.take_with(|spark| spark.number = number).unwrap();
            }
            retain(&mut pool, first_rejected);
            assert!(pool.values().map(|spark| spark.number).eq(0..first_rejected));
        }
    }
}
