use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use pool_core::{ErrorKind, MAX_OBJECTS, Policy, Pool, Poolable};

use crate::fixtures::{Bullet, Spark, fire, kind, sized};

#[test]
fn new_follows_the_attributes() {
    let pool = Pool::<Bullet>::new();
    let stats = pool.stats();
    assert_eq!((pool.name(), stats.idle, stats.created, stats.live), ("Bullet", 4, 4, 0));
    assert_eq!(Pool::<Spark>::new().stats().idle, 5);
}

#[test]
fn prewarmed_grown_and_reused_objects_equal_the_prototype() {
    let prototype = || Bullet { id: 7, trail: vec![1, 2] };
    let mut pool = sized(1, Policy::Grow).prototype(prototype()).build().unwrap();
    let (prewarmed, grown) = (pool.take().unwrap(), pool.take().unwrap());
    assert_eq!([&pool[prewarmed], &pool[grown]], [&prototype(); 2]);
    pool[grown] = Bullet { id: 0, trail: vec![9; 50] };
    pool.release(grown).unwrap();
    let reused = pool.take().unwrap();
    assert_eq!(pool[reused], prototype());
    assert!(pool[reused].trail.capacity() >= 50);
}

#[test]
fn an_edited_prototype_reaches_idle_objects_and_not_live_ones() {
    let mut pool = Pool::<Bullet>::new();
    let [kept, released] = fire(&mut pool, [1, 2]);
    pool.release(released).unwrap();
    pool.edit_prototype(|bullet| bullet.id = 9);
    for _ in 0..6 {
        let next = pool.take().unwrap();
        assert_eq!(pool[next].id, 9);
    }
    assert_eq!(pool[kept].id, 1);
}

#[test]
fn peek_shows_a_clean_object() {
    let mut pool = Pool::<Spark>::builder().size(1).build().unwrap();
    let spark = pool.take_with(|spark| spark.heat = 3).unwrap();
    assert_eq!(pool.peek(), None);
    pool.release(spark).unwrap();
    assert_eq!(pool.peek(), Some(&Spark { heat: 0 }));
}

#[derive(Poolable)]
#[pool(factory, size = 3)]
struct Mesh {
    #[pool(keep)]
    buffer: usize,
}

#[test]
fn a_factory_runs_once_for_each_object_and_once_for_the_prototype() {
    let calls = Arc::new(AtomicUsize::new(0));
    let device = Arc::clone(&calls);
    let factory = move || Mesh { buffer: device.fetch_add(1, Relaxed) };
    let mut pool = Pool::builder().factory(factory).build().unwrap();
    pool.take_many(3, |_, _| {}).unwrap();
    assert_eq!(pool.values().map(|mesh| mesh.buffer).collect::<Vec<_>>(), [1, 2, 3]);
    assert_eq!(calls.load(Relaxed), 4);
}

#[test]
fn a_factory_type_without_one_is_an_error() {
    assert_eq!(kind(Pool::<Mesh>::builder().build()), Some(ErrorKind::NoFactory));
    let error = Pool::<Mesh>::new().take().unwrap_err();
    assert_eq!((error.kind(), error.pool()), (ErrorKind::NoFactory, Some("Mesh")));
}

#[test]
fn impossible_settings_are_refused() {
    let invalid = Some(ErrorKind::InvalidSettings);
    assert_eq!(kind(sized(0, Policy::Fixed).build()), invalid);
    assert_eq!(kind(sized(0, Policy::Recycle).build()), invalid);
    assert_eq!(kind(sized(4, Policy::Wait).build()), invalid);
    assert_eq!(kind(sized(4, Policy::Grow).max(3).build()), invalid);
    assert_eq!(kind(sized(MAX_OBJECTS + 1, Policy::Grow).build()), Some(ErrorKind::Limit));
}

#[test]
fn objects_can_borrow() {
    #[derive(Poolable)]
    struct Label<'a> {
        text: &'a str,
    }
    let text = String::from("kick");
    let mut pool = Pool::<Label>::new();
    let label = pool.take_with(|label| label.text = &text).unwrap();
    assert_eq!(pool[label].text, "kick");
}

#[derive(Poolable)]
#[pool(on_take = Self::light)]
struct Lamp {
    lit: bool,
}

impl Lamp {
    fn light(&mut self) {
        self.lit = true;
    }
}

#[test]
fn hooks_can_be_switched_off() {
    for hooks in [true, false] {
        let mut pool = Pool::<Lamp>::builder().hooks(hooks).build().unwrap();
        let (taken, adopted) = (pool.take().unwrap(), pool.insert(Lamp { lit: false }).unwrap());
        assert_eq!([pool[taken].lit, pool[adopted].lit], [hooks; 2]);
    }
}
