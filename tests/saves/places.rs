//! Which pools a registry has after a restore or a load.

use pool_core::{ErrorKind, Pool, Poolable, Registry, Saved, SharedPool, Snapshot};
use serde::{Deserialize, Serialize};

use crate::game::{Bullet, Ship};
use crate::through_json;

#[derive(Debug, Default)]
struct Texture(u32);

#[derive(Debug, Poolable, Serialize, Deserialize)]
#[pool(factory)]
struct Sprite {
    frame: u32,
    #[pool(keep)]
    #[serde(skip)]
    texture: Texture,
}

#[derive(Poolable)]
struct Voice {
    volume: u8,
}

#[derive(Poolable)]
#[pool(shared)]
struct Packet {
    bytes: Vec<u8>,
}

fn sprites(device: u32) -> Pool<Sprite> {
    Pool::builder().factory(move || Sprite { frame: 0, texture: Texture(device) }).build().unwrap()
}

fn saved(pools: &Registry) -> Saved<(Pool<Bullet>, Pool<Sprite>)> {
    through_json(&pools.save::<(Pool<Sprite>, Pool<Bullet>)>().unwrap())
}

fn names(pools: &Registry) -> Vec<&str> {
    pools.pools().map(|pool| pool.name()).collect()
}

#[test]
fn a_factory_pool_must_be_registered_before_a_load() {
    let mut pools = Registry::new();
    Bullet::take(&mut pools).unwrap();
    pools.register(sprites(1)).unwrap();
    let sprite = Sprite::take_with(&mut pools, |sprite| sprite.frame = 6).unwrap();

    let mut fresh = Registry::new();
    let error = fresh.load(saved(&pools)).unwrap_err();
    assert_eq!((error.kind(), error.pool()), (ErrorKind::NoFactory, Some("Sprite")));
    assert!(names(&fresh).is_empty());

    fresh.register(sprites(2)).unwrap();
    fresh.load(saved(&pools)).unwrap();
    assert_eq!(names(&fresh), ["Bullet", "Sprite"]);
    assert_eq!((fresh[sprite].frame, fresh[sprite].texture.0), (6, 2));
}

#[test]
fn a_standalone_factory_pool_loads_into_one_with_a_factory() {
    let mut pool = sprites(1);
    let sprite = pool.take_with(|sprite| sprite.frame = 6).unwrap();
    let text = serde_json::to_string(&pool).unwrap();
    let error = serde_json::from_str::<Pool<Sprite>>(&text).unwrap_err();
    assert!(error.to_string().contains("build the pool again first"), "{error}");
    let mut fresh = sprites(2);
    fresh.load(serde_json::from_str(&text).unwrap()).unwrap();
    assert_eq!((fresh[sprite].frame, fresh[sprite].texture.0), (6, 2));
}

#[test]
fn a_snapshot_brings_back_a_factory_pool_and_its_id() {
    let mut pools = Registry::new();
    let id = pools.register(sprites(1)).unwrap();
    let snapshot = pools.snapshot().unwrap();
    pools.unregister(id).unwrap();
    pools.restore(&snapshot).unwrap();
    pools[id].take_many(9, |_, sprite| assert_eq!(sprite.texture.0, 1)).unwrap();
}

#[test]
fn a_pool_that_lacked_its_factory_lacks_it_again() {
    let mut pools = Registry::new();
    assert!(Sprite::take(&mut pools).is_err());
    let (snapshot, save) = (pools.snapshot().unwrap(), saved(&pools));
    pools.register(sprites(1)).unwrap();
    pools.restore(&snapshot).unwrap();
    assert_eq!(Sprite::take(&mut pools).unwrap_err().kind(), ErrorKind::NoFactory);
    pools.load(save).unwrap();
    assert_eq!(Sprite::take(&mut pools).unwrap_err().kind(), ErrorKind::NoFactory);
}

#[test]
fn an_unlisted_pool_is_saved_only_without_live_objects() {
    let mut pools = Registry::new();
    let voice = Voice::take(&mut pools).unwrap();
    let error = pools.save::<Pool<Bullet>>().err().unwrap();
    assert_eq!((error.kind(), error.pool()), (ErrorKind::Uncopyable, Some("Voice")));
    pools.release(voice).unwrap();

    let mut noisy = Registry::new();
    Voice::take_with(&mut noisy, |voice| voice.volume = 9).unwrap();
    let saves = [saved(&pools), saved(&pools)];
    let next = Voice::take(&mut pools).unwrap();
    for (mut other, save) in [Registry::new(), noisy].into_iter().zip(saves) {
        other.load(save).unwrap();
        assert_eq!(Voice::take(&mut other), Ok(next));
        assert_eq!(other[next].volume, 0);
    }
}

#[test]
fn reading_names_a_type_that_is_missing_from_the_list() {
    let mut pools = Registry::new();
    Ship::take(&mut pools).unwrap();
    let text = serde_json::to_string(&pools.save::<Pool<Ship>>().unwrap()).unwrap();
    let error = serde_json::from_str::<Saved<Pool<Bullet>>>(&text).unwrap_err().to_string();
    assert!(
        error.contains("`Ship`") && error.contains("add its pool to the saved types"),
        "{error}"
    );
}

#[test]
fn types_with_one_name_keep_their_own_objects() {
    #[derive(Default, Poolable, Serialize, Deserialize)]
    struct Ring<T> {
        item: T,
    }
    type Rings = (Pool<Ring<u8>>, Pool<Ring<String>>);
    let mut pools = Registry::new();
    let text = Ring::take_with(&mut pools, |ring| ring.item = String::from("a")).unwrap();
    let number = Ring::take_with(&mut pools, |ring| ring.item = 3_u8).unwrap();
    let mut fresh = Registry::new();
    fresh.load::<Rings>(through_json(&pools.save::<Rings>().unwrap())).unwrap();
    assert_eq!((&*fresh[text].item, fresh[number].item), ("a", 3));
}

#[test]
fn a_shared_pool_keeps_its_place_and_nothing_else() {
    let mut pools = Registry::new();
    pools.by_name("Packet").unwrap();
    let extra = || SharedPool::<Packet>::builder().name("extra").build().unwrap();
    let id = pools.register(extra()).unwrap();
    let (snapshot, saves) = (pools.snapshot().unwrap(), [saved(&pools), saved(&pools)]);
    let _guard = pools[id].take().unwrap();
    pools.restore(&snapshot).unwrap();
    assert_eq!(pools[id].stats().live, 1);

    let ([first, second], mut fresh) = (saves, Registry::new());
    assert_eq!(fresh.load(first).unwrap_err().pool(), Some("extra"));
    fresh.register(extra()).unwrap();
    fresh.load(second).unwrap();
    assert_eq!(Bullet::take(&mut fresh), Bullet::take(&mut pools));
}

#[test]
fn a_registry_with_a_pool_on_loan_refuses() {
    let mut pools = Registry::new();
    let (snapshot, save) = (pools.snapshot().unwrap(), saved(&pools));
    let errors = pools.scope(Bullet::POOL, |_, rest| {
        let saving = rest.save::<Pool<Bullet>>().err();
        [saving, rest.snapshot().err(), rest.restore(&snapshot).err(), rest.load(save).err()]
    });
    assert_eq!(errors.unwrap().map(|error| error.unwrap().kind()), [ErrorKind::InUse; 4]);
}

#[test]
fn a_new_snapshot_cannot_be_restored() {
    let mut pools = Registry::new();
    let bullet = Bullet::take(&mut pools).unwrap();
    assert_eq!(pools.restore(&Snapshot::new()).unwrap_err().kind(), ErrorKind::InvalidSave);
    assert!(pools.contains(bullet));
}

#[test]
fn snapshots_and_saves_can_cross_threads() {
    fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<(Snapshot, Saved<Pool<Bullet>>, pool_core::PoolSnapshot<Bullet>)>();
}
