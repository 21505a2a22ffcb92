//! Reaching live objects, and using handles as keys.

use std::hash::{BuildHasher, RandomState};

use pool_core::{AnyHandle, Pool};

use crate::fixtures::{Bullet, fire, ids};

/// Checks the length before each item, and after the last.
fn assert_counts_down(mut items: impl ExactSizeIterator, len: usize) {
    for left in (0..=len).rev() {
        assert_eq!(items.size_hint(), (left, Some(left)));
        assert_eq!(items.next().is_some(), left > 0);
    }
}

#[test]
fn iterators_know_how_many_objects_are_left() {
    let mut pool = Pool::new();
    let [_, hole, _, _] = fire(&mut pool, [1, 2, 3, 4]);
    pool.release(hole).unwrap();
    assert_counts_down(pool.iter(), 3);
    assert_counts_down(pool.iter_mut(), 3);
    pool.update(|_, _, others| {
        assert_counts_down(others.iter(), 2);
        assert_counts_down(others.iter_mut(), 2);
    });
}

#[test]
fn get_mut_reaches_an_object_only_through_its_live_handle() {
    let mut pool = Pool::new();
    let [old] = fire(&mut pool, [1]);
    pool.release(old).unwrap();
    let [new] = fire(&mut pool, [2]);
    pool.get_mut(new).unwrap().id += 10;
    assert_eq!(pool.get_mut(old), None);
    assert_eq!(ids(&pool), [12]);
}

#[test]
fn par_update_visits_each_live_object_once_with_its_handle() {
    let mut pool = Pool::<Bullet>::new();
    let handles = fire(&mut pool, std::array::from_fn::<_, 200, _>(|id| id as u32));
    pool.retain(|_, bullet| bullet.id % 3 != 0);
    pool.par_update(|handle, bullet| {
        assert_eq!(handle, handles[bullet.id as usize]);
        bullet.id += 1000;
    });
    assert!(ids(&pool).into_iter().eq((0..200).filter(|id| id % 3 != 0).map(|id| id + 1000)));
}

#[test]
fn handles_compare_and_hash_alike_with_or_without_their_type() {
    let [first, second] = fire(&mut Pool::new(), [1, 2]);
    let [any_first, any_second] = [first, second].map(AnyHandle::from);
    assert!(first < second && any_first < any_second);
    let hasher = RandomState::new();
    assert_ne!(hasher.hash_one(first), hasher.hash_one(second));
    assert_ne!(hasher.hash_one(any_first), hasher.hash_one(any_second));
}
