//! What is left after a hit: debris, and the points that it scored.

use core::time::Duration;

use glam::Vec2;
use pool_core::{Poolable, Registry};
use serde::{Deserialize, Serialize};

use super::space::Dice;
use super::{Body, DT};

/// A spark. There are many and they are plain numbers, so they are kept in columns.
#[derive(Clone, Copy, Debug, Poolable, Serialize, Deserialize)]
#[pool(columns, size = 512, policy = recycle)]
pub struct Debris {
    /// From the top left corner.
    pub position: Vec2,
    /// Per second.
    pub velocity: Vec2,
    /// Seconds until it burns out.
    pub life: f32,
}

/// Points, shown where they were won. A timer takes it away, so it needs no update.
#[derive(Debug, Poolable, Serialize, Deserialize)]
#[pool(size = 16, policy = recycle)]
pub struct FloatingScore {
    /// Where it starts.
    pub position: Vec2,
    /// The number to show.
    pub points: u32,
}

impl FloatingScore {
    /// How long it shows.
    pub const LIFETIME: Duration = Duration::from_millis(1100);
}

/// Blows up something of this radius.
pub(super) fn explode(pools: &mut Registry, wreck: Body, radius: f32, dice: &mut Dice) {
    for _ in 0..radius as u32 + 12 {
        let _ = Debris::take_with(pools, |spark| {
            let direction = dice.direction();
            spark.position = wreck.position + direction * dice.between(0.0, radius);
            spark.velocity = wreck.velocity / 2.0 + direction * dice.between(30.0, 190.0);
            spark.life = dice.between(0.4, 1.3);
        });
    }
}

pub(super) fn show_points(pools: &mut Registry, position: Vec2, points: u32) {
    let _ = FloatingScore::take_with(pools, |score| *score = FloatingScore { position, points })
        .and_then(|score| pools.release_after(score, FloatingScore::LIFETIME));
}

pub(super) fn burn(pools: &mut Registry) {
    pools.columns::<Debris>().retain(|_, spark| {
        spark.position += spark.velocity * DT;
        spark.velocity *= 0.975;
        spark.life -= DT;
        spark.life > 0.0
    });
}
