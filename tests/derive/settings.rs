//! The options that describe a type's pools.

use pool_core::{Order, Policy, Poolable, Registry, Settings};

const WAVE: usize = 8;

#[derive(Poolable)]
#[pool(size = WAVE * 2, max = Self::LIMIT, max_idle = 20, order = fifo, name = "shots", persistent)]
#[pool(named(player(size = 3, policy = fixed), ufo_shot(new = Self::slow)))]
struct Bullet(u8);

impl Bullet {
    const LIMIT: usize = 32;

    fn slow() -> Self {
        Self(2)
    }
}

#[test]
fn no_options_means_the_defaults() {
    #[derive(Poolable)]
    struct Spark;
    assert_eq!((Spark::NAME, Spark::SETTINGS), ("Spark", Settings::DEFAULT));
}

#[test]
fn every_option_reaches_the_settings() {
    let Settings { size, policy, max, max_idle, order, persistent, .. } = Bullet::SETTINGS;
    assert_eq!((Bullet::NAME, size, max, max_idle), ("shots", 16, Some(32), Some(20)));
    assert_eq!((policy, order, persistent), (Policy::Grow, Order::Fifo, true));
}

#[test]
fn split_and_combined_attributes_agree() {
    #[derive(Poolable)]
    #[pool(policy = recycle)]
    #[pool()]
    #[pool(size = 3)]
    struct Split;
    #[derive(Poolable)]
    #[pool(size = 3, policy = recycle)]
    struct Combined;
    assert_eq!(Split::SETTINGS, Combined::SETTINGS);
}

#[test]
fn named_pools_inherit_what_they_leave_out() {
    let mut pools = Registry::new();
    let player = pools.by_id(Bullet::PLAYER).unwrap().settings();
    assert_eq!((player.cap(), player.order), (Some(3), Order::Fifo));

    let ufo = pools.by_id(Bullet::UFO_SHOT).unwrap();
    let shot = ufo.take().unwrap();
    assert_eq!((ufo.name(), ufo.stats().idle, ufo[shot].0), ("ufo_shot", 15, 2));
}

#[test]
fn names_are_known_without_registration() {
    let mut pools = Registry::new();
    assert_eq!(pools.by_name("shots").unwrap().stats().idle, 16);
    assert_eq!(pools.by_name("player").unwrap().stats().idle, 3);
}
