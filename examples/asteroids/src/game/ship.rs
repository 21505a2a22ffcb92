//! The player's ship.

use core::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use glam::Vec2;
use pool_core::{Poolable, Registry, Result};
use serde::{Deserialize, Serialize};

use super::specs::ShipSpec;
use super::{Body, Bullet, DT, FIELD};

/// What the player asks of the ship for one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// Which way to turn.
    pub steer: Steer,
    /// Whether to burn the engine.
    pub thrust: bool,
    /// Whether to shoot as soon as the gun is ready.
    pub fire: bool,
}

/// A way to turn. None is faster than another.
#[derive(Clone, Copy, Debug, Default)]
pub enum Steer {
    /// Keep the heading.
    #[default]
    Straight,
    /// Anticlockwise.
    Left,
    /// Clockwise.
    Right,
    /// Until the nose points at this place.
    Towards(Vec2),
}

/// The player's ship. There is none between a crash and the next life.
#[derive(Debug, Poolable, Serialize, Deserialize)]
#[pool(size = 1, policy = fixed)]
pub struct Ship {
    /// Its place and speed.
    #[pool(default = Body { position: FIELD / 2.0, velocity: Vec2::ZERO })]
    pub body: Body,
    /// Where the nose points, in radians.
    #[pool(default = -FRAC_PI_2)]
    pub heading: f32,
    /// Whether the engine burned in the last step.
    pub thrusting: bool,
    /// Seconds since it appeared.
    pub age: f32,
    reloading: f32,
    #[pool(follow)]
    spec: Arc<ShipSpec>,
}

impl Ship {
    /// How close is a hit.
    pub const RADIUS: f32 = 11.0;

    /// The unit vector along the nose.
    pub fn forward(&self) -> Vec2 {
        Vec2::from_angle(self.heading)
    }

    /// A new ship cannot be hit for a moment.
    pub fn is_invulnerable(&self) -> bool {
        self.age < self.spec.invulnerability
    }

    fn steer(&mut self, steer: Steer) {
        let most = self.spec.turn_speed.to_radians() * DT;
        let turn = match steer {
            Steer::Straight => 0.0,
            Steer::Left => -most,
            Steer::Right => most,
            Steer::Towards(place) => {
                let way = (place - self.body.position).try_normalize();
                way.map_or(0.0, |way| self.forward().angle_between(way).clamp(-most, most))
            }
        };
        self.heading = (self.heading + turn) % TAU;
    }
}

pub(super) fn fly(pools: &mut Registry, controls: Controls) -> Result<()> {
    let (ships, bullets) = pools.split((Ship::POOL, Bullet::PLAYER_SHOTS))?;
    for ship in ships.values_mut() {
        ship.steer(controls.steer);
        let forward = ship.forward();
        ship.thrusting = controls.thrust;
        if ship.thrusting {
            ship.body.velocity += forward * ship.spec.thrust * DT;
        }
        ship.body.velocity /= 1.0 + ship.spec.drag * DT;
        ship.body.drift();

        ship.age += DT;
        ship.reloading -= DT;
        if controls.fire && ship.reloading <= 0.0 {
            ship.reloading = ship.spec.reload;
            let nose = Body { position: ship.body.position + forward * Ship::RADIUS, ..ship.body };
            Bullet::fire(bullets, nose, forward);
        }
    }
    Ok(())
}
