//! Slots at their last generation. An edited save gets there without millions of takes.

use pool_core::{Handle, Pool, Poolable, Registry, Saved};
use serde_json::{Value, json};

use crate::game::Bullet;

/// The first generation that a registry's first pool cannot issue.
const SPENT: u32 = 1 << 23;

/// A registry whose pool of bullets has one idle object, or none, and this entry in its `slots`.
fn loaded(has_object: bool, key: &str, value: Value) -> Registry {
    let mut pools = Registry::new();
    pools.pool::<Bullet>().clear();
    if has_object {
        let only = Bullet::take(&mut pools).unwrap();
        pools.release(only).unwrap();
    }
    let mut save = json!(pools.save::<Pool<Bullet>>().unwrap());
    save["pools"][0][0]["slots"][key] = value;
    pools.load(serde_json::from_value::<Saved<Pool<Bullet>>>(save).unwrap()).unwrap();
    pools
}

#[test]
fn a_slot_is_retired_however_its_last_object_leaves() {
    type Exit = fn(&mut Pool<Bullet>, Handle<Bullet>);
    let exits: [Exit; 2] = [
        |pool, handle| pool.release(handle).unwrap(),
        |pool, handle| drop(pool.detach(handle).unwrap()),
    ];
    for exit in exits {
        let mut pools = loaded(true, "idle", json!([[0, SPENT - 1]]));
        let last = Bullet::take(&mut pools).unwrap();
        assert_eq!(json!(last), format!("0v{}p0", SPENT - 1));
        exit(pools.pool(), last);
        let next = Bullet::take(&mut pools).unwrap();
        assert!(json!(next).as_str().unwrap().starts_with("1v") && !pools.contains(last));
    }
}

#[test]
fn worn_out_runs_of_slots_are_passed_over() {
    let mut pools = loaded(false, "floors", json!([SPENT, SPENT, SPENT, 9]));
    let taken = [(); 2].map(|()| Bullet::take(&mut pools).unwrap());
    assert_eq!(json!(taken), json!(["192v9p0", "193v9p0"]));
}
