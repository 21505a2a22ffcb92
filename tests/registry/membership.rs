use std::cell::Cell;
use std::rc::Rc;

use pool_core::{ErrorKind, LocalRegistry, Pool, Poolable, Registry};

use crate::fixtures::{Bullet, Rock, kind, rocks};

#[test]
fn pools_are_made_on_first_use() {
    let mut pools = Registry::new();
    assert!(pools.get_pool::<Bullet>().is_none());
    let own = Bullet::take(&mut pools).unwrap();
    let ufo = pools[Bullet::UFO].take().unwrap();
    assert_eq!((pools[own].speed, pools[ufo].speed), (0, 3));
    assert_eq!(pools.pools().map(|pool| pool.name()).collect::<Vec<_>>(), ["Bullet", "ufo"]);
}

#[test]
fn a_handle_knows_its_pool() {
    let mut pools = Registry::new();
    let own = Bullet::take(&mut pools).unwrap();
    let player = pools[Bullet::PLAYER].take().unwrap();
    assert_eq!(kind(pools[Bullet::PLAYER].release(own)), Some(ErrorKind::ForeignHandle));
    Bullet::release(&mut pools, player).unwrap();
    assert_eq!((pools.contains(own), pools.contains(player)), (true, false));
    let standalone = Pool::<Bullet>::new().take().unwrap();
    assert_eq!(kind(pools.release(standalone)), Some(ErrorKind::ForeignHandle));
}

#[test]
fn a_pool_with_the_types_own_name_is_the_one_that_take_uses() {
    let mut pools = Registry::new();
    pools.register(rocks("Rock")).unwrap();
    let rock = Rock::take(&mut pools).unwrap();
    assert_eq!(pools[rock].radius, 9);
}

#[test]
fn a_duplicate_name_replaces_nothing() {
    let mut pools = Registry::new();
    let rock = Rock::take(&mut pools).unwrap();
    pools.register(rocks("big")).unwrap();
    let bullets = Pool::<Bullet>::builder().name("big").build().unwrap();
    assert_eq!(kind(pools.register(bullets)), Some(ErrorKind::DuplicateName));
    assert_eq!(kind(pools.register(rocks("Rock"))), Some(ErrorKind::DuplicateName));
    assert_eq!((pools.pools().count(), pools[rock].radius), (2, 0));
}

#[test]
fn a_pool_with_live_objects_is_refused() {
    let mut pool = rocks("big");
    pool.take().unwrap();
    assert_eq!(kind(Registry::new().register(pool)), Some(ErrorKind::InUse));
}

#[test]
fn ids_and_handles_stay_dead_after_unregistering() {
    let mut pools = Registry::new();
    let old = pools.register(rocks("big")).unwrap();
    let rock = pools[old].take().unwrap();
    pools.unregister(old).unwrap();
    let new = pools.register(rocks("big")).unwrap();
    pools[new].take().unwrap();
    assert_eq!(kind(pools.by_id(old)), Some(ErrorKind::UnknownPool));
    assert_eq!(kind(pools.unregister(old)), Some(ErrorKind::UnknownPool));
    assert_eq!((pools.get(rock), pools[new].len()), (None, 1));
}

#[test]
fn a_factory_pool_can_be_registered_after_a_take_failed() {
    #[derive(Poolable)]
    #[pool(factory)]
    struct Mesh {
        device: u8,
    }
    let mut pools = Registry::new();
    assert_eq!(kind(Mesh::take(&mut pools)), Some(ErrorKind::NoFactory));
    pools.register(Pool::builder().factory(|| Mesh { device: 2 }).build().unwrap()).unwrap();
    let mesh = Mesh::take(&mut pools).unwrap();
    assert_eq!(pools[mesh].device, 2);
}

#[test]
fn the_same_calls_give_the_same_handles_on_any_thread() {
    let play = |mut pools: Registry| {
        let id = pools.register(rocks("big")).unwrap();
        (pools[id].take().unwrap(), Bullet::take(&mut pools).unwrap())
    };
    let sent = Registry::new();
    assert_eq!(play(Registry::new()), std::thread::spawn(move || play(sent)).join().unwrap());
}

#[test]
fn types_with_rc_fields_live_in_a_local_registry() {
    #[derive(Poolable)]
    struct Widget {
        #[pool(rebuild)]
        clicks: Rc<Cell<u8>>,
    }
    let mut pools = LocalRegistry::new();
    let widget = Widget::take(&mut pools).unwrap();
    pools[widget].clicks.set(1);
    assert_eq!(pools.by_name("Widget").unwrap().stats().live, 1);
    let error = Registry::new().by_name("Widget").unwrap_err();
    assert!(error.to_string().contains("LocalRegistry"), "{error}");
}
