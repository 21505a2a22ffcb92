//! What a registry does with a handle, and what it says about one that leads nowhere.

use std::time::Duration;

use pool_core::{ErrorKind, Pool, Poolable, Registry};

use crate::fixtures::{Bullet, Rock, rocks};

#[test]
fn only_a_live_object_can_be_edited() {
    let mut pools = Registry::new();
    let rock = Rock::take(&mut pools).unwrap();
    pools.get_mut(rock).unwrap().radius = 7;
    assert_eq!(pools.get_pool::<Rock>().unwrap()[rock].radius, 7);
    pools.by_name("Rock").unwrap().release_all();
    assert_eq!(pools.get_mut(rock), None);
}

#[test]
fn cancelling_says_whether_there_was_a_timer() {
    let mut pools = Registry::new();
    let rock = Rock::take(&mut pools).unwrap();
    pools.release_after(rock, Duration::from_secs(1)).unwrap();
    assert_eq!([(); 2].map(|()| pools.cancel_timer(rock)), [true, false]);
}

#[test]
fn a_handle_from_elsewhere_is_foreign_and_the_error_says_what_is_known() {
    let standalone = Pool::<Rock>::new().take().unwrap();
    let mut other = Registry::new();
    let in_a_used_place = Rock::take(&mut other).unwrap();
    let big = other.register(rocks("big")).unwrap();
    let in_an_unused_place = other[big].take().unwrap();

    let mut pools = Registry::new();
    Bullet::take(&mut pools).unwrap();
    for (handle, pool, is_standalone) in [
        (in_a_used_place, Some("Bullet"), false),
        (in_an_unused_place, None, false),
        (standalone, None, true),
    ] {
        let error = pools.release(handle).unwrap_err();
        assert_eq!((error.kind(), error.pool()), (ErrorKind::ForeignHandle, pool));
        assert_eq!(error.to_string().contains("a standalone pool"), is_standalone, "{error}");
    }
}

#[test]
fn a_handle_that_outlives_its_pool_is_dead_and_blames_no_other() {
    let mut pools = Registry::new();
    let rock = Rock::take(&mut pools).unwrap();
    pools.unregister(Rock::POOL).unwrap();
    Bullet::take(&mut pools).unwrap();
    let error = pools.release(rock).unwrap_err();
    assert_eq!((error.kind(), error.pool()), (ErrorKind::DeadHandle, None));
}
