//! A `base` on a pool that the game already has.

use std::sync::Arc;

use pool_core::{Pool, Poolable, Registry, Saved};

use crate::{Bullet, applied, assert_says, level, refusal};

const SHARING: &str = "PLAYER = { base = 'Bullet', prototype.speed = 3 }
                       Bullet = { size = 9, prototype = { speed = 1, damage = 5, art.scale = 2 } }";

#[test]
fn it_takes_the_bases_overrides_beneath_its_own_and_keeps_its_settings() {
    let pools = applied(SHARING);
    let (base, heir) = (pools[Bullet::POOL].prototype(), pools[Bullet::PLAYER].prototype());
    assert_eq!((base.speed, heir.speed, heir.damage, heir.art.scale), (1.0, 3.0, 5, 2.0));
    assert!(Arc::ptr_eq(&base.art, &heir.art));
    assert_eq!(pools[Bullet::PLAYER].settings().size, 2);
}

#[test]
fn what_it_took_reaches_live_objects_and_is_undone_like_its_own() {
    let mut pools = Registry::new();
    let shot = pools[Bullet::PLAYER].take().unwrap();
    for next in ["", "player.base = 'Bullet'", "Bullet.prototype.damage = 6"] {
        pools.apply(&level(SHARING)).unwrap();
        assert_eq!(pools[shot].damage, 5);
        pools.apply(&level(next)).unwrap();
        assert_eq!((pools[shot].damage, pools[Bullet::PLAYER].prototype()), (1, &Bullet::create()));
    }
    pools.apply(&level("player.base = 'Bullet'\nBullet.prototype.damage = 6")).unwrap();
    assert_eq!(pools[shot].damage, 6);
}

#[test]
fn it_is_undone_after_a_save_too() {
    let text = serde_json::to_string(&applied(SHARING).save::<Pool<Bullet>>().unwrap()).unwrap();
    let mut pools = Registry::new();
    pools.load(serde_json::from_str::<Saved<Pool<Bullet>>>(&text).unwrap()).unwrap();
    assert_eq!(pools[Bullet::PLAYER].prototype().damage, 5);
    pools.end_level();
    assert_eq!(pools[Bullet::PLAYER].prototype(), &Bullet::create());
}

#[test]
fn a_variant_can_descend_from_it() {
    let mut pools = applied(&format!("boss.base = 'player'\n{SHARING}"));
    let boss = pools.prototype::<Bullet>("boss").unwrap();
    assert_eq!((boss.speed, boss.damage), (3.0, 5));
}

#[test]
fn bad_bases_are_refused() {
    let pools = &mut applied(SHARING);
    for (text, words) in [
        ("[player]\nbase = 'Bulet'", "did you mean `Bullet`?"),
        ("[player]\nbase = 'Sound'", "of the same type"),
        ("[player]\nbase = 'player'", "no `base` itself"),
        ("[player]\nbase = 'Bullet'\n[Bullet]\nbase = 'player'", "no `base` itself"),
        ("[player]\nbase = 'boss'\n[boss]\nbase = 'Bullet'", "no `base` itself"),
        ("'Bullet::player'.size = 1\nplayer.base = 'Bullet'", "means the same pool"),
    ] {
        assert_says(&refusal(pools, text), 2, words);
    }
}
