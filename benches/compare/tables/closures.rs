//! What the closure and the field types do to a `ColumnPool`'s update, with no spawning.

use std::hint::black_box;

use glam::{Vec3, Vec3A};
use pool_benches::Suite;
use pool_core::{ColumnPool, Columnar, Poolable};
use slotmap::DefaultKey;

use crate::scenes::objects::FRAME;
use crate::stores::DenseSlotMap;

const LIVE: usize = 10_000;
const PASSES: usize = 20;

#[derive(Clone, Copy, Poolable)]
#[pool(columns)]
struct Ember {
    position: Vec3,
    velocity: Vec3,
    size: f32,
    colour: [u8; 4],
}

#[derive(Clone, Copy, Poolable)]
#[pool(columns)]
struct Aligned {
    position: Vec3A,
    velocity: Vec3A,
}

fn ember(number: usize) -> Ember {
    let speed = number as f32 / LIVE as f32;
    let velocity = Vec3::new(speed, 1.0 - speed, 0.5);
    Ember { position: Vec3::ONE, velocity, size: 1.0, colour: [number as u8; 4] }
}

fn digest(point: Vec3) -> u64 {
    point.to_array().into_iter().map(|value| u64::from(value.to_bits())).sum()
}

fn fill<T: Columnar>(make: impl Fn(usize) -> T) -> (ColumnPool<T>, DenseSlotMap<T>) {
    let (mut pool, mut dense) = (ColumnPool::new(), DenseSlotMap::new());
    for object in (0..LIVE).map(make) {
        pool.take_with(|taken| *taken = object).unwrap();
        let _: DefaultKey = dense.insert(object);
    }
    (pool, dense)
}

/// A macro, so that each side has its own closure to inline, as in a game.
macro_rules! update {
    ($suite:ident, $name:literal, $make:expr, |$object:ident, $elapsed:ident| $step:block) => {
        $suite.row($name).per(LIVE * PASSES).run(|race| {
            let (mut pool, mut dense) = fill($make);
            let $elapsed = black_box(FRAME);
            race.ours("ColumnPool", move |timer| {
                timer.time(|| (0..PASSES).for_each(|_| pool.retain(|_, $object| $step)));
                pool.values().map(|object| digest(object.position.into())).sum()
            });
            race.peer("DenseSlotMap", move |timer| {
                timer.time(|| (0..PASSES).for_each(|_| dense.retain(|_, $object| $step)));
                dense.values().map(|object| digest(object.position.into())).sum()
            });
        })
    };
}

pub fn rows(suite: &mut Suite) {
    suite.section("Closures over columns");
    update!(suite, "Vec3: gravity and a floor", ember, |ember, elapsed| {
        ember.velocity.y -= 9.8 * elapsed;
        ember.position += ember.velocity * elapsed;
        if ember.position.y < 0.0 {
            ember.position.y = 0.0;
            ember.velocity.y = 3.0;
        }
        ember.position.x < 1e9
    });
    update!(suite, "Vec3: attractors, swirl, top speed, fade", ember, |ember, elapsed| {
        for attractor in &[Vec3::X, Vec3::Y, Vec3::Z] {
            let offset = *attractor - ember.position;
            ember.velocity += offset * (elapsed / (offset.length_squared() + 1.0));
        }
        ember.velocity += ember.velocity.cross(Vec3::new(0.1, 0.2, 0.3)) * elapsed;
        ember.velocity = ember.velocity.clamp_length_max(1.0);
        ember.position += ember.velocity * elapsed;
        ember.size += elapsed;
        ember.colour[3] = ember.colour[3].saturating_sub(1);
        ember.position.length_squared() < 1e18
    });
    update!(suite, "Vec3: a call to sin", ember, |ember, elapsed| {
        ember.position += ember.velocity * elapsed;
        ember.position.z = ember.position.x.sin();
        ember.position.x < 1e9
    });
    let aligned =
        |number| Aligned { position: Vec3A::ONE, velocity: ember(number).velocity.into() };
    update!(suite, "Vec3A: gravity", aligned, |object, elapsed| {
        object.velocity += Vec3A::NEG_Y * (9.8 * elapsed);
        object.position += object.velocity * elapsed;
        object.position.x < 1e9
    });
    vertex_buffer(suite);
}

fn vertex_buffer(suite: &mut Suite) {
    let vertex = |ember: &Ember| (ember.position, ember.colour);
    let sum = |buffer: &[(Vec3, [u8; 4])]| {
        buffer.iter().map(|(position, colour)| digest(*position) + u64::from(colour[0])).sum()
    };
    suite.row("fill a vertex buffer").per(LIVE * PASSES).run(|race| {
        let (pool, dense) = fill(ember);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        race.ours("ColumnPool", move |timer| {
            for _ in 0..PASSES {
                ours.clear();
                timer.time(|| pool.map_into(&mut ours, vertex));
            }
            sum(&ours)
        });
        race.peer("DenseSlotMap", move |timer| {
            for _ in 0..PASSES {
                theirs.clear();
                timer.time(|| theirs.extend(dense.values_as_slice().iter().map(vertex)));
            }
            sum(&theirs)
        });
    });
}
