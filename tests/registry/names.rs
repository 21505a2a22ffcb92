use pool_core::{ErrorKind, Pool, Poolable, Registry};

use crate::fixtures::{Bullet, Rock, kind, rocks};

#[test]
fn a_name_needs_no_registration_and_no_particular_case() {
    let mut pools = Registry::new();
    let any = pools.by_name("UFO").unwrap().take().unwrap();
    assert_eq!(pools[any.downcast::<Bullet>().unwrap()].speed, 3);
    assert_eq!(pools.by_name("ufo").unwrap().downcast_ref::<Pool<Bullet>>().unwrap().len(), 1);
    assert_eq!(kind(pools.by_name("Rock").unwrap().release(any)), Some(ErrorKind::ForeignHandle));
    pools.release_any(any).unwrap();
    assert!(pools[Bullet::UFO].is_empty());
}

#[test]
fn a_slip_gets_a_suggestion() {
    let error = Registry::new().by_name("Bulet").unwrap_err();
    assert!(error.to_string().contains("did you mean `Bullet`?"), "{error}");
    let error = Registry::new().by_name("zzz").unwrap_err().to_string();
    assert!(!error.contains("did you mean") && error.contains("pools.pool::<Type>()"), "{error}");
}

#[test]
fn ids_and_prototypes_are_found_by_name() {
    let mut pools = Registry::new();
    let big = pools.register(rocks("big")).unwrap();
    assert_eq!((pools.id("big"), pools.id("player")), (Ok(big), Ok(Bullet::PLAYER)));
    assert_eq!(kind(pools.id::<Rock>("player")), Some(ErrorKind::WrongType));
    assert_eq!(pools.prototype::<Bullet>("ufo").unwrap().speed, 3);
}

#[test]
fn a_name_stops_working_with_its_pool() {
    let mut pools = Registry::new();
    let big = pools.register(rocks("big")).unwrap();
    pools.by_name("big").unwrap();
    pools.unregister(big).unwrap();
    pools.register(rocks("small")).unwrap();
    assert_eq!(kind(pools.by_name("big")), Some(ErrorKind::UnknownPool));
}

mod friends {
    #[derive(pool_core::Poolable)]
    #[pool(size = 1)]
    pub struct Ship;
}

mod foes {
    #[derive(pool_core::Poolable)]
    #[pool(size = 2)]
    pub struct Ship;
}

#[test]
fn two_types_with_one_name_work_by_type_and_by_path() {
    let mut pools = Registry::new();
    let error = pools.by_name("Ship").unwrap_err().to_string();
    assert!(error.contains("foes::Ship` or `registry::names::friends::Ship`"), "{error}");
    friends::Ship::take(&mut pools).unwrap();
    assert_eq!(pools.pool::<foes::Ship>().len(), 0);
    assert_eq!(pools.by_name("friends::Ship").unwrap().stats().live, 1);
}

#[test]
fn a_generic_type_is_known_by_name_once_it_is_used() {
    #[derive(Poolable)]
    #[pool(named(spare(size = 1)))]
    struct Ring<T> {
        items: Vec<T>,
    }
    let mut pools = Registry::new();
    assert_eq!(kind(pools.by_name("Ring")), Some(ErrorKind::UnknownPool));
    Ring::<u8>::take(&mut pools).unwrap();
    assert_eq!(pools.by_name("spare").unwrap().stats().idle, 1);
    pools.pool::<Ring<u16>>();
    assert_eq!(kind(pools.by_name("Ring")), Some(ErrorKind::AmbiguousName));
    assert_eq!(pools.by_name("Ring<u8>").unwrap().stats().live, 1);
}

#[test]
fn spawning_by_name_allocates_nothing_once_warm() {
    let mut pools = Registry::new();
    let mut cycle = || {
        let handle = pools.by_name("rock").unwrap().take().unwrap();
        pools.release_any(handle).unwrap();
    };
    cycle();
    assert_eq!(allocation_counter::measure(cycle).count_total, 0);
}
