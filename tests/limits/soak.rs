//! A long game, whose heap must stay flat.

use std::time::Duration;

use fastrand::Rng;
use pool_core::{Handle, Inbox, Pool, Poolable, Registry};

const ROUNDS: usize = 10;
const CALLS_IN_A_ROUND: usize = 10_000_000;

#[derive(Poolable)]
#[pool(size = 64, max = 512)]
struct Bullet {
    #[pool(default = Vec::with_capacity(8))]
    trail: Vec<u32>,
}

#[derive(Clone, Copy, Poolable)]
#[pool(columns, size = 256, policy = recycle, order = fifo)]
struct Spark {
    heat: u32,
}

#[derive(Poolable)]
#[pool(size = 4, max = 32, max_idle = 8)]
struct Boss {
    #[pool(owns)]
    shots: Vec<Handle<Bullet>>,
}

struct Game {
    pools: Registry,
    rng: Rng,
    /// Live and dead alike.
    bullets: [Option<Handle<Bullet>>; 256],
    heard: Inbox<()>,
}

impl Game {
    fn call(&mut self) {
        let Self { pools, rng, bullets, heard } = self;
        let place = &mut bullets[rng.usize(..256)];
        let delay = Duration::from_millis(rng.u64(..2000));
        match rng.u32(..10_000) {
            0..6500 => match place.take() {
                Some(bullet) => drop(pools.release(bullet)),
                None => *place = Bullet::take_with(pools, |bullet| bullet.trail.push(1)).ok(),
            },
            6500..8000 => drop(Spark::take(pools)),
            8000..9000 => {
                let spark = Spark::take(pools).unwrap();
                pools.release_after(spark, delay).unwrap();
            }
            9000..9300 => {
                let shots = *place;
                if let Ok(boss) = Boss::take_with(pools, |boss| boss.shots.extend(shots)) {
                    pools.release_after(boss, delay).unwrap();
                }
            }
            9300..9900 => pools.tick(Duration::from_millis(16)),
            9900..9990 => heard.drain().for_each(drop),
            9990..9994 => pools.retain::<Bullet>(|_, bullet| bullet.trail.len() == 1 && rng.bool()),
            9994 => pools.pool::<Bullet>().trim(),
            9995 => pools.pool::<Bullet>().clear(),
            9996 => pools.release_all(),
            9997 => drop(pools.subscribe(|_| Some(()))),
            9998 => drop(pools.unregister(Boss::POOL)),
            _ => drop(Pool::<Bullet>::new().take()),
        }
    }
}

#[test]
#[ignore = "makes 100 million calls"]
fn memory_stays_flat_over_100_million_calls() {
    let mut pools = Registry::new();
    let heard = pools.subscribe_to::<Boss, ()>(|_| Some(()));
    let mut game = Game { pools, rng: Rng::with_seed(1), bullets: [None; 256], heard };
    let mut held = 0;
    let peaks = [(); ROUNDS].map(|()| {
        let round = allocation_counter::measure(|| (0..CALLS_IN_A_ROUND).for_each(|_| game.call()));
        let peak = held + round.bytes_max as i64;
        held += round.bytes_current;
        peak
    });
    println!("peak heap bytes in each round: {peaks:?}");
    assert!(peaks.iter().all(|peak| *peak < peaks[0] + peaks[0] / 10), "{peaks:?}");
}
