//! Where a new object's values come from.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pool_core::{ErrorKind, Pool, Poolable};

use crate::Vec2;

struct NoDefault(u8);

fn next_id() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Relaxed)
}

#[test]
fn new_wins_over_default_and_a_field_default_over_both() {
    #[derive(Default, Poolable)]
    #[pool(new = || Self(1, 1))]
    struct Pair(u8, #[pool(default = 2)] u8);
    let pair = Pair::create();
    assert_eq!((pair.0, pair.1), (1, 2));

    let mut pool = Pool::builder().factory(|| Pair(3, 3)).build().unwrap();
    let pair = pool.take().unwrap();
    assert_eq!((pool[pair].0, pool[pair].1), (3, 2));
}

#[test]
fn a_hand_written_default_is_used_and_its_fields_need_none() {
    #[derive(Poolable)]
    struct Ship(u8, #[pool(keep)] NoDefault, #[pool(default = 9)] u8);
    impl Default for Ship {
        fn default() -> Self {
            Self(3, NoDefault(4), 5)
        }
    }
    let ship = Ship::create();
    assert_eq!((ship.0, ship.1.0, ship.2), (3, 4, 9));
}

#[test]
fn fields_are_built_even_where_std_has_no_default() {
    #[derive(Poolable)]
    struct Health(#[pool(default = 100)] u8);
    type Row = [u8; 40];
    #[derive(Poolable)]
    struct Packet([[u8; 50]; 50], Row, Box<[u8; 4096]>, Box<Health>, [Health; 2], (Health, u8));

    let packet = Packet::create();
    assert_eq!((packet.0[49][49], packet.1[39], packet.2[4095]), (0, 0, 0));
    assert_eq!((packet.3.0, packet.4[1].0, packet.5.0.0), (100, 100, 100));
}

#[test]
fn a_factory_type_needs_no_defaults_and_refuses_a_take_without_one() {
    #[derive(Poolable)]
    #[pool(factory)]
    struct Mesh(#[pool(keep)] NoDefault);

    assert_eq!(Pool::<Mesh>::builder().build().err().unwrap().kind(), ErrorKind::NoFactory);
    let mut pool = Pool::builder().factory(|| Mesh(NoDefault(6))).build().unwrap();
    let mesh = pool.take().unwrap();
    assert_eq!(pool[mesh].0.0, 6);
}

fn varying<T: Poolable>() -> Option<&'static str> {
    T::create().varying_field(&T::create())
}

#[test]
fn an_unmarked_field_that_varies_fails_the_build() {
    #[derive(Poolable)]
    struct Enemy {
        _health: u8,
        #[pool(default = next_id())]
        r#type: u32,
    }
    let error = Pool::<Enemy>::builder().build().err().unwrap();
    assert_eq!(error.kind(), ErrorKind::VaryingField);
    assert!(error.to_string().contains("`type`"), "{error}");

    #[derive(Poolable)]
    struct Squad(Box<Enemy>);
    #[derive(Poolable)]
    struct Foreign(#[pool(default = Vec2::splat(next_id() as f32))] Vec2);
    #[derive(Poolable)]
    struct Named(#[pool(default = (next_id() % 10).to_string())] String);
    assert_eq!(varying::<Squad>(), Some("type"));
    assert_eq!((varying::<Foreign>(), varying::<Named>()), (Some("0"), Some("0")));
}

#[test]
fn marked_fields_and_nan_may_vary() {
    #[derive(PartialEq, Poolable)]
    struct Marked {
        #[pool(keep, default = next_id())]
        kept: u32,
        #[pool(rebuild, default = next_id())]
        rebuilt: u32,
        #[pool(clone, default = next_id())]
        cloned: u32,
    }
    #[derive(Poolable)]
    struct Outer(Marked, #[pool(default = f32::NAN)] f32, #[pool(default = Vec2::NAN)] Vec2);
    assert_eq!(varying::<Outer>(), None);
}
