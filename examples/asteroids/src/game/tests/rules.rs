use glam::{Vec2, vec2};

use super::*;

const PEACE: &str =
    "Ship.prototype.spec.invulnerability = 9999\nUfo.prototype.spec.interval = 9999";

fn first_wave(tuning: &str) -> Game {
    let mut game = Game::tuned(tuning);
    game.run(1.6, IDLE);
    game
}

#[test]
fn the_ship_coasts_and_wraps() {
    let mut game = Game::tuned(PEACE);
    game.run(1.0, Controls { thrust: true, ..IDLE });
    let burned = game.ship().body;
    assert!(burned.velocity.y < -200.0 && burned.position.y < FIELD.y / 2.0);
    game.run(1.0, IDLE);
    let coasted = game.ship().body;
    assert!(coasted.velocity.y < -100.0 && coasted.velocity.y > burned.velocity.y);
    assert!(coasted.position.y > FIELD.y / 2.0, "it left by the top, so it is at the bottom");
}

#[test]
fn keys_and_the_mouse_turn_the_ship_equally_fast() {
    let heading_after = |seconds, steer| {
        let mut game = Game::tuned(PEACE);
        game.run(seconds, Controls { steer, ..IDLE });
        game.ship().forward()
    };
    let east = Steer::Towards(vec2(FIELD.x, FIELD.y / 2.0));
    assert_eq!(heading_after(0.1, east), heading_after(0.1, Steer::Right));
    assert!(heading_after(0.1, Steer::Left).x < -0.3);
    assert!(heading_after(1.0, east).abs_diff_eq(Vec2::X, 1e-3));
}

#[test]
fn hits_reach_across_an_edge() {
    let at = |x| Body { position: vec2(x, 9.0), velocity: Vec2::ZERO };
    assert!(at(2.0).is_within(5.0, &at(FIELD.x - 2.0)));
    assert!(!at(2.0).is_within(5.0, &at(FIELD.x - 4.0)));
}

#[test]
fn rocks_split_twice_and_the_next_wave_has_one_more() {
    let mut game = first_wave(PEACE);
    assert_eq!((game.progress.wave, game.rocks().len()), (1, 4));
    let mut hits = 0;
    while let Some(target) = game.rocks().first().map(|rock| rock.body) {
        game.shoot(Bullet::PLAYER_SHOTS, target);
        assert_eq!(game.progress.rocks as usize, game.rocks().len());
        hits += 1;
    }
    assert_eq!((hits, game.progress.score), (4 * (1 + 2 + 4), 4 * (20 + 2 * 50 + 4 * 100)));
    game.run(1.6, IDLE);
    assert_eq!((game.progress.wave, game.rocks().len()), (2, 5));
}

#[test]
fn halves_leave_at_the_split_angle() {
    let mut game = first_wave("Rock.prototype.spec.split_angle = 60");
    let whole = game.rocks()[0].body;
    game.shoot(Bullet::PLAYER_SHOTS, whole);
    let halves = game.rocks().into_iter().filter(|rock| rock.size == Size::Medium);
    let angle = |rock: &Rock| whole.velocity.angle_between(rock.body.velocity).to_degrees().round();
    assert_eq!(halves.map(angle).collect::<Vec<_>>(), [-60.0, 60.0]);
}

#[test]
fn debris_and_floating_scores_come_and_go() {
    let mut game = first_wave(PEACE);
    let effects =
        |game: &Game| (game.pools[Debris::POOL].len(), game.pools[FloatingScore::POOL].len());
    game.shoot(Bullet::PLAYER_SHOTS, game.rocks()[0].body);
    assert_eq!(effects(&game), (60, 1));
    game.run(1.4, IDLE);
    assert_eq!(effects(&game), (0, 0));
}

#[test]
fn each_life_starts_invulnerable_and_the_third_is_the_last() {
    let mut game = Game::tuned("Rock.prototype.spec.speed = 0\nUfo.prototype.spec.interval = 9999");
    for lives in [3, 2, 1] {
        let target = game.ship().body;
        game.shoot(Bullet::UFO_SHOTS, target);
        game.run(3.0, IDLE);
        assert_eq!(game.progress.lives, lives);
        game.shoot(Bullet::UFO_SHOTS, target);
        assert_eq!(game.progress.lives, lives - 1);
        game.run(1.6, IDLE);
    }
    assert!(game.is_over() && game.pools[Ship::POOL].is_empty());
}

#[test]
fn ramming_a_rock_breaks_both() {
    let mut game = first_wave("Ship.prototype.spec.invulnerability = 0");
    game.ship().body = game.rocks()[0].body;
    game.step(IDLE).unwrap();
    assert_eq!((game.progress.lives, game.progress.rocks), (2, 5));
}

#[test]
fn the_ufo_comes_at_intervals_shoots_and_scores_only_if_shot_down() {
    let mut game = Game::tuned(
        "Ship.prototype.spec.invulnerability = 9999
         Rock.prototype.spec.speed = 0
         Ufo.prototype.spec = { interval = 2, speed = 480 }",
    );
    let ufo = |game: &Game| game.pools[Ufo::POOL].values().next().map(|ufo| ufo.body);
    game.run(1.9, IDLE);
    assert!(ufo(&game).is_none());
    game.run(1.5, IDLE);
    assert!(ufo(&game).is_some());
    assert_eq!(game.pools[Bullet::UFO_SHOTS].len(), 1);
    game.run(2.0, IDLE);
    assert_eq!((ufo(&game), game.progress.score), (None, 0));
    game.run(1.0, IDLE);
    game.shoot(Bullet::PLAYER_SHOTS, ufo(&game).unwrap());
    assert_eq!((ufo(&game), game.progress.score), (None, Ufo::POINTS));
}

#[test]
fn restart_releases_everything_and_builds_nothing() {
    let mut game = Game::tuned(SHIPPED);
    crate::headless::play(&mut game, 400).unwrap();
    assert!(game.progress.score > 0);
    let created = |game: &Game| game.pools.pools().map(|pool| pool.stats().created).sum::<u64>();
    let before = created(&game);
    game.restart();
    let live = game.pools.pools().filter(|pool| pool.stats().live > 0).map(|pool| pool.name());
    assert_eq!(live.collect::<Vec<_>>(), ["Ship"]);
    let Progress { score, lives, wave, rocks, .. } = game.progress;
    assert_eq!((score, lives, wave, rocks, created(&game)), (0, 3, 0, 0, before));
}
