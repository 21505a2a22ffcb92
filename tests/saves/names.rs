//! Saves know pools and types by name.

use pool_core::{ErrorKind, Pool, PoolId, Poolable, Registry, Saved, SavedPool};
use serde_json::json;

use crate::game::Bullet;
use crate::through_json;

#[test]
fn a_declared_pools_id_is_saved_as_its_name() {
    for (id, name) in [(Bullet::POOL, "Bullet"), (Bullet::RING, "ring"), (Bullet::QUEUE, "queue")] {
        assert!(json!(id).to_string().contains(&format!("\"{name}\"")), "{}", json!(id));
        assert_eq!(through_json::<PoolId<Bullet>>(&id), id);
    }
    let renamed = json!(Bullet::RING).to_string().replace("ring", "wheel");
    let error = serde_json::from_str::<PoolId<Bullet>>(&renamed).unwrap_err();
    assert!(error.to_string().contains("`Bullet` declares no pool called `wheel`"), "{error}");
}

#[test]
fn an_unlisted_generic_type_is_known_once_it_is_used() {
    #[derive(Poolable)]
    struct Stack<T> {
        items: Vec<T>,
    }

    let mut pools = Registry::new();
    pools.pool::<Stack<u8>>().prepare(7).unwrap();
    let save = || through_json::<Saved<Pool<Bullet>>>(&pools.save::<Pool<Bullet>>().unwrap());
    let mut fresh = Registry::new();
    let error = fresh.load(save()).unwrap_err();
    assert!(error.to_string().contains("use one of its pools before loading"), "{error}");
    fresh.pool::<Stack<u8>>();
    fresh.load(save()).unwrap();
    assert_eq!(fresh.pool::<Stack<u8>>().stats().idle, 7);
}

#[test]
fn idle_objects_of_a_type_that_has_come_to_need_a_factory_are_refused() {
    #[derive(Poolable)]
    struct OldSong;

    #[derive(Poolable)]
    #[pool(factory)]
    struct NewSong;

    let mut pools = Registry::new();
    pools.pool::<OldSong>();
    let text = json!(pools.save::<Pool<Bullet>>().unwrap()).to_string();
    let save = serde_json::from_str(&text.replace(OldSong::NAME, NewSong::NAME)).unwrap();
    assert_eq!(pools.load::<Pool<Bullet>>(save).unwrap_err().kind(), ErrorKind::NoFactory);
}

#[test]
fn debug_output_names_the_pools_that_were_captured() {
    let mut pools = Registry::new();
    pools[Bullet::RING].take().unwrap();
    let saved: Saved<Pool<Bullet>> = through_json(&pools.save::<Pool<Bullet>>().unwrap());
    for text in [
        format!("{saved:?}"),
        format!("{:?}", through_json::<SavedPool<Bullet>>(&pools[Bullet::RING])),
        format!("{:?}", pools.snapshot().unwrap()),
        format!("{:?}", pools[Bullet::RING].snapshot().unwrap()),
    ] {
        assert!(text.contains("\"ring\""), "{text}");
    }
}
