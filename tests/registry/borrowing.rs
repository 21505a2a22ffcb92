use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use pool_core::{ErrorKind, Poolable, Registry};

use crate::fixtures::{Bullet, Rock, kind};

#[test]
fn drawing_needs_only_a_shared_borrow_even_before_first_use() {
    let pools = Registry::new();
    let (ufo, player) = (&pools[Bullet::UFO], &pools[Bullet::PLAYER]);
    assert_eq!((ufo.name(), ufo.len(), player.name()), ("ufo", 0, "player"));
    assert_eq!(pools.pools().count(), 0);
}

#[test]
fn iter_and_retain_cover_every_pool_of_a_type() {
    let mut pools = Registry::new();
    Rock::take(&mut pools).unwrap();
    for (id, speed) in [(Bullet::PLAYER, 1), (Bullet::POOL, 2), (Bullet::UFO, 3)] {
        pools.take_with(id, |bullet| bullet.speed = speed).unwrap();
    }
    pools.retain::<Bullet>(|_, bullet| bullet.speed != 2);
    pools.iter_mut::<Bullet>().for_each(|(_, bullet)| bullet.speed *= 10);
    assert_eq!(
        pools.iter::<Bullet>().map(|(_, bullet)| bullet.speed).collect::<Vec<_>>(),
        [10, 30]
    );
}

#[test]
fn split_refuses_one_pool_twice() {
    let mut pools = Registry::new();
    let (player, ufo, rocks) = pools.split((Bullet::PLAYER, Bullet::UFO, Rock::POOL)).unwrap();
    assert_eq!([player.name(), ufo.name(), rocks.name()], ["player", "ufo", "Rock"]);
    assert_eq!(kind(pools.split((Bullet::UFO, Rock::POOL, Bullet::UFO))), Some(ErrorKind::Overlap));
}

#[test]
fn the_rest_of_a_scope_lacks_only_the_lent_pool() {
    let mut pools = Registry::new();
    let bullet = Bullet::take(&mut pools).unwrap();
    let rock = pools.scope(Bullet::POOL, |bullets, rest| {
        assert!(bullets.contains(bullet) && rest.get(bullet).is_none());
        assert_eq!(kind(Bullet::take(rest)), Some(ErrorKind::InUse));
        assert_eq!(kind(rest.release(bullet)), Some(ErrorKind::InUse));
        assert_eq!(kind(rest.unregister(Bullet::POOL)), Some(ErrorKind::InUse));
        Rock::take(rest).unwrap()
    });
    assert!(pools.contains(rock.unwrap()) && pools.contains(bullet));
}

#[test]
fn a_panic_in_a_scope_puts_the_pool_back() {
    let mut pools = Registry::new();
    let bullet = Bullet::take(&mut pools).unwrap();
    let scope = AssertUnwindSafe(|| pools.scope(Bullet::POOL, |_, _| panic!("in the scope")));
    assert!(catch_unwind(scope).is_err() && pools.contains(bullet));
}

#[test]
fn tick_and_release_all_reach_every_pool() {
    let mut pools = Registry::new();
    let (bullet, rock) = (Bullet::take(&mut pools).unwrap(), Rock::take(&mut pools).unwrap());
    pools.release_after(bullet, Duration::from_secs(1)).unwrap();
    pools.release_after(rock, Duration::from_secs(3)).unwrap();
    pools.tick(Duration::from_secs(1));
    assert_eq!(
        (pools.contains(bullet), pools.time_left(rock)),
        (false, Some(Duration::from_secs(2)))
    );
    assert!(pools.cancel_timer(rock));
    pools.release_all();
    assert_eq!((pools.contains(rock), pools.pool::<Rock>().stats().idle), (false, 5));
}

#[test]
fn drawing_an_unused_pool_allocates_only_once() {
    let pools = Registry::new();
    let draw = || assert!(pools[Bullet::UFO].is_empty() && pools[Rock::POOL].is_empty());
    draw();
    assert_eq!(allocation_counter::measure(draw).count_total, 0);
}
