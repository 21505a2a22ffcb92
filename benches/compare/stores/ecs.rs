//! hecs and bevy_ecs, with each object split into four components. A frame spawns in one batch and
//! queries only the components that it needs.

use std::marker::PhantomData;

use bevy_ecs::prelude::{Component, Entity, QueryState, World};

use super::{Keyed, Store, sum};
use crate::scenes::objects::{Cargo, Motion, Object, Point, Seed, fly};

#[derive(Component)]
struct Position(Point);
#[derive(Component)]
struct Velocity(Point);
#[derive(Component)]
struct Life(f32);
#[derive(Component)]
struct Load<C: Cargo>(C);

type Moving<'a, E> = (E, &'a mut Position, &'a mut Velocity, &'a mut Life);
type Tracing<'a, E, C> = (Moving<'a, E>, &'a mut Load<C>);
type Whole<'a, C> = (&'a Position, &'a Velocity, &'a Life, &'a Load<C>);
type Bundle<C> = (Position, Velocity, Life, Load<C>);

#[inline]
fn bundle<O: Object>(seed: Seed) -> Bundle<O::Cargo> {
    let (motion, cargo) = O::new(seed).into_parts();
    (Position(motion.position), Velocity(motion.velocity), Life(motion.life), Load(cargo))
}

fn digest<C: Cargo>((position, velocity, life, load): Whole<'_, C>) -> u64 {
    Motion { position: position.0, velocity: velocity.0, life: life.0 }.digest() ^ load.0.digest()
}

pub struct Hecs<O> {
    world: hecs::World,
    dead: Vec<hecs::Entity>,
    object: PhantomData<O>,
}

impl<O: Object> Store for Hecs<O> {
    const NAME: &'static str = "hecs";

    type Handle = hecs::Entity;

    fn with_capacity(capacity: usize) -> Self {
        let mut world = hecs::World::new();
        world.reserve::<Bundle<O::Cargo>>(capacity.try_into().unwrap());
        Self { world, dead: Vec::new(), object: PhantomData }
    }

    #[inline(always)]
    fn spawn(&mut self, seed: Seed) -> hecs::Entity {
        self.world.spawn(bundle::<O>(seed))
    }

    fn spawn_many(&mut self, seeds: impl ExactSizeIterator<Item = Seed>) {
        self.world.spawn_batch(seeds.map(bundle::<O>));
    }

    fn advance(&mut self, elapsed: f32) {
        let mut step = |(entity, position, velocity, life): Moving<'_, hecs::Entity>| {
            if !fly(&mut position.0, &mut velocity.0, &mut life.0, elapsed) {
                self.dead.push(entity);
            }
        };
        if O::Cargo::TRACES {
            for (moving, load) in self.world.query_mut::<Tracing<'_, hecs::Entity, O::Cargo>>() {
                load.0.trace(moving.1.0);
                step(moving);
            }
        } else {
            self.world.query_mut::<Moving<'_, hecs::Entity>>().into_iter().for_each(step);
        }
        for entity in self.dead.drain(..) {
            self.world.despawn(entity).unwrap();
        }
    }

    fn digest(&mut self) -> u64 {
        sum(self.world.query_mut::<Whole<'_, O::Cargo>>().into_iter().map(digest))
    }
}

impl<O: Object> Keyed for Hecs<O> {
    #[inline(always)]
    fn despawn(&mut self, entity: hecs::Entity) {
        self.world.despawn(entity).unwrap();
    }

    #[inline(always)]
    fn life(&self, entity: hecs::Entity) -> f32 {
        self.world.get::<&Life>(entity).unwrap().0
    }
}

pub struct Bevy<O: Object> {
    world: World,
    moving: QueryState<Moving<'static, Entity>>,
    tracing: QueryState<Tracing<'static, Entity, O::Cargo>>,
    dead: Vec<Entity>,
}

impl<O: Object> Store for Bevy<O> {
    const NAME: &'static str = "bevy_ecs";

    type Handle = Entity;

    fn with_capacity(_: usize) -> Self {
        let mut world = World::new();
        Self { moving: world.query(), tracing: world.query(), world, dead: Vec::new() }
    }

    #[inline(always)]
    fn spawn(&mut self, seed: Seed) -> Entity {
        self.world.spawn(bundle::<O>(seed)).id()
    }

    fn spawn_many(&mut self, seeds: impl ExactSizeIterator<Item = Seed>) {
        self.world.spawn_batch(seeds.map(bundle::<O>));
    }

    fn advance(&mut self, elapsed: f32) {
        let mut step =
            |entity, position: &mut Position, velocity: &mut Velocity, life: &mut Life| {
                if !fly(&mut position.0, &mut velocity.0, &mut life.0, elapsed) {
                    self.dead.push(entity);
                }
            };
        if O::Cargo::TRACES {
            self.tracing.iter_mut(&mut self.world).for_each(|(moving, mut load)| {
                let (entity, mut position, mut velocity, mut life) = moving;
                load.0.trace(position.0);
                step(entity, &mut position, &mut velocity, &mut life);
            });
        } else {
            self.moving.iter_mut(&mut self.world).for_each(|moving| {
                let (entity, mut position, mut velocity, mut life) = moving;
                step(entity, &mut position, &mut velocity, &mut life);
            });
        }
        for entity in self.dead.drain(..) {
            self.world.despawn(entity);
        }
    }

    fn digest(&mut self) -> u64 {
        sum(self.world.query::<Whole<'_, O::Cargo>>().iter(&self.world).map(digest))
    }
}

impl<O: Object> Keyed for Bevy<O> {
    #[inline(always)]
    fn despawn(&mut self, entity: Entity) {
        self.world.despawn(entity);
    }

    #[inline(always)]
    fn life(&self, entity: Entity) -> f32 {
        self.world.get::<Life>(entity).unwrap().0
    }
}
