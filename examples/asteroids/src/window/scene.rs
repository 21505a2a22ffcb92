//! Draws what is in the pools.

use asteroids::game::{Bullet, Debris, FIELD, FloatingScore, Rock, Ship, Ufo};
use macroquad::prelude::*;
use pool_core::{Poolable, Registry};

use super::canvas::{Align, FAINT, FIRE, FOE, FRIEND, INK, line, outline, text};

pub const HULL: [Vec2; 4] =
    [vec2(16.0, 0.0), vec2(-11.0, 10.0), vec2(-6.0, 0.0), vec2(-11.0, -10.0)];
const SAUCER: [Vec2; 6] = [
    vec2(-22.0, 2.0),
    vec2(-10.0, -5.0),
    vec2(10.0, -5.0),
    vec2(22.0, 2.0),
    vec2(10.0, 9.0),
    vec2(-10.0, 9.0),
];
const DOME: [Vec2; 4] = [vec2(-8.0, -5.0), vec2(-5.0, -12.0), vec2(5.0, -12.0), vec2(8.0, -5.0)];

pub fn draw(pools: &Registry) {
    draw_stars();
    for spark in pools[Debris::POOL].values() {
        let tail = spark.position - spark.velocity * 0.03 - 1.0;
        line(tail, spark.position, FIRE.with_alpha((spark.life * 1.6).min(1.0)));
    }
    for rock in pools[Rock::POOL].values() {
        at_every_edge(rock.body.position, |place| outline(&rock.outline, place, rock.angle, INK));
    }
    for ufo in pools[Ufo::POOL].values() {
        at_every_edge(ufo.body.position, |place| {
            outline(&SAUCER, place, 0.0, FOE);
            outline(&DOME, place, 0.0, FOE);
            line(place + SAUCER[0], place + SAUCER[3], FOE);
        });
    }
    for (side, color) in [(Bullet::PLAYER_SHOTS, FRIEND), (Bullet::UFO_SHOTS, FOE)] {
        for body in pools[side].values().map(|bullet| bullet.body) {
            line(body.position - body.velocity * 0.025, body.position, color.with_alpha(0.5));
            draw_circle(body.position.x, body.position.y, 2.2, color);
        }
    }
    pools[Ship::POOL].values().for_each(draw_ship);
    for (handle, score) in pools.iter::<FloatingScore>() {
        let left = pools.time_left(handle).unwrap_or_default();
        let left = left.div_duration_f32(FloatingScore::LIFETIME);
        let place =
            score.position.clamp(vec2(20.0, 50.0), FIELD - 20.0) - vec2(0.0, 36.0 * (1.0 - left));
        let color = FRIEND.with_alpha((left * 2.0).min(1.0));
        text(&format!("+{}", score.points), place, 16, Align::Centre, color);
    }
}

fn draw_ship(ship: &Ship) {
    at_every_edge(ship.body.position, |place| {
        outline(&HULL, place, ship.heading, FRIEND);
        if ship.thrusting {
            let tip = -21.0 - 5.0 * (ship.age * 50.0).sin();
            let flame = [vec2(-9.0, 4.0), vec2(tip, 0.0), vec2(-9.0, -4.0)];
            outline(&flame, place, ship.heading, FIRE);
        }
        if ship.is_invulnerable() {
            let pulse = 0.5 + 0.3 * (ship.age * 14.0).sin();
            draw_poly_lines(place.x, place.y, 32, 22.0, 0.0, 1.2, FRIEND.with_alpha(pulse));
        }
    });
}

/// Something that straddles an edge shows on both sides.
fn at_every_edge(position: Vec2, draw: impl Fn(Vec2)) {
    const WIDEST: f32 = 60.0;
    let across = (FIELD / 2.0 - position).signum() * FIELD;
    for shift in [Vec2::ZERO, across * Vec2::X, across * Vec2::Y, across] {
        let place = position + shift;
        if (place - FIELD / 2.0).abs().cmplt(FIELD / 2.0 + WIDEST).all() {
            draw(place);
        }
    }
}

fn draw_stars() {
    let mut sky = fastrand::Rng::with_seed(1979);
    for _ in 0..140 {
        let place = (vec2(sky.f32(), sky.f32()) * FIELD).round();
        draw_rectangle(place.x, place.y, 1.0, 1.0, FAINT.with_alpha(0.3 + 0.7 * sky.f32()));
    }
}
