//! A game that makes random calls of every kind, and sums up all that it sees.

use std::fmt::Debug;
use std::time::Duration;

use pool_core::{ColumnPool, Handle, Level, Order, Pool, PoolId, Poolable, Registry, Saved};
use serde::{Deserialize, Serialize};

#[derive(Debug, Poolable, Serialize, Deserialize)]
#[pool(size = 3, named(ring(size = 4, policy = recycle), queue(size = 2, order = fifo, max_idle = 3)))]
#[pool(on_take = Bullet::count_use)]
pub struct Bullet {
    pub speed: u32,
    pub trail: Vec<u32>,
    #[pool(keep)]
    pub uses: u32,
}

impl Bullet {
    fn count_use(&mut self) {
        self.uses = self.uses.wrapping_add(1);
    }
}

#[derive(Debug, Poolable, Serialize, Deserialize)]
#[pool(size = 2)]
pub struct Ship {
    #[pool(owns)]
    pub shots: Vec<Handle<Bullet>>,
}

#[derive(Clone, Copy, Debug, Poolable, Serialize, Deserialize)]
#[pool(columns, size = 6, policy = recycle)]
pub struct Spark {
    pub heat: f32,
}

pub type Types = (Pool<Bullet>, Pool<Ship>, ColumnPool<Spark>);

/// What the game keeps outside its pools.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    seed: u64,
    pub checksum: u64,
    /// The newest, live or dead.
    bullets: Vec<Handle<Bullet>>,
    extra: Option<PoolId<Bullet>>,
}

#[derive(Debug, Default)]
pub struct Game {
    pub state: State,
    pub pools: Registry,
}

pub type File = (State, Saved<Types>);

impl Game {
    pub fn after(seed: u64, steps: usize) -> Self {
        let mut game = Self { state: State { seed, ..State::default() }, pools: Registry::new() };
        game.run(steps);
        game
    }

    pub fn file(&self) -> impl Serialize {
        (&self.state, self.pools.save::<Types>().unwrap())
    }

    pub fn load(&mut self, (state, pools): File) -> pool_core::Result<()> {
        self.pools.load(pools)?;
        self.state = state;
        Ok(())
    }

    pub fn loaded(file: File) -> Self {
        let mut game = Self::default();
        game.load(file).unwrap();
        game
    }

    /// Returns the checksum.
    pub fn run(&mut self, steps: usize) -> u64 {
        for _ in 0..steps {
            let mut rng = fastrand::Rng::with_seed(self.state.seed);
            self.state.seed =
                self.state.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            self.observe();
            let outcome = self.step(&mut rng);
            self.state.note(outcome.map_err(|error| error.kind()));
        }
        self.observe();
        self.state.checksum
    }

    fn observe(&mut self) {
        let Self { state, pools } = self;
        pools.pools().for_each(|pool| state.note((pool.name(), pool.stats(), pool.settings())));
        pools.iter::<Bullet>().for_each(|bullet| state.note((bullet, pools.time_left(bullet.0))));
        pools.iter::<Ship>().for_each(|ship| state.note(ship));
        let sparks = &pools[Spark::POOL];
        sparks.handles().for_each(|spark| state.note((spark, sparks.get(spark))));
        state.note(state.bullets.iter().filter(|bullet| pools.contains(**bullet)).count());
    }

    fn step(&mut self, rng: &mut fastrand::Rng) -> pool_core::Result<()> {
        let Self { state, pools } = self;
        let ids = [Bullet::POOL, Bullet::RING, Bullet::QUEUE, state.extra.unwrap_or(Bullet::POOL)];
        let id = ids[rng.usize(..4)];
        let delay = Duration::from_millis(rng.u64(..5) * 10);
        match (rng.u32(..40), rng.choice(&state.bullets).copied()) {
            (0..6, Some(bullet)) => pools.release(bullet)?,
            (6..9, Some(bullet)) => pools.release_after(bullet, delay * 3)?,
            (9..11, _) => pools.tick(delay),
            (11, Some(bullet)) => drop(pools.by_id(id)?.detach(bullet)?),
            (12, _) => pools.by_id(id)?.trim(),
            (13, _) if rng.bool() => pools.by_id(id)?.clear(),
            (14, _) => pools.by_id(id)?.prepare(rng.usize(1..7))?,
            (15, _) => pools.by_id(id)?.edit_prototype(|bullet| bullet.speed = rng.u32(..100)),
            (16, _) if rng.bool() => pools.unregister(id)?,
            (17, _) => {
                let pool = Pool::builder().name("extra").order(Order::Fifo).build()?;
                state.extra = Some(pools.register(pool)?);
            }
            (18..21, Some(bullet)) => drop(Ship::take_with(pools, |ship| ship.shots.push(bullet))?),
            // Through the pool, so that what the ships own is still pending after the step.
            (21..23, _) => pools.pool::<Ship>().retain(|_, _| rng.bool()),
            (23..26, _) => drop(pools.take_with(Spark::POOL, |spark| spark.heat = rng.f32())?),
            (26, _) => pools[Spark::POOL].retain(|_, spark| spark.heat < 0.7),
            (27, _) if rng.bool() => pools.apply(&level(rng))?,
            (28, _) if rng.u8(..4) == 0 => pools.end_level(),
            (29, _) => drop(pools.take_with(pools.id::<Bullet>("variant")?, |_| {})?),
            _ => {
                state.bullets.truncate(11);
                let bullet = pools.take_with(id, |bullet| bullet.trail.push(rng.u32(..100)))?;
                state.bullets.insert(0, bullet);
            }
        }
        Ok(())
    }
}

fn level(rng: &mut fastrand::Rng) -> Level {
    let mut level = Level::new();
    level.pool("Bullet").size(rng.usize(1..6));
    if rng.bool() {
        level.pool("Bullet").set("speed", rng.u32(..100));
    }
    if rng.bool() {
        level.pool("variant").base("Bullet").set("trail", [7]);
    }
    level
}

impl State {
    fn note(&mut self, seen: impl Debug) {
        for byte in format!("{seen:?}").bytes() {
            self.checksum = (self.checksum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }
}
