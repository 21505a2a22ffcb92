use std::sync::Arc;

use pool_core::{AnyHandle, ErrorKind, Handle, Pool, Poolable};

use crate::fixtures::{Bullet, Spark, fire, ids, kind};

#[test]
fn a_handle_is_small_and_crosses_threads_whatever_its_type() {
    fn size<H: Copy + Ord + std::hash::Hash + Send + Sync>() -> usize {
        size_of::<Option<H>>()
    }
    assert_eq!(size::<Handle<std::rc::Rc<u8>>>(), 8);
}

#[test]
fn a_second_release_is_an_error_and_spares_the_next_owner() {
    let mut pool = Pool::new();
    let [first] = fire(&mut pool, [1]);
    pool.release(first).unwrap();
    assert_eq!(kind(pool.release(first)), Some(ErrorKind::DeadHandle));
    fire(&mut pool, [2]);
    assert_eq!(kind(pool.release(first)), Some(ErrorKind::DeadHandle));
    assert_eq!((pool.get(first), ids(&pool)), (None, vec![2]));
}

#[test]
fn another_pool_refuses_a_handle_even_after_its_own_is_gone() {
    let mut home = Pool::new();
    let [handle] = fire(&mut home, [1]);
    let mut other = Pool::new();
    fire(&mut other, [2]);
    assert_eq!(kind(other.release(handle)), Some(ErrorKind::ForeignHandle));
    drop(home);
    for _ in 0..200 {
        let mut later = Pool::new();
        fire(&mut later, [3]);
        assert!(!later.contains(handle));
    }
}

#[test]
#[should_panic = "pool `Bullet`: the handle is dead"]
fn indexing_with_a_dead_handle_names_the_pool() {
    let mut pool = Pool::new();
    let [handle] = fire(&mut pool, [1]);
    pool.release_all();
    pool[handle].id = 2;
}

#[test]
fn two_objects_can_be_borrowed_unless_they_are_one_or_dead() {
    let mut pool = Pool::new();
    let [a, b, dead] = fire(&mut pool, [1, 2, 3]);
    pool.release(dead).unwrap();
    let [second, first] = pool.get_disjoint_mut([b, a]).unwrap();
    std::mem::swap(first, second);
    assert_eq!(ids(&pool), [2, 1]);
    assert_eq!(kind(pool.get_disjoint_mut([a, a])), Some(ErrorKind::Overlap));
    assert_eq!(kind(pool.get_disjoint_mut([a, dead])), Some(ErrorKind::DeadHandle));
}

#[test]
fn release_drops_what_the_object_held() {
    #[derive(Poolable)]
    struct Sprite {
        texture: Option<Arc<u8>>,
        layers: Vec<Arc<u8>>,
    }
    let texture = Arc::new(0);
    let mut pool = Pool::<Sprite>::new();
    let sprite = pool.take().unwrap();
    pool[sprite].texture = Some(Arc::clone(&texture));
    pool[sprite].layers.push(Arc::clone(&texture));
    pool.release(sprite).unwrap();
    assert_eq!(Arc::strong_count(&texture), 1);
}

#[test]
fn detach_and_insert_move_an_object_as_it_is() {
    let (mut from, mut to) = (Pool::new(), Pool::new());
    let [handle] = fire(&mut from, [8]);
    let adopted = to.insert(from.detach(handle).unwrap()).unwrap();
    assert_eq!((from.contains(handle), to[adopted].id), (false, 8));
    assert_eq!((from.stats().idle, to.stats().idle), (3, 3));
}

#[test]
fn a_handle_without_its_type_gives_back_only_its_own() {
    let mut pool = Pool::new();
    let [handle] = fire(&mut pool, [1]);
    let any = AnyHandle::from(handle);
    assert_eq!((any.downcast::<Bullet>(), any.downcast::<Spark>()), (Some(handle), None));
}
