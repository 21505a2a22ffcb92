//! A save may go right up to each limit, and no further.

use pool_core::{MAX_OBJECTS, MAX_POOLS, Pool, Poolable, Registry, Saved};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::game::Bullet;

/// Reads the save of a standalone pool of `size` objects, after editing it.
fn read(size: usize, edits: &[(&str, Value)]) -> Result<Pool<Bullet>, String> {
    let mut save = json!(Pool::<Bullet>::builder().size(size).build().unwrap());
    for (path, value) in edits {
        *save.pointer_mut(path).expect(path) = value.clone();
    }
    serde_json::from_value(save).map_err(|error| error.to_string())
}

#[test]
fn only_a_pool_that_never_had_a_slot_may_lack_an_identity() {
    let missing = || ("/identity", json!(null));
    read(0, &[missing()]).unwrap().take().unwrap();
    for outcome in [
        read(1, &[missing()]),
        read(0, &[missing(), ("/slots/floors", json!([2]))]),
        read(1, &[("/identity/first", json!(0))]),
    ] {
        assert!(outcome.unwrap_err().contains("its identity is missing or out of range"));
    }
}

#[test]
fn floors_may_reach_the_last_slot_and_the_last_generation() {
    let (most, last) = (MAX_OBJECTS.div_ceil(64), (1 << 24) - 1);
    let with = |floors: Vec<u32>| read(1, &[("/slots/floors", json!(floors))]);
    with(vec![1; most]).unwrap();
    assert!(with(vec![1; most + 1]).unwrap_err().contains("it has more than"));
    with(vec![1, last]).unwrap();
    assert!(with(vec![1, last + 1]).unwrap_err().contains("past the last generation"));
}

#[test]
fn a_save_may_use_every_place_of_a_registry() {
    let with = |places: Value| {
        let mut save = json!(Registry::new().save::<Pool<Bullet>>().unwrap());
        save["pools"] = places;
        serde_json::from_value::<Saved<Pool<Bullet>>>(save).map_err(|error| error.to_string())
    };
    with(json!(vec![(); MAX_POOLS])).unwrap();
    assert!(with(json!(vec![(); MAX_POOLS + 1])).unwrap_err().contains("a list of at most"));
    assert!(with(json!([7])).unwrap_err().contains("expected a pool's header and its objects"));
}

#[test]
fn an_override_may_be_128_fields_deep() {
    #[derive(Poolable, Serialize, Deserialize)]
    struct Maze {
        depth: u8,
    }

    let (mut pools, mut level) = (Registry::new(), pool_core::Level::new());
    level.pool("Maze").set("depth", 1);
    pools.apply(&level).unwrap();
    let mut save = json!(pools.save::<Pool<Maze>>().unwrap());
    for (depth, loads) in [(128, true), (129, false)] {
        save["pools"][0][1]["untuned"]["overridden"] = json!([vec!["depth"; depth]]);
        assert_eq!(pools.load::<Pool<Maze>>(crate::through_json(&save)).is_ok(), loads);
    }
}
