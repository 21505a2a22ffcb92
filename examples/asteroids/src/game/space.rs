//! A field whose opposite edges meet.

use core::f32::consts::TAU;
use core::time::Duration;

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// The width and height of the field.
pub const FIELD: Vec2 = vec2(960.0, 640.0);
/// The game time in one step.
pub const STEP: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// [`STEP`], in seconds.
pub const DT: f32 = STEP.as_secs_f32();

/// Where something is, and where it is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// From the top left corner.
    pub position: Vec2,
    /// Per second.
    pub velocity: Vec2,
}

impl Body {
    /// Moves on by one step, and comes back in at the far edge.
    pub fn drift(&mut self) {
        self.position = (self.position + self.velocity * DT).rem_euclid(FIELD);
    }

    /// The shortest way to `other`, which may cross an edge.
    pub fn way_to(&self, other: &Self) -> Vec2 {
        (other.position - self.position + FIELD / 2.0).rem_euclid(FIELD) - FIELD / 2.0
    }

    /// Whether `other` is less than `distance` away.
    pub fn is_within(&self, distance: f32, other: &Self) -> bool {
        self.way_to(other).length_squared() < distance * distance
    }
}

/// The game's only source of chance. It is saved with the game, so a replay rolls the same.
#[derive(Clone, Copy, Debug, Default, Hash, Serialize, Deserialize)]
pub(super) struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let mut rng = fastrand::Rng::with_seed(self.0);
        let roll = rng.f32();
        self.0 = rng.get_seed();
        low + (high - low) * roll
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }
}
