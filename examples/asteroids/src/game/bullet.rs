//! Bullets: one type and one spec, in a pool for each side.

use std::sync::Arc;

use glam::Vec2;
use pool_core::{Pool, Poolable, Registry};
use serde::{Deserialize, Serialize};

use super::specs::BulletSpec;
use super::{Body, DT};

/// A shot. Its pool, [`Bullet::PLAYER_SHOTS`] or [`Bullet::UFO_SHOTS`], says whose it is.
#[derive(Debug, Poolable, Serialize, Deserialize)]
#[pool(size = 8, policy = fixed, named(player_shots(), ufo_shots(size = 4)))]
pub struct Bullet {
    /// Its place and speed.
    pub body: Body,
    age: f32,
    #[pool(follow)]
    pub(crate) spec: Arc<BulletSpec>,
}

impl Bullet {
    /// The pool's size is the most shots in the air, so with none left the gun only clicks.
    pub(super) fn fire(bullets: &mut Pool<Self>, gun: Body, direction: Vec2) {
        let _ = bullets.take_with(|bullet| {
            bullet.body = Body { velocity: gun.velocity + direction * bullet.spec.speed, ..gun };
        });
    }
}

pub(super) fn fly(pools: &mut Registry) {
    pools.retain::<Bullet>(|_, bullet| {
        bullet.body.drift();
        bullet.age += DT;
        bullet.age < bullet.spec.lifetime
    });
}
