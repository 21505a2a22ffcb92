use pool_core::{Event, EventKind, Poolable, Reason, Registry};

use crate::fixtures::{Bullet, Rock, rocks};

#[test]
fn a_subscription_covers_earlier_later_and_registered_pools() {
    let mut pools = Registry::new();
    pools.pool::<Bullet>();
    let inbox = pools.subscribe(|event| Some((event.pool().to_owned(), event.kind())));
    Bullet::take(&mut pools).unwrap();
    pools[Bullet::UFO].take_many(3, |_, _| {}).unwrap_err();
    let big = pools.register(rocks("big")).unwrap();
    pools.by_name("big").unwrap().take().unwrap();
    pools.unregister(big).unwrap();
    let expected = [
        ("Bullet", EventKind::Taken),
        ("ufo", EventKind::Refused),
        ("big", EventKind::Taken),
        ("big", EventKind::Released(Reason::Cleared)),
    ];
    assert_eq!(inbox.drain().collect::<Vec<_>>(), expected.map(|(pool, kind)| (pool.into(), kind)));
}

#[test]
fn a_typed_subscription_covers_every_pool_of_its_type() {
    let mut pools = Registry::new();
    let speeds = pools.subscribe_to(|event: Event<Bullet>| match event {
        Event::Taken { object, .. } => Some(object.speed),
        _ => None,
    });
    Rock::take(&mut pools).unwrap();
    Bullet::take_with(&mut pools, |bullet| bullet.speed = 7).unwrap();
    pools[Bullet::UFO].take().unwrap();
    assert_eq!(speeds.drain().collect::<Vec<_>>(), [7, 3]);
}

#[test]
fn an_ended_subscription_lets_go_of_its_closure() {
    let mut pools = Registry::new();
    let captured = std::sync::Arc::new(());
    let held = std::sync::Arc::clone(&captured);
    drop(pools.subscribe(move |_| Some(std::sync::Arc::clone(&held))));
    pools.scope(Rock::POOL, |rocks, _| rocks.take()).unwrap().unwrap();
    assert_eq!(std::sync::Arc::strong_count(&captured), 1);
}
