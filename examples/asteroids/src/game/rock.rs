//! Rocks, which split twice.

use core::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, vec2};
use pool_core::{Pool, Poolable};
use serde::{Deserialize, Serialize};

use super::space::Dice;
use super::specs::RockSpec;
use super::{Body, DT, FIELD};

const MAX_CORNERS: usize = 13;

/// How big a rock is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Size {
    /// As a wave brings it.
    #[default]
    Large,
    /// Split once.
    Medium,
    /// Split twice.
    Small,
}

impl Size {
    /// How close is a hit.
    pub fn radius(self) -> f32 {
        [48.0, 26.0, 13.0][self as usize]
    }

    /// What breaking it scores.
    pub fn points(self) -> u32 {
        [20, 50, 100][self as usize]
    }

    fn corners(self) -> usize {
        [MAX_CORNERS, 10, 7][self as usize]
    }

    fn smaller(self) -> Option<Self> {
        [Some(Self::Medium), Some(Self::Small), None][self as usize]
    }
}

/// A rock.
#[derive(Debug, Poolable, Serialize, Deserialize)]
#[pool(size = 64, policy = grow)]
pub struct Rock {
    /// Its place and speed.
    pub body: Body,
    /// How big it is.
    pub size: Size,
    /// How far it has turned, in radians.
    pub angle: f32,
    /// Its corners, around its centre. Release empties this, and the next rock gets the buffer.
    #[pool(default = Vec::with_capacity(MAX_CORNERS))]
    pub outline: Vec<Vec2>,
    /// The velocity at a `speed` of 1, so that tuning reaches rocks already in flight.
    course: Vec2,
    spin: f32,
    #[pool(follow)]
    spec: Arc<RockSpec>,
}

impl Rock {
    fn form(&mut self, size: Size, position: Vec2, course: Vec2, dice: &mut Dice) {
        (self.size, self.course) = (size, course);
        self.body = Body { position, velocity: course * self.spec.speed };
        self.spin = dice.between(-1.0, 1.0) * course.length();
        self.outline.extend((0..size.corners()).map(|corner| {
            let direction = Vec2::from_angle(TAU * corner as f32 / size.corners() as f32);
            direction * size.radius() * dice.between(0.75, 1.15)
        }));
    }
}

/// Brings in large rocks, as far from `ship` as the field allows.
pub(super) fn scatter(rocks: &mut Pool<Rock>, count: u16, ship: Vec2, dice: &mut Dice) {
    for _ in 0..count {
        let along = dice.between(-1.0, 1.0);
        let edge = if dice.between(0.0, 1.0) < 0.5 { vec2(along, 1.0) } else { vec2(1.0, along) };
        let position = (ship + edge * FIELD / 2.0).rem_euclid(FIELD);
        let course = dice.direction() * dice.between(0.7, 1.3);
        let _ = rocks.take_with(|rock| rock.form(Size::Large, position, course, dice));
    }
}

/// Sends two smaller rocks off to either side of a broken one's course.
pub(super) fn split(rocks: &mut Pool<Rock>, broken: Broken, dice: &mut Dice) {
    let Some(size) = broken.size.smaller() else { return };
    for side in [-1.0, 1.0] {
        let _ = rocks.take_with(|rock| {
            let turn = Vec2::from_angle(side * rock.spec.split_angle.to_radians());
            let course = turn.rotate(broken.course) * rock.spec.split_boost;
            rock.form(size, broken.body.position, course, dice);
        });
    }
}

pub(super) fn tumble(rocks: &mut Pool<Rock>) {
    for rock in rocks.values_mut() {
        rock.body.velocity = rock.course * rock.spec.speed;
        rock.body.drift();
        rock.angle = (rock.angle + rock.spin * DT) % TAU;
    }
}

/// What is remembered of a rock once its pool has it back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Broken {
    pub body: Body,
    pub size: Size,
    course: Vec2,
}

impl From<&Rock> for Broken {
    fn from(&Rock { body, size, course, .. }: &Rock) -> Self {
        Self { body, size, course }
    }
}
