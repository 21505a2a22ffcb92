//! A player that needs no hands.

use crate::game::{Body, Bullet, Controls, Game, Rock, Ship, Steer, Ufo};

/// Farther than this, a target is chased.
const RANGE: f32 = 300.0;
const CRUISING_SPEED: f32 = 90.0;

/// Turns to where the nearest target will be when a shot gets there, and fires once lined up.
pub fn controls(game: &Game) -> Controls {
    let pools = game.pools();
    let Some((_, ship)) = pools.iter::<Ship>().next() else { return Controls::default() };
    let distance = |target: &Body| ship.body.way_to(target).length();
    let rocks = pools.iter::<Rock>().map(|(_, rock)| rock.body);
    let ufos = pools.iter::<Ufo>().map(|(_, ufo)| ufo.body);
    let nearest = rocks.chain(ufos).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let Some(target) = nearest else { return Controls::default() };

    let flight_time =
        distance(&target) / pools[Bullet::PLAYER_SHOTS].prototype().spec.speed.max(1.0);
    let aim = ship.body.way_to(&target) + (target.velocity - ship.body.velocity) * flight_time;
    let lined_up = ship.forward().dot(aim.normalize_or_zero()) > 0.97;
    Controls {
        steer: Steer::Towards(ship.body.position + aim),
        thrust: lined_up && aim.length() > RANGE && ship.body.velocity.length() < CRUISING_SPEED,
        fire: lined_up,
    }
}
