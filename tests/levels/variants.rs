//! Pools that a level declares.

use std::sync::Arc;

use pool_core::{ErrorKind, Handle, Level, Policy, Poolable, Registry};

use crate::{Bullet, Sound, applied, assert_says, level, refusal};

const UFO: &str = "[ufo_bullet]\nbase = 'Bullet'\nprototype.speed = 3";

fn spawn<T: 'static>(pools: &mut Registry, name: &str) -> Handle<T> {
    pools.by_name(name).unwrap().take().unwrap().downcast().unwrap()
}

#[test]
fn a_variant_has_its_own_prototype_and_shares_its_bases_data() {
    let mut pools = applied(&format!("{UFO}\n[Bullet.prototype]\ndamage = 5\nart.scale = 2"));
    let (plain, ufo) =
        (Bullet::take(&mut pools).unwrap(), spawn::<Bullet>(&mut pools, "ufo_bullet"));
    assert_eq!((pools[plain].speed, pools[ufo].speed, pools[ufo].damage), (10.0, 3.0, 5));
    assert!(Arc::ptr_eq(&pools[plain].art, &pools[ufo].art));
    assert_eq!(pools.iter::<Bullet>().count(), 2);
}

#[test]
fn variants_descend_from_named_pools_and_each_other_in_any_order() {
    let mut pools = applied(
        "c = { base = 'B', prototype.damage = 7 }
         b = { base = 'player', size = 3, prototype.speed = 1 }
         player.size = 40",
    );
    let settings = pools.by_name("c").unwrap().settings();
    assert_eq!((settings.size, settings.policy), (3, Policy::Fixed));
    let bullet = pools.prototype::<Bullet>("c").unwrap();
    assert_eq!((bullet.speed, bullet.damage), (1.0, 7));
}

#[test]
fn a_long_line_of_variants_needs_no_stack() {
    let mut level = Level::new();
    (0..3000).for_each(|n| _ = level.pool(&format!("v{n}")).base(&format!("v{}", n + 1)));
    level.pool("v3000").base("Bullet").size(0).set("speed", 4);
    let mut pools = Registry::new();
    pools.apply(&level).unwrap();
    assert_eq!(pools.prototype::<Bullet>("v0").unwrap().speed, 4.0);
}

#[test]
fn a_reload_keeps_a_variants_id_and_objects() {
    let mut pools = applied(UFO);
    let (id, shot) =
        (pools.id::<Bullet>("ufo_bullet").unwrap(), spawn::<Bullet>(&mut pools, "ufo_bullet"));
    pools.apply(&level("[UFO_bullet]\nbase = 'Bullet'\nprototype.damage = 4")).unwrap();
    assert_eq!((pools[shot].speed, pools[shot].damage), (3.0, 4));
    let next = pools[id].take().unwrap();
    assert_eq!((pools[next].speed, pools[next].damage), (10.0, 4));
}

#[test]
fn a_variant_that_is_left_out_stays_while_it_has_live_objects() {
    let mut pools = applied(UFO);
    let shot = spawn::<Bullet>(&mut pools, "ufo_bullet");
    pools.apply(&Level::new()).unwrap();
    assert_eq!(pools[shot].speed, 3.0);
    assert_eq!(refusal(&mut pools, "ufo_bullet.size = 1").kind(), ErrorKind::UnknownPool);
    pools.release(shot).unwrap();
    pools.apply(&Level::new()).unwrap();
    assert_eq!(pools.by_name("ufo_bullet").unwrap_err().kind(), ErrorKind::UnknownPool);
}

#[test]
fn a_variant_changes_type_only_while_it_is_empty() {
    let mut pools = applied(UFO);
    let shot = spawn::<Bullet>(&mut pools, "ufo_bullet");
    let as_sound = "ufo_bullet.base = 'Sound'";
    assert_says(&refusal(&mut pools, as_sound), 1, "has live");
    pools.release(shot).unwrap();
    pools.apply(&level(as_sound)).unwrap();
    spawn::<Sound>(&mut pools, "ufo_bullet");
    assert!(pools.release(shot).is_err());
}

#[test]
fn ending_a_level_drops_its_variants_unless_they_are_persistent() {
    let text = format!("music.base = 'Sound'\n{UFO}");
    let mut pools = applied(&text);
    let id = pools.id::<Bullet>("ufo_bullet").unwrap();
    let (shot, music) = (pools[id].take().unwrap(), spawn::<Sound>(&mut pools, "music"));
    pools.end_level();
    assert!(pools.by_name("ufo_bullet").is_err());
    pools.apply(&level(&text)).unwrap();
    spawn::<Bullet>(&mut pools, "ufo_bullet");
    assert!(pools.by_id(id).is_err() && pools.get(shot).is_none() && pools.get(music).is_some());
}

#[test]
fn bad_declarations_are_refused() {
    let pools = &mut applied(UFO);
    assert_says(&refusal(pools, "[a]\nbase = 'Bulet'"), 2, "did you mean `Bullet`?");
    assert_says(&refusal(pools, "[a]\nbase = 'b'\n[b]\nbase = 'a'"), 4, "leads back to itself");
    assert_says(&refusal(pools, "a.base = 'Bullet'\nA.base = 'Sound'"), 2, "`a` on line 1");
    assert_says(&refusal(pools, "[a]\nbase = 'Bullet'\npolicy = 'wait'"), 3, "deadlock");
    let crowd: String = (0..40_000).map(|n| format!("v{n}.base = 'Bullet'\n")).collect();
    assert_eq!(refusal(pools, &crowd).kind(), ErrorKind::Limit);
}
