//! Overriding the fields of prototypes.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use pool_core::{Level, Poolable, Registry};
use serde::{Deserialize, Serialize};

use crate::{Art, Bullet, applied, assert_says, level, refusal};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Gait {
    #[default]
    Still,
    Walk(u8),
    Orbit {
        radius: f32,
        turns: u8,
    },
}

#[derive(Poolable, Debug, PartialEq, Serialize, Deserialize)]
struct Weapon {
    range: f32,
    #[pool(default = f32::INFINITY)]
    ammo: f32,
    art: Arc<Art>,
    #[serde(skip)]
    #[pool(default = 77)]
    texture: u32,
    #[pool(keep)]
    heat: u32,
}

#[derive(Poolable, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Enemy {
    top_speed: f32,
    #[serde(rename = "hp")]
    health: i16,
    #[serde(skip)]
    #[pool(default = 42)]
    sprite: u32,
    #[pool(default = u64::MAX)]
    seed: u64,
    #[pool(default = Duration::new(1, 500))]
    cooldown: Duration,
    #[pool(default = Gait::Orbit { radius: 1.0, turns: 2 })]
    gait: Gait,
    #[pool(default = BTreeMap::from([(1, 10), (2, 20)]))]
    loot: BTreeMap<u8, u32>,
    #[pool(default = BTreeMap::from([("Gold".into(), 1)]))]
    purse: BTreeMap<String, u32>,
    title: Option<String>,
    weapon: Weapon,
    #[pool(default = Some(Box::new(Weapon::create())))]
    spare: Option<Box<Weapon>>,
    #[pool(keep)]
    kept: u8,
    #[pool(rebuild)]
    rebuilt: u8,
    #[pool(reset = Vec::clear)]
    cleared: Vec<u8>,
}

fn enemy_with(fields: &str) -> Enemy {
    let mut pools = applied(&format!("[Enemy.prototype]\n{fields}"));
    let enemy = Enemy::take(&mut pools).unwrap();
    pools.pool::<Enemy>().detach(enemy).unwrap()
}

#[test]
fn later_takes_see_an_override_and_live_objects_only_in_follow_fields() {
    let mut pools = Registry::new();
    let old = Bullet::take(&mut pools).unwrap();
    pools
        .apply(&level("Bullet.prototype = { speed = 2, damage = 9, trail = [[1, 2.5]] }"))
        .unwrap();
    assert_eq!((pools[old].speed, pools[old].damage), (10.0, 9));
    pools.release(old).unwrap();
    for _ in 0..9 {
        let shot = Bullet::take(&mut pools).unwrap();
        assert_eq!((pools[shot].speed, &pools[shot].trail[..]), (2.0, &[[1.0, 2.5]][..]));
    }
}

#[test]
fn overrides_that_are_left_out_go_back_and_edits_from_code_stay() {
    let mut pools = Registry::new();
    let art = Arc::clone(&pools.pool::<Bullet>().prototype().art);
    pools.apply(&level("Bullet.prototype = { speed = 2, damage = 9, art.scale = 3 }")).unwrap();
    let live = Bullet::take(&mut pools).unwrap();
    pools.pool::<Bullet>().edit_prototype(|bullet| bullet.trail.push([1.0; 2]));
    pools.apply(&level("Bullet.prototype.speed = 5")).unwrap();
    let own = Bullet { speed: 10.0, damage: 1, trail: vec![[1.0; 2]], art };
    let now = pools[Bullet::POOL].prototype();
    assert!(now.speed == 5.0 && now.trail == own.trail && Arc::ptr_eq(&now.art, &own.art));
    assert_eq!(pools[live].damage, 1);
    pools.end_level();
    assert_eq!(pools[Bullet::POOL].prototype(), &own);
}

#[test]
fn a_restored_snapshot_still_knows_what_the_level_overrode() {
    let mut pools = applied("Bullet.prototype.speed = 2");
    let snapshot = pools.snapshot().unwrap();
    pools.end_level();
    pools.restore(&snapshot).unwrap();
    assert_eq!(pools[Bullet::POOL].prototype().speed, 2.0);
    pools.end_level();
    assert_eq!(pools[Bullet::POOL].prototype().speed, 10.0);
}

#[test]
fn an_override_changes_exactly_what_it_names() {
    let check = |fields: &str, change: fn(&mut Enemy)| {
        let mut expected = Enemy::create();
        change(&mut expected);
        assert_eq!(enemy_with(fields), expected, "{fields}");
    };
    check("topSpeed = 4", |enemy| enemy.top_speed = 4.0);
    check("TOPSPEED = -inf", |enemy| enemy.top_speed = f32::NEG_INFINITY);
    check("hp = -3", |enemy| enemy.health = -3);
    check("cooldown.secs = 7", |enemy| enemy.cooldown = Duration::new(7, 500));
    check("gait = 'still'", |enemy| enemy.gait = Gait::Still);
    check("gait.walk = 3", |enemy| enemy.gait = Gait::Walk(3));
    check("gait.Orbit.turns = 9", |enemy| enemy.gait = Gait::Orbit { radius: 1.0, turns: 9 });
    check("loot = { 2 = 5, 3 = 6 }", |enemy| enemy.loot.extend([(2, 5), (3, 6)]));
    check("purse.gold = 2", |enemy| enemy.purse.extend([("Gold".into(), 2)]));
    check("purse = { gold = 2, Gold = 1 }", |enemy| enemy.purse.extend([("gold".into(), 2)]));
    check("title = 'Boss'", |enemy| enemy.title = Some("Boss".into()));
    check("weapon.range = 8", |enemy| enemy.weapon.range = 8.0);
    check("spare.range = 8", |enemy| enemy.spare.as_mut().unwrap().range = 8.0);
}

#[test]
fn shared_data_stays_one_copy() {
    let mut pools = Registry::new();
    let art = Arc::new(Art { frames: vec![1, 2], scale: 1.0 });
    pools.pool::<Enemy>().edit_prototype(|enemy| enemy.weapon.art = Arc::clone(&art));
    pools.apply(&level("Enemy.prototype.weapon.range = 3")).unwrap();
    let enemy = Enemy::take(&mut pools).unwrap();
    assert!(Arc::ptr_eq(&pools[enemy].weapon.art, &art));

    pools.apply(&level("Enemy.prototype.weapon.art.scale = 3")).unwrap();
    let [a, b] = [(); 2].map(|()| Enemy::take(&mut pools).unwrap());
    assert!(Arc::ptr_eq(&pools[a].weapon.art, &pools[b].weapon.art));
    assert_eq!(*pools[a].weapon.art, Art { frames: vec![1, 2], scale: 3.0 });
}

#[test]
fn bad_overrides_name_the_field_and_change_no_prototype() {
    let pools = &mut applied("Bullet.prototype.speed = 2");
    let cases = [
        ("kept = 1", "`kept`: this field is marked `keep`"),
        ("rebuilt = 1", "`rebuilt`: this field is marked"),
        ("cleared = [1]", "`cleared`: this field is marked"),
        ("weapon.heat = 1", "`weapon.heat`: this field is marked"),
        ("spare.heat = 1", "`spare.heat`: this field is marked"),
        ("sprite = 1", "unknown key `sprite`"),
        ("top_speed = 1", "did you mean `topSpeed`?"),
        ("weapon.art.scael = 1", "`weapon.art`: unknown key `scael`; did you mean `scale`?"),
        ("topSpeed = 'fast'", "`topSpeed`: expected f32, found string \"fast\""),
        ("topSpeed = 1e39", "fits an f32"),
        ("seed = -1", "`seed`: expected u64, found integer `-1`"),
        ("HP = 2", "`hp` is set twice"),
        ("gait = 'Stil'", "did you mean `Still`?"),
        ("loot.gold = 1", "`loot`: expected u8"),
    ];
    for (field, words) in cases {
        let text = format!("Bullet.prototype.speed = 3\n[Enemy.prototype]\nhp = 1\n{field}");
        let line = if field.starts_with("HP") { 2 } else { 4 };
        assert_says(&refusal(pools, &text), line, words);
        assert_eq!(pools[Bullet::POOL].prototype().speed, 2.0);
    }
    assert_says(&refusal(pools, "Bullet.prototype.trail = [\n[1, 2],\n[1, 2, 3]]"), 3, "length 3");
}

#[test]
fn a_fields_own_deserialiser_is_used() {
    fn from_percent<'de, D: serde::Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
        f32::deserialize(input).map(|percent| percent / 100.0)
    }
    #[derive(Poolable, Serialize, Deserialize)]
    struct Shield {
        #[serde(deserialize_with = "from_percent")]
        #[pool(default = 1.0)]
        charge: f32,
        #[serde(rename(serialize = "r", deserialize = "r"))]
        radius: f32,
    }
    let charge = |text| applied(text)[Shield::POOL].prototype().charge;
    assert_eq!(charge("Shield.prototype.charge = 50"), 0.5);
    assert_eq!(charge("Shield.prototype.r = 2"), 1.0);
}

#[test]
fn types_without_serde_and_generic_types_say_what_they_need() {
    #[derive(Poolable, Serialize, Deserialize)]
    struct Ring<T> {
        items: Vec<T>,
    }
    // It can only be read from text that lives for ever.
    #[derive(Poolable, Serialize, Deserialize)]
    struct Caption {
        text: &'static str,
    }
    let pools = &mut Registry::new();
    assert_says(
        &refusal(pools, "[Sound]\nprototype.volume = 1"),
        2,
        "`Serialize` and `Deserialize`",
    );
    assert_says(
        &refusal(pools, "Caption.prototype.text = 'a'"),
        1,
        "`Serialize` and `Deserialize`",
    );
    let text = "Ring.prototype.items = [3]";
    assert_says(&refusal(pools, text), 1, "pools.pool::<Type>()");
    pools.pool::<Ring<u8>>();
    assert_says(&refusal(pools, text), 1, "pools.allow_overrides::<");
    pools.allow_overrides::<Ring<u8>>();
    pools.apply(&level(text)).unwrap();
    assert_eq!(pools.pool::<Ring<u8>>().prototype().items, [3]);
}

#[test]
fn code_can_set_what_toml_cannot_spell() {
    let mut level = Level::new();
    level.pool("Enemy").set("spare", None::<u8>).set("hp", 1).set("hp", 2);
    let mut pools = Registry::new();
    pools.apply(&level).unwrap();
    let enemy = pools[Enemy::POOL].prototype();
    assert!(enemy.spare.is_none() && enemy.health == 2);
    assert!(level.to_toml().is_err());
    pools.end_level();
    assert_eq!(pools[Enemy::POOL].prototype(), &Enemy::create());
}

#[test]
fn flattened_fields_and_tagged_enums_ignore_no_key() {
    #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Shape {
        Disc { radius: f32 },
        Rod { length: f32 },
    }
    #[derive(Poolable, Debug, PartialEq, Serialize, Deserialize)]
    struct Turret {
        #[serde(flatten)]
        gun: Weapon,
        armour: u8,
        #[pool(default = Shape::Disc { radius: 1.0 })]
        shape: Shape,
    }
    let text = "Turret.prototype = { Armour = 2, RANGE = 3, shape = { kind = 'Rod', length = 4 } }";
    let pools = &mut applied(text);
    let gun = Weapon { range: 3.0, ..Weapon::create() };
    let expected = Turret { gun, armour: 2, shape: Shape::Rod { length: 4.0 } };
    assert_eq!(pools[Turret::POOL].prototype(), &expected);
    for (field, words) in [
        ("rnage = 1", "did you mean `range`?"),
        ("gun.range = 1", "unknown key `gun`"),
        ("heat = 1", "`heat`: this field is marked"),
        ("art.scael = 1", "did you mean `scale`?"),
        ("shape.radus = 1", "`shape`: unknown key `radus`; did you mean `radius`?"),
    ] {
        assert_says(&refusal(pools, &format!("[Turret.prototype]\n{field}")), 2, words);
    }
}

#[test]
fn a_field_that_serde_does_not_write_can_still_be_set() {
    #[derive(Poolable, Serialize, Deserialize)]
    struct Chest {
        #[serde(default, skip_serializing)]
        secret: u8,
    }
    assert_eq!(applied("Chest.prototype.secret = 3")[Chest::POOL].prototype().secret, 3);
}
