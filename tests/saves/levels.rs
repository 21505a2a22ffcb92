//! A level that is in force when the game is saved.

use pool_core::{ErrorKind, Level, Pool, Poolable, Registry, Saved};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::through_json;

#[derive(Debug, Default, PartialEq, Poolable, Serialize, Deserialize)]
struct Gun {
    damage: u32,
    range: u32,
}

#[derive(Debug, Poolable, Serialize, Deserialize)]
struct Tank {
    armour: u32,
    gun: Gun,
}

fn in_a_level() -> Registry {
    let mut level = Level::new();
    level.pool("Tank").size(9).set("armour", 5).set("gun", json!({ "damage": 7 }));
    level.pool("boss").base("Tank").set("armour", 50);
    let mut pools = Registry::new();
    pools.apply(&level).unwrap();
    pools.pool::<Tank>().edit_prototype(|tank| tank.gun.range = 3);
    pools
}

#[test]
fn the_level_comes_back_and_can_still_be_ended() {
    let original = in_a_level();
    let (mut loaded, mut restored) = (Registry::new(), Registry::new());
    let bytes = postcard::to_vec(&original.save::<Pool<Tank>>().unwrap()).unwrap();
    loaded.load::<Pool<Tank>>(postcard::from_bytes(&bytes).unwrap()).unwrap();
    restored.restore(&original.snapshot().unwrap()).unwrap();
    for mut pools in [original, loaded, restored] {
        assert_eq!(pools.prototype::<Tank>("boss").unwrap().armour, 50);
        assert_eq!(pools.pool::<Tank>().prototype().gun, Gun { damage: 7, range: 3 });
        pools.end_level();
        assert!(pools.by_name("boss").is_err());
        let tanks = pools.pool::<Tank>();
        assert_eq!((tanks.settings(), tanks.prototype().armour), (Tank::SETTINGS, 0));
        assert_eq!(tanks.prototype().gun, Gun { damage: 0, range: 3 });
    }
}

#[test]
fn a_variant_of_an_unlisted_type_needs_its_level_first() {
    let save = || through_json::<Saved<Pool<Gun>>>(&in_a_level().save::<Pool<Gun>>().unwrap());
    let error = Registry::new().load(save()).unwrap_err();
    assert_eq!((error.kind(), error.pool()), (ErrorKind::UnknownPool, Some("boss")));
    let mut pools = in_a_level();
    pools.load(save()).unwrap();
    assert_eq!(pools.prototype::<Tank>("boss").unwrap().armour, 50);
}

#[test]
fn overrides_that_could_not_be_undone_are_refused() {
    for (paths, cause) in
        [(json!([["armor"]]), "`armour`"), (json!([vec!["gun"; 9999]]), "too long")]
    {
        let mut save = serde_json::to_value(in_a_level().save::<Pool<Tank>>().unwrap()).unwrap();
        save["pools"][0][1]["untuned"]["overridden"] = paths;
        let error = Registry::new().load::<Pool<Tank>>(through_json(&save)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
