use std::sync::Arc;

use super::*;
use crate::headless::play;

#[test]
fn both_kinds_of_bullet_share_one_spec() {
    let mut game = Game::tuned(SHIPPED);
    let shots =
        [Bullet::PLAYER_SHOTS, Bullet::UFO_SHOTS].map(|side| game.pools[side].take().unwrap());
    game.retune(&SHIPPED.replace("speed = 520", "speed = 77")).unwrap();
    let [ours, theirs] = shots.map(|shot| &game.pools[shot].spec);
    assert!(Arc::ptr_eq(ours, theirs));
    assert_eq!(theirs.speed, 77.0);
}

#[test]
fn an_edit_reaches_rocks_in_flight() {
    let mut game = Game::tuned("Rock.prototype.spec.speed = 10");
    game.run(2.0, IDLE);
    let slow = game.rocks()[0].body.velocity;
    game.retune("Rock.prototype.spec.speed = 20").unwrap();
    game.step(IDLE).unwrap();
    assert_eq!(game.rocks()[0].body.velocity, slow * 2.0);
}

#[test]
fn a_shorter_interval_hurries_the_next_ufo() {
    let mut game = Game::tuned("Ufo.prototype.spec.interval = 9999");
    game.step(IDLE).unwrap();
    game.retune("Ufo.prototype.spec.interval = 1").unwrap();
    game.run(1.1, IDLE);
    assert_eq!(game.pools[Ufo::POOL].len(), 1);
}

#[test]
fn the_pool_size_limits_the_shots_in_the_air() {
    let mut game = Game::tuned("player_shots.size = 2");
    game.run(0.8, Controls { fire: true, ..IDLE });
    let stats = game.pools[Bullet::PLAYER_SHOTS].stats();
    assert!(stats.live == 2 && stats.misses > 0);
}

#[test]
fn a_bad_edit_is_explained_and_changes_nothing() {
    let [mut game, mut twin] = [(); 2].map(|()| Game::tuned(SHIPPED));
    for (mistake, explanation) in [
        ("[Rok]", "did you mean `Rock`"),
        ("Rock.prototype.spec.sped = 1", "did you mean `speed`"),
        ("Rock.prototype.spec.speed = nan", "not between 0 and"),
        ("Ufo.prototype.spec.interval = -1", "not between 0 and"),
        ("Rock.size = 'many'", "many"),
        ("Rock.size = ", ""),
    ] {
        let text = format!("Ship.prototype.spec.thrust = 1\n{mistake}");
        let error = game.retune(&text).unwrap_err().to_string();
        assert!(error.contains("tuning.toml:2") && error.contains(explanation), "{error}");
        let checksums = [&mut game, &mut twin].map(|game| play(game, 100).unwrap().checksum);
        assert_eq!(checksums[0], checksums[1]);
    }
}

#[test]
fn any_pool_may_be_too_small() {
    let names: Vec<String> =
        Game::tuned(SHIPPED).pools.pools().map(|pool| pool.name().into()).collect();
    for name in names {
        for settings in ["size = 1, policy = 'fixed'", "size = 1, policy = 'recycle'"] {
            let mut game = Game::tuned(&format!("{name} = {{ {settings} }}"));
            play(&mut game, 1000).unwrap();
            assert_eq!(game.progress.rocks as usize, game.rocks().len(), "{name}: {settings}");
        }
    }
}
