//! What `{:?}` and `{}` show.

use pool_core::{AnyHandle, Order, Policy, Poolable, Registry};

use crate::fixtures::{Bullet, fire, sized};

#[test]
fn a_handle_shows_its_slot_generation_and_pool() {
    let mut pools = Registry::new();
    let [_, old] = fire(pools.pool(), [1, 2]);
    pools.release(old).unwrap();
    let new = Bullet::take(&mut pools).unwrap();
    assert_eq!(format!("{old:?}"), "Handle(1v1 in pool 0)");
    assert_eq!(format!("{:?}", AnyHandle::from(new)), "AnyHandle(1v2 in pool 0)");
}

#[test]
fn an_unwrapped_error_shows_its_kind_and_its_message() {
    let error = sized(0, Policy::Fixed).build().unwrap_err();
    assert_eq!(format!("{error:?}"), format!("InvalidSettings: {error}"));
}

#[test]
fn a_builder_and_its_pool_show_their_name_and_settings() {
    let builder = sized(7, Policy::Fixed).name("shots");
    let planned = format!("{builder:?}");
    let pool = builder.build().unwrap();
    let shared = format!(r#"name: "shots", settings: {:?}"#, pool.settings());
    assert_eq!(planned, format!("Builder {{ {shared}, .. }}"));
    assert_eq!(format!("{pool:?}"), format!("Pool {{ {shared}, stats: {:?} }}", pool.stats()));
}

#[test]
fn views_of_a_pool_show_how_much_they_hold() {
    let mut pool = sized(4, Policy::Grow).build().unwrap();
    let inbox = pool.subscribe(|_| Some(()));
    fire(&mut pool, [1, 2, 3]);
    assert_eq!(format!("{inbox:?}"), "Inbox { len: 3 }");
    assert_eq!(format!("{:?}", pool.iter()), "Iter { left: 3, .. }");
    assert_eq!(format!("{:?}", pool.iter_mut()), "IterMut { left: 3, .. }");
    pool.update(|_, _, others| assert_eq!(format!("{others:?}"), "Others { len: 2, .. }"));
}

#[test]
fn an_order_is_spelled_as_in_attributes_and_can_be_padded() {
    assert_eq!(format!("{} {:>6}", Order::Lifo, Order::Fifo), "lifo   fifo");
}
