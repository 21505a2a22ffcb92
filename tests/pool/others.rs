//! The rest of the pool, as `update` shows it.

use std::time::Duration;

use pool_core::{ErrorKind, Pool};

use crate::fixtures::{fire, ids, kind};

const SECOND: Duration = Duration::from_secs(1);

#[test]
fn every_object_but_the_current_one_can_be_read_and_changed() {
    let mut pool = Pool::new();
    let [leader, _, _] = fire(&mut pool, [1, 2, 3]);
    pool.update(|handle, bullet, others| {
        assert!(others.get(handle).is_none() && others.get_mut(handle).is_none());
        if let Some(leader) = others.get_mut(leader) {
            leader.id *= 10;
        }
        bullet.id += others.get(leader).map_or(0, |leader| leader.id);
    });
    assert_eq!(ids(&pool), [100, 12, 103]);
}

#[test]
fn the_count_leaves_out_the_current_object() {
    let mut pool = Pool::new();
    for count in 0..4 {
        fire(&mut pool, [0]);
        pool.update(|_, _, others| {
            assert_eq!((others.len(), others.is_empty()), (count, count == 0));
        });
    }
}

#[test]
fn retain_spares_the_current_object_and_its_victims_are_not_visited() {
    let (mut pool, mut visited) = (Pool::new(), Vec::new());
    fire(&mut pool, [1, 2, 3, 4]);
    pool.update(|_, bullet, others| {
        visited.push(bullet.id);
        others.retain(|_, other| bullet.id != 1 || other.id == 3);
    });
    assert_eq!((visited, ids(&pool)), (vec![1, 3], vec![1, 3]));
}

#[test]
fn timers_can_be_set_and_read_on_the_current_object_and_on_another() {
    let mut pool = Pool::new();
    let [current, other] = fire(&mut pool, [1, 2]);
    pool.update(|handle, _, others| {
        if handle == current {
            for (target, delay) in [(current, SECOND), (other, 2 * SECOND)] {
                assert_eq!(others.time_left(target), None);
                others.release_after(target, delay).unwrap();
                assert_eq!(others.time_left(target), Some(delay));
            }
        }
    });
    pool.tick(SECOND);
    assert_eq!((ids(&pool), pool.time_left(other)), (vec![2], Some(SECOND)));
}

#[test]
fn an_object_that_released_itself_has_no_timer() {
    let mut pool = Pool::new();
    let [bullet] = fire(&mut pool, [1]);
    pool.release_after(bullet, SECOND).unwrap();
    pool.update(|handle, _, others| {
        others.release(handle).unwrap();
        assert_eq!(others.time_left(handle), None);
        assert_eq!(kind(others.release_after(handle, SECOND)), Some(ErrorKind::DeadHandle));
    });
    assert!(pool.is_empty());
}
