//! Entities with a buffer-owning component, pooled and not: `cargo bench -p bevy-example`.
//!
//! In each frame, some entities are spawned and fill their buffers, every entity reads its own, and
//! the oldest are despawned. Times are for one entity's whole life.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use pool_benches::{Suite, Timer};
use pool_core::bevy::Owned;
use pool_core::{Handle, Poolable, Pooled, Registry, SharedPool};

const SPAWNS_PER_FRAME: usize = 500;
const FRAMES_OF_LIFE: usize = 10;

#[derive(Component, Default, Poolable)]
struct Trail {
    points: Vec<[f32; 2]>,
}

impl Trail {
    fn fill(&mut self, points: usize) {
        (0..points).for_each(|point| self.points.push([point as f32; 2]));
    }

    fn read(&self) -> u64 {
        self.points.last().map_or(0, |point| point[0] as u64)
    }
}

/// A contender, from how it starts and ends an object's life and reads all that are live.
fn frames<Id>(
    spawn: impl Fn(&mut World) -> Id,
    mut read: impl FnMut(&World) -> u64,
    despawn: impl Fn(&mut World, Id),
    mut world: World,
) -> impl FnMut(&mut Timer) -> u64 {
    let mut live = VecDeque::new();
    move |timer| {
        let frame = |_| {
            live.extend((0..SPAWNS_PER_FRAME).map(|_| spawn(&mut world)));
            let seen = read(&world);
            let expired = live.len().saturating_sub(SPAWNS_PER_FRAME * (FRAMES_OF_LIFE - 1));
            live.drain(..expired).for_each(|id| despawn(&mut world, id));
            seen
        };
        timer.time(|| (0..FRAMES_OF_LIFE).map(frame).sum())
    }
}

fn world() -> World {
    let mut world = World::new();
    world.init_resource::<Registry>();
    world
}

fn entities<C: Component>(
    make: impl Fn(&mut World) -> C,
    trail: impl for<'a> Fn(&'a C, &'a Registry) -> &'a Trail,
) -> impl FnMut(&mut Timer) -> u64 {
    let mut world = world();
    let mut query = world.query::<&C>();
    let spawn = move |world: &mut World| {
        let component = make(world);
        world.spawn(component).id()
    };
    let read = move |world: &World| {
        let pools = world.resource::<Registry>();
        query.iter(world).map(|component| trail(component, pools).read()).sum()
    };
    frames(spawn, read, |world, entity| assert!(world.despawn(entity)), world)
}

fn take(world: &mut World, points: usize) -> Handle<Trail> {
    Trail::take_with(&mut world.resource_mut::<Registry>(), |trail| trail.fill(points)).unwrap()
}

/// The buffer starts with room for `reserved` points.
fn unpooled(reserved: usize, points: usize) -> impl FnMut(&mut Timer) -> u64 {
    let make = move |_: &mut World| {
        let mut trail = Trail { points: Vec::with_capacity(reserved) };
        trail.fill(points);
        trail
    };
    entities(make, |trail, _| trail)
}

fn guarded(points: usize) -> impl FnMut(&mut Timer) -> u64 {
    let pool = SharedPool::<Trail>::new();
    let make = move |_: &mut World| {
        let mut trail = pool.take().unwrap();
        trail.fill(points);
        trail
    };
    entities(make, |trail: &Pooled<Trail>, _| trail)
}

fn owned(points: usize) -> impl FnMut(&mut Timer) -> u64 {
    entities(move |world| Owned::new(take(world, points)), |owned, pools| &pools[owned.handle()])
}

fn without_entities(points: usize) -> impl FnMut(&mut Timer) -> u64 {
    frames(
        move |world| take(world, points),
        |world| world.resource::<Registry>()[Trail::POOL].values().map(Trail::read).sum(),
        |world, trail| world.resource_mut::<Registry>().release(trail).unwrap(),
        world(),
    )
}

fn main() {
    let mut suite = Suite::from_args();
    suite.section("Bevy");
    for (buffer, reserved, points) in [("grown", 0, 32), ("reserved", 32, 32)] {
        for way in ["Pooled", "Owned", "no entity"] {
            let row = suite.row(format!("{way}, {buffer} buffer"));
            row.per(SPAWNS_PER_FRAME * FRAMES_OF_LIFE).run(|race| {
                match way {
                    "Pooled" => race.ours(way, guarded(points)),
                    "Owned" => race.ours(way, owned(points)),
                    _ => race.ours(way, without_entities(points)),
                }
                race.peer("unpooled", unpooled(reserved, points));
            });
        }
    }
    suite.finish();
}
