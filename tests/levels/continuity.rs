//! What carries over into the next level, and into a suggested one.

use pool_core::{Pool, Poolable, Registry};

use crate::{Bullet, applied, level};

#[test]
fn levels_are_equal_when_they_say_the_same() {
    let slow = level("Bullet.prototype.speed = 2");
    assert_eq!(slow, level("\n[Bullet.prototype]\nspeed = 2"));
    assert_ne!(slow, level("Bullet.prototype.speed = 3"));
}

#[test]
fn a_pool_that_grew_is_trimmed_only_by_a_lower_size() {
    for (size, idle) in [(4, 9), (3, 3)] {
        let mut pools = applied("Bullet.size = 4");
        pools[Bullet::POOL].take_many(9, |_, _| {}).unwrap();
        pools.release_all();
        pools.apply(&level(&format!("Bullet.size = {size}"))).unwrap();
        assert_eq!(pools[Bullet::POOL].stats().idle, idle);
    }
}

#[test]
fn a_suggestion_leaves_alone_limits_that_were_just_enough() {
    let mut pools = Registry::new();
    let capped = Pool::<Bullet>::builder().name("capped").size(1).max(2).max_idle(2);
    let id = pools.register(capped.build().unwrap()).unwrap();
    pools[id].take_many(2, |_, _| {}).unwrap();
    assert_eq!(pools.suggest_level(), level("capped.size = 2"));
}

#[test]
fn a_suggestion_keeps_a_variant_of_a_variant() {
    let mut pools = applied("ufo.base = 'Bullet'\nboss.base = 'ufo'");
    pools.by_name("boss").unwrap().take().unwrap();
    assert!(pools.suggest_level().sizes().any(|pool| pool == ("boss", 1)));
}

#[test]
fn after_a_restore_a_suggestion_has_overrides_only_for_the_pools_that_stayed() {
    let speed = |pools: &Registry| {
        let mut replay = Registry::new();
        replay.apply(&pools.suggest_level()).unwrap();
        replay[Bullet::POOL].prototype().speed
    };
    let mut pools = applied("Bullet.prototype.speed = 2");
    let snapshot = pools.snapshot().unwrap();
    pools[Bullet::PLAYER].take().unwrap();
    pools.restore(&snapshot).unwrap();
    assert_eq!(speed(&pools), 2.0);

    // Here `Bullet` takes the place that `player` had.
    let mut pools = applied("player.prototype.speed = 3");
    pools.restore(&applied("Bullet.size = 1").snapshot().unwrap()).unwrap();
    assert_eq!(speed(&pools), 10.0);
}
