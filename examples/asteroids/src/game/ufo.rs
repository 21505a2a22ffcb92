//! The saucer that crosses the field and shoots at the ship.

use std::sync::Arc;

use glam::{Vec2, vec2};
use pool_core::{Pool, Poolable, Registry, Result};
use serde::{Deserialize, Serialize};

use super::space::Dice;
use super::specs::UfoSpec;
use super::{Body, Bullet, DT, FIELD, Ship};

/// A flying saucer.
#[derive(Debug, Poolable, Serialize, Deserialize)]
#[pool(size = 1, policy = fixed)]
pub struct Ufo {
    /// Its place and speed.
    pub body: Body,
    /// The velocity at a `speed` of 1.
    course: Vec2,
    crossed: f32,
    since_shot: f32,
    #[pool(follow)]
    pub(super) spec: Arc<UfoSpec>,
}

impl Ufo {
    /// How close is a hit.
    pub const RADIUS: f32 = 18.0;
    /// What shooting it down scores.
    pub const POINTS: u32 = 500;

    /// Whether it has reached the far side.
    pub(super) fn has_escaped(&self) -> bool {
        self.crossed >= FIELD.x
    }
}

pub(super) fn arrive(ufos: &mut Pool<Ufo>, dice: &mut Dice) {
    let _ = ufos.take_with(|ufo| {
        ufo.body.position = vec2(0.0, dice.between(0.0, FIELD.y));
        ufo.course = vec2(dice.between(-1.0, 1.0).signum(), 0.0);
    });
}

pub(super) fn fly(pools: &mut Registry, dice: &mut Dice) -> Result<()> {
    let (ufos, ships, bullets) = pools.split((Ufo::POOL, Ship::POOL, Bullet::UFO_SHOTS))?;
    ufos.retain(|_, ufo| {
        ufo.body.velocity = ufo.course * ufo.spec.speed;
        ufo.body.drift();
        ufo.crossed += ufo.spec.speed * DT;
        ufo.since_shot += DT;
        if ufo.since_shot >= ufo.spec.reload
            && let Some(ship) = ships.values().next()
        {
            let error = Vec2::from_angle(dice.between(-1.0, 1.0) * ufo.spec.scatter.to_radians());
            let aim = error.rotate(ufo.body.way_to(&ship.body).normalize_or(Vec2::Y));
            Bullet::fire(bullets, Body { velocity: Vec2::ZERO, ..ufo.body }, aim);
            ufo.since_shot = 0.0;
            ufo.course.y = dice.between(-0.6, 0.6);
        }
        !ufo.has_escaped()
    });
    Ok(())
}
