use pool_core::{ErrorKind, Policy, Pool};

use crate::fixtures::{Bullet, fire, ids, kind, sized};

#[test]
fn retain_and_the_iterators_visit_each_live_object_once() {
    let mut pool = Pool::new();
    fire(&mut pool, std::array::from_fn::<_, 300, _>(|id| id as u32));
    let mut visited = vec![];
    pool.retain(|_, bullet| {
        visited.push(bullet.id);
        bullet.id % 97 == 0
    });
    assert_eq!(visited, Vec::from_iter(0..300));
    pool.values_mut().for_each(|bullet| bullet.id += 1);
    assert_eq!((ids(&pool), pool.iter().len()), (vec![1, 98, 195, 292], 4));
    assert!(pool.iter().all(|(handle, bullet)| pool[handle] == *bullet));
}

#[test]
fn a_new_object_in_a_later_slot_waits_for_the_next_pass() {
    let mut pool = Pool::new();
    let [_, second] = fire(&mut pool, [1, 2]);
    let mut visited = vec![];
    pool.update(|_, bullet, others| {
        visited.push(bullet.id);
        others.release(second).unwrap();
        others.take_with(|new| new.id = 3).unwrap();
    });
    assert_eq!((visited, ids(&pool)), (vec![1], vec![1, 3]));
}

#[test]
fn a_nested_collision_loop_releases_both_sides() {
    let mut pool = Pool::new();
    fire(&mut pool, [1, 2, 1, 3, 2]);
    pool.update(|handle, bullet, others| {
        let hit = others.iter().find(|(_, other)| other.id == bullet.id);
        if let Some((other, _)) = hit {
            others.release(other).unwrap();
            others.release(handle).unwrap();
            assert_eq!(kind(others.release(handle)), Some(ErrorKind::DeadHandle));
        }
    });
    assert_eq!(ids(&pool), [3]);
}

#[test]
fn recycle_never_evicts_the_current_object() {
    let mut pool = sized(2, Policy::Recycle).build().unwrap();
    fire(&mut pool, [1, 2]);
    pool.update(|_, _, others| {
        others.take_with(|new: &mut Bullet| new.id = 3).unwrap();
    });
    assert_eq!(ids(&pool), [1, 3]);

    let mut pool = sized(1, Policy::Recycle).build().unwrap();
    fire(&mut pool, [1]);
    let mut refusals = vec![];
    pool.update(|_, _, others| refusals.push(kind(others.take())));
    assert_eq!(refusals, [Some(ErrorKind::Exhausted)]);
}
