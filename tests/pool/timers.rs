use std::time::Duration;

use pool_core::Pool;

use crate::fixtures::{fire, ids};

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn a_timer_runs_on_game_time() {
    let mut pool = Pool::new();
    let [slow, quick, _] = fire(&mut pool, [1, 2, 3]);
    pool.release_after(slow, 3 * SECOND).unwrap();
    pool.release_after(quick, SECOND).unwrap();
    pool.tick(SECOND);
    assert_eq!((ids(&pool), pool.time_left(slow)), (vec![1, 3], Some(2 * SECOND)));
}

#[test]
fn a_timer_can_be_restarted_and_cancelled() {
    let mut pool = Pool::new();
    let [restarted, cancelled] = fire(&mut pool, [1, 2]);
    pool.release_after(restarted, SECOND).unwrap();
    pool.release_after(cancelled, SECOND).unwrap();
    pool.release_after(restarted, 5 * SECOND).unwrap();
    assert_eq!([pool.cancel_timer(cancelled), pool.cancel_timer(cancelled)], [true, false]);
    pool.tick(4 * SECOND);
    assert_eq!(ids(&pool), [1, 2]);
    pool.tick(SECOND);
    assert_eq!(ids(&pool), [2]);
}

#[test]
fn a_timer_never_touches_the_next_owner() {
    let mut pool = Pool::new();
    let [first] = fire(&mut pool, [1]);
    pool.release_after(first, SECOND).unwrap();
    pool.release(first).unwrap();
    let [second] = fire(&mut pool, [2]);
    pool.tick(SECOND);
    pool.release_after(second, SECOND).unwrap();
    assert!(!pool.cancel_timer(first));
    assert_eq!((pool.time_left(first), pool.time_left(second)), (None, Some(SECOND)));
}

#[test]
fn the_longest_duration_does_not_overflow() {
    let mut pool = Pool::new();
    let [first, second] = fire(&mut pool, [1, 2]);
    pool.release_after(first, Duration::MAX).unwrap();
    pool.tick(SECOND);
    pool.release_after(second, Duration::MAX).unwrap();
    assert_eq!(pool.time_left(second), Some(Duration::MAX));
    pool.tick(Duration::MAX);
    assert!(pool.is_empty());
}

#[test]
fn flushing_every_timer_does_not_wear_out_the_clock() {
    let mut pool = Pool::new();
    for id in 0..10 {
        let [bullet] = fire(&mut pool, [id]);
        pool.release_after(bullet, SECOND).unwrap();
        assert_eq!(pool.time_left(bullet), Some(SECOND));
        pool.tick(Duration::MAX);
    }
}
