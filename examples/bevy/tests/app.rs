//! The `bevy` feature, in real apps.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use bevy_app::{App, FixedUpdate, TaskPoolOptions, TaskPoolPlugin, Update};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy, Virtual};
use pool_core::bevy::{Owned, PoolPlugin, PoolUpdate, Pools, PoolsMut};
use pool_core::{ColumnPool, ErrorKind, Handle, Pool, Poolable, Pooled, Registry, SharedPool};

const FRAME: Duration = Duration::from_millis(100);

#[derive(Poolable)]
#[pool(named(enemy(size = 2)))]
struct Bullet {
    trail: Vec<u32>,
}

#[derive(Poolable)]
struct Ship {
    #[pool(owns)]
    shot: Option<Handle<Bullet>>,
}

#[derive(Clone, Copy, Poolable)]
#[pool(columns)]
struct Spark {
    heat: f32,
}

/// An app past its first frame, in which no time passes.
fn app_with(plugin: PoolPlugin) -> App {
    let mut app = App::new();
    let threads = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(8) };
    app.add_plugins((threads, TimePlugin, plugin));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME)).update();
    app
}

fn app() -> App {
    app_with(PoolPlugin::default())
}

fn pools(app: &mut App) -> &mut Registry {
    app.world_mut().resource_mut::<Registry>().into_inner()
}

fn spawn_owner(app: &mut App) -> (Entity, Handle<Bullet>) {
    let bullet = Bullet::take(pools(app)).unwrap();
    (app.world_mut().spawn(Owned::new(bullet)).id(), bullet)
}

#[test]
fn timers_follow_virtual_time() {
    let mut app = app();
    let bullet = Bullet::take(pools(&mut app)).unwrap();
    pools(&mut app).release_after(bullet, FRAME * 2).unwrap();
    app.update();
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    app.update();
    assert_eq!(pools(&mut app).time_left(bullet), Some(FRAME));
    app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    app.update();
    assert!(!pools(&mut app).contains(bullet));
}

#[test]
fn timers_can_follow_the_fixed_step() {
    let mut app = app_with(PoolPlugin::in_schedule(FixedUpdate));
    app.insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(30)));
    let bullet = Bullet::take(pools(&mut app)).unwrap();
    pools(&mut app).release_after(bullet, FRAME).unwrap();
    app.update();
    assert_eq!(pools(&mut app).time_left(bullet), Some(Duration::from_millis(10)));
}

#[test]
#[should_panic = "needs Bevy's `TimePlugin`"]
fn the_plugin_says_that_it_needs_time() {
    App::new().add_plugins(PoolPlugin::default()).update();
}

#[test]
fn the_plugin_keeps_a_registry_that_the_app_has() {
    let (mut app, mut own) = (App::new(), Registry::new());
    let bullet = Bullet::take(&mut own).unwrap();
    app.insert_resource(own).add_plugins((TimePlugin, PoolPlugin::default())).update();
    assert!(pools(&mut app).contains(bullet));
}

#[test]
fn systems_with_different_pools_run_at_once() {
    // Each waits for the other, so running one after the other would fail.
    fn meet(tell: Sender<()>, hear: Receiver<()>) -> impl Fn() + Send + Sync {
        let hear = std::sync::Mutex::new(hear);
        move || {
            tell.send(()).unwrap();
            hear.lock().unwrap().recv_timeout(Duration::from_secs(20)).unwrap();
        }
    }
    let ((to_ships, from_bullets), (to_bullets, from_ships)) = (channel(), channel());
    let (meet_ships, meet_bullets) = (meet(to_ships, from_ships), meet(to_bullets, from_bullets));
    let fire = move |mut bullets: PoolsMut<Bullet>| {
        meet_ships();
        bullets[Bullet::POOL].take().unwrap();
    };
    let launch = move |mut ships: PoolsMut<Ship>| {
        meet_bullets();
        ships[Ship::POOL].take().unwrap();
    };
    let mut app = app();
    app.add_systems(PoolUpdate, (fire, launch)).update();
    assert_eq!(pools(&mut app).pools().map(|pool| pool.stats().live).sum::<usize>(), 2);
}

#[test]
fn a_system_reaches_every_pool_of_its_type() {
    let mut app = app();
    let extra = pools(&mut app).register(Pool::builder().name("extra").build().unwrap()).unwrap();
    let fire = move |mut bullets: PoolsMut<Bullet>,
                     mut sparks: PoolsMut<Spark, ColumnPool<Spark>>| {
        let [own, enemy, third] =
            [Bullet::POOL, Bullet::ENEMY, extra].map(|id| bullets[id].take().unwrap());
        bullets[enemy].trail.push(1);
        bullets.get_mut(third).unwrap().trail.push(2);
        bullets.release(own).unwrap();
        assert!(bullets.get(own).is_none());
        let foreign = Pool::<Bullet>::new().take().unwrap();
        assert_eq!(bullets.release(foreign).unwrap_err().kind(), ErrorKind::ForeignHandle);
        sparks[Spark::POOL].take_with(|spark| spark.heat = 1.0).unwrap();
    };
    let read = |bullets: Pools<Bullet>| {
        assert_eq!(bullets.iter().map(|(bullet, _)| bullets[bullet].trail[0]).sum::<u32>(), 3);
    };
    let cull = |mut bullets: PoolsMut<Bullet>| bullets.retain(|_, bullet| bullet.trail == [2]);
    app.add_systems(PoolUpdate, (fire, read, cull).chain()).update();
    let pools = pools(&mut app);
    assert_eq!(
        [pools[extra].len(), pools[Bullet::ENEMY].len(), pools[Spark::POOL].len()],
        [1, 0, 1]
    );
}

#[test]
#[should_panic = "lent only to systems in the `PoolUpdate` schedule"]
fn borrowing_in_another_schedule_says_where_to_go() {
    let mut app = app();
    app.add_systems(Update, |bullets: Pools<Bullet>| assert_eq!(bullets.iter().count(), 0));
    app.edit_schedule(Update, |update| _ = update.set_executor(SingleThreadedExecutor::new()));
    app.update();
}

#[test]
fn a_panicking_system_leaves_its_pools_in_the_registry() {
    let mut app = app();
    let bullet = Bullet::take(pools(&mut app)).unwrap();
    app.add_systems(PoolUpdate, |bullets: PoolsMut<Bullet>| assert_eq!(bullets.iter().count(), 0));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| app.update())).is_err());
    assert!(pools(&mut app).contains(bullet));
}

#[test]
fn what_a_lent_object_owns_is_released_with_it() {
    let mut app = app();
    let shot = Bullet::take(pools(&mut app)).unwrap();
    Ship::take_with(pools(&mut app), |ship| ship.shot = Some(shot)).unwrap();
    let sink = |mut ships: PoolsMut<Ship>, _: Pools<Bullet>| ships.retain(|_, _| false);
    app.add_systems(PoolUpdate, sink).update();
    assert!(!pools(&mut app).contains(shot));
}

#[test]
fn an_owner_releases_on_despawn_removal_and_overwrite() {
    let mut app = app();
    let [despawned, emptied, overwritten] = [(); 3].map(|()| spawn_owner(&mut app).0);
    let new = Bullet::take(pools(&mut app)).unwrap();
    app.world_mut().despawn(despawned);
    app.world_mut().entity_mut(emptied).remove::<Owned<Bullet>>();
    app.world_mut().entity_mut(overwritten).insert(Owned::new(new));
    assert_eq!(pools(&mut app)[Bullet::POOL].handles().collect::<Vec<_>>(), [new]);
}

#[test]
fn an_owner_of_a_dead_object_leaves_the_slots_next_one_alone() {
    let mut app = app();
    let (entity, bullet) = spawn_owner(&mut app);
    pools(&mut app).release(bullet).unwrap();
    let next = Bullet::take(pools(&mut app)).unwrap();
    app.world_mut().despawn(entity);
    assert!(pools(&mut app).contains(next));
}

#[test]
fn an_owner_releases_even_while_its_pool_is_away() {
    let mut app = app();
    let [(scoped, _), (lent, _)] = [(); 2].map(|()| spawn_owner(&mut app));
    app.world_mut().resource_scope(|world, _: Mut<Registry>| world.despawn(scoped));
    let despawn = move |mut commands: Commands, _: Pools<Bullet>| commands.entity(lent).despawn();
    app.add_systems(PoolUpdate, despawn).update();
    assert!(pools(&mut app)[Bullet::POOL].is_empty());
}

#[test]
fn a_guard_is_a_component_that_gives_its_object_back() {
    let mut world = World::new();
    let shared = world.get_resource_or_init::<SharedPool<Bullet>>().clone();
    let entity = world.spawn(shared.take().unwrap()).insert(shared.take().unwrap()).id();
    world.get_mut::<Pooled<Bullet>>(entity).unwrap().trail.push(1);
    assert_eq!(shared.stats().live, 1);
    world.despawn(entity);
    assert_eq!(shared.stats().live, 0);
}

#[test]
fn warm_lending_allocates_nothing_more_than_an_idle_app() {
    let frame_cost = |mut app: App| {
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        (0..5).for_each(|_| app.update());
        allocation_counter::measure(|| (0..20).for_each(|_| app.update())).count_total
    };
    let mut busy = app();
    busy.add_systems(PoolUpdate, |mut bullets: PoolsMut<Bullet>| {
        bullets[Bullet::ENEMY].release_all();
        bullets[Bullet::ENEMY].take_with(|bullet| bullet.trail.push(1)).unwrap();
    });
    let mut idle = App::new();
    idle.add_plugins(TimePlugin).insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
    assert_eq!(frame_cost(busy), frame_cost(idle));
}
