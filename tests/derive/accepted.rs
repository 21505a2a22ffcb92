//! Declarations that look like mistakes, or like special cases, and are neither.

use pool_core::{Level, Pool, Poolable, Registry};
use serde::{Deserialize, Serialize};

use crate::{Vec2, reused};

#[test]
fn a_fixed_named_pool_takes_its_size_from_either_place() {
    #[derive(Poolable)]
    #[pool(size = 2, named(boss(policy = fixed)))]
    struct Inherited;
    #[derive(Poolable)]
    #[pool(named(boss(size = 3, policy = fixed)))]
    struct Own;

    let mut pools = Registry::new();
    assert_eq!((0..9).filter(|_| pools.take_with(Inherited::BOSS, |_| {}).is_ok()).count(), 2);
    assert_eq!((0..9).filter(|_| pools.take_with(Own::BOSS, |_| {}).is_ok()).count(), 3);
}

#[test]
fn a_factory_type_rebuilds_a_field_from_its_default() {
    #[derive(Poolable)]
    #[pool(factory)]
    struct Mesh(#[pool(rebuild, default = 4)] u8);

    let mut mesh = Mesh(9);
    mesh.reset(&Mesh(1));
    assert_eq!(mesh.0, 4);
}

#[test]
fn a_call_with_arguments_may_make_the_function() {
    fn set_to(value: u8) -> impl Fn(&mut u8) {
        move |field| *field = value
    }
    #[derive(Poolable)]
    struct Ammo(#[pool(reset = set_to(6))] u8);
    assert_eq!(reused(|ammo: &mut Ammo| ammo.0 = 1).0, 6);
}

#[test]
fn only_repr_packed_needs_copy_fields() {
    #[derive(Poolable)]
    #[pool(named(packed))]
    #[repr(C)]
    struct Packet(Vec<u8>);
    assert!(reused(|packet: &mut Packet| packet.0.push(1)).0.is_empty());
}

#[test]
#[allow(unused_parens, reason = "macros write types this way")]
fn a_type_in_parentheses_is_that_type() {
    #[derive(Poolable)]
    struct Trail(((Vec2, Vec<u8>)), ());
    let trail = reused(|trail| *trail = Trail((Vec2::ONE, vec![1]), ()));
    assert!(trail.0.0 == Vec2::ZERO && trail.0.1.is_empty() && trail.0.1.capacity() > 0);
}

#[test]
fn a_macro_fragment_keeps_its_precedence() {
    macro_rules! doubled {
        ($size:expr) => {
            #[derive(Poolable)]
            #[pool(size = 2 * $size)]
            struct Spark;
        };
    }
    doubled!(1 + 2);
    assert_eq!(Pool::<Spark>::new().stats().idle, 6);
}

#[test]
fn a_level_sets_renamed_fields_by_their_new_names() {
    #[derive(Poolable, Serialize, Deserialize)]
    struct Ogre {
        #[serde(rename = "hp")]
        health: u8,
        #[serde(rename(serialize = "mp", deserialize = "mp"))]
        mana: u8,
    }
    let level = Level::parse("Ogre.prototype = { hp = 9, mp = 4 }", "cave.toml").unwrap();
    let mut pools = Registry::new();
    pools.apply(&level).unwrap();
    let ogre = Ogre::take(&mut pools).unwrap();
    assert_eq!((pools[ogre].health, pools[ogre].mana), (9, 4));
}
