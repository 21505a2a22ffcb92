//! Each way to damage a save has its own error, and changes nothing.

use std::time::Duration;

use pool_core::{Pool, Poolable, Registry, Saved};
use serde_json::{Value, json};

use crate::game::Bullet;

/// Slot 0 is live with a timer, 1 is vacant and 2 is idle. The registry's second place is free.
fn sample() -> Registry {
    let mut pools = Registry::new();
    let [kept, gone] = [(); 2].map(|()| Bullet::take(&mut pools).unwrap());
    pools.release_after(kept, Duration::from_secs(1)).unwrap();
    pools.pool::<Bullet>().detach(gone).unwrap();
    pools.by_id(Bullet::RING).unwrap();
    pools.unregister(Bullet::RING).unwrap();
    pools
}

fn json_of(pools: &Registry) -> Value {
    serde_json::to_value(pools.save::<Pool<Bullet>>().unwrap()).unwrap()
}

fn load(pools: &mut Registry, edits: &[(&str, Value)]) -> Result<(), String> {
    let mut save = json_of(&sample());
    for (path, value) in edits {
        let path = path.replace("slots", "/pools/0/0/slots");
        *save.pointer_mut(&path).expect(&path) = value.clone();
    }
    let saved: Saved<Pool<Bullet>> =
        serde_json::from_value(save).map_err(|error| error.to_string())?;
    pools.load(saved).map_err(|error| error.to_string())
}

#[test]
fn damage_is_named_and_changes_nothing() {
    let second = json!({ "secs": 1, "nanos": 0 });
    let mut twin = json_of(&sample())["pools"][0].clone();
    twin[0]["identity"]["tag"] = 1.into();
    let cases = [
        ("/version", json!(2), "format version 2"),
        ("slots/settings/size", json!(1 << 30), "`size` is past the limit"),
        ("slots/own_settings/policy", json!("wait"), "deadlock"),
        ("slots/idle/0/0", json!(0), "slot 0 is listed twice"),
        ("slots/vacant/0/0", json!(16_000_000), "no slot 16000000"),
        ("slots/retired", json!([1]), "slot 1 is listed twice"),
        ("slots/live/0/1", json!(0), "cannot have generation 0"),
        ("slots/idle/0/1", json!(1 << 24), "cannot have generation"),
        ("slots/floors", json!([u32::MAX]), "`floors`"),
        ("slots/stats/idle", json!(9_000_000), "`stats`"),
        ("slots/stats/peak", json!(0), "`stats`"),
        ("slots/stats/created", json!(u64::MAX), "`stats`"),
        ("slots/timers/0/0", json!(2), "slot 2 has a timer too many"),
        ("slots/timers", json!([[0, second], [0, second]]), "slot 0 has a timer too many"),
        ("slots/factory", json!(true), "a constructor of its own"),
        ("slots", json!(null), "do not fit its kind"),
        ("/pools/0/0/identity/tag", json!(1), "identity"),
        ("/pools/0/0/identity/first", json!(u32::MAX), "identity"),
        ("/pools/0/0/type", json!("Ghost\n"), "`Ghost\\n`, a type that is not known"),
        ("/pools/0/1/live", json!([]), "objects do not match"),
        ("/pools/0/1/idle/0/0", json!(1), "objects do not match"),
        ("/pools/0", json!([twin[0]]), "invalid length 1"),
        ("/pools/1", twin, "`Bullet`: the save is damaged: it is listed twice"),
        ("/pools", json!(vec![(); 40_000]), "a list of at most"),
        ("/free/0/tag", json!(0), "not free"),
        ("/free/0/first", json!(0), "not free"),
        ("/free/0/first", json!((1 << 23) + 1), "not free"),
        ("/orphans", json!(["x"]), "expected a handle"),
    ];
    let mut pools = Registry::new();
    pools.take_with(Bullet::QUEUE, |bullet| bullet.speed = 3).unwrap();
    let before = json_of(&pools);
    for (path, value, expected) in cases {
        let error = load(&mut pools, &[(path, value)]).expect_err(path);
        assert!(error.contains(expected), "{path}: {error}");
        assert_eq!(json_of(&pools), before, "{path}");
    }
    let unlisted = [("/pools/0/0/listed", json!(null)), ("/pools/0/1", json!(null))];
    assert!(load(&mut pools, &unlisted).unwrap_err().contains("live objects are missing"));
    load(&mut pools, &[]).unwrap();
}

#[test]
fn a_huge_size_builds_nothing() {
    let mut pools = Registry::new();
    let edits = [("slots/settings/size", json!(16_000_000))];
    let counted = allocation_counter::measure(|| load(&mut pools, &edits).unwrap());
    assert!(counted.bytes_max < 100_000, "{counted:?}");
    assert_eq!(pools.pool::<Bullet>().settings().size, 16_000_000);
}

#[test]
fn a_retired_slot_stays_retired() {
    let mut pools = Registry::new();
    load(&mut pools, &[("slots/vacant", json!([])), ("slots/retired", json!([1]))]).unwrap();
    assert_eq!(json_of(&pools)["pools"][0][0]["slots"]["retired"], json!([1]));
    let taken = [(); 2].map(|()| Bullet::take(&mut pools).unwrap());
    assert_eq!(json!(taken), json!(["2v1p0", "3v1p0"]));
}
