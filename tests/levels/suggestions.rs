//! The level that a play-through suggests.

use pool_core::{ColumnPool, Level, Policy, Pool, Poolable, Registry, SharedPool};

use crate::{Bullet, applied, level};

/// Takes objects that each last a random while, and returns the misses.
fn play(pools: &mut Registry, name: &str, seed: u64) -> u64 {
    let (mut random, mut live) = (fastrand::Rng::with_seed(seed), Vec::new());
    let pool = pools.by_name(name).unwrap();
    let before = pool.stats().misses;
    for frame in 0..60 {
        for _ in 0..random.u32(0..4) {
            let end = frame + random.u32(1..15);
            live.extend(pool.take().map(|handle| (handle, end)));
        }
        for (handle, _) in live.extract_if(.., |(_, end)| *end <= frame) {
            // `recycle` may have released it already.
            let _ = pool.release(handle);
        }
    }
    pool.stats().misses - before
}

fn through_a_file(pools: &Registry) -> Level {
    let suggested = pools.suggest_level();
    let read = level(&suggested.to_toml().unwrap());
    assert_eq!(read, suggested);
    read
}

fn size(level: &Level, name: &str) -> Option<usize> {
    level.sizes().find(|(pool, _)| *pool == name).map(|(_, size)| size)
}

#[test]
fn two_levels_replay_without_a_miss_under_any_settings() {
    let settings = [
        "size = 1",
        "size = 99",
        "size = 1, max = 3",
        "max_idle = 1",
        "size = 2, policy = 'fixed'",
        "size = 2, policy = 'recycle', max_idle = 0",
    ];
    let pairs = settings.iter().flat_map(|first| settings.map(|second| [*first, second]));
    for (seed, pair) in (0..).zip(pairs) {
        let run = |levels: [Level; 2]| {
            let (mut pools, mut misses) = (Registry::new(), 0);
            for (number, level) in (0..).zip(levels) {
                pools.apply(&level).unwrap();
                misses += play(&mut pools, "Bullet", seed + number);
                misses += play(&mut pools, "ufo", seed + 100 + number);
                pools.end_level();
            }
            (misses, through_a_file(&pools))
        };
        let (_, suggested) = run(pair.map(|settings| {
            level(&format!("Bullet = {{ {settings} }}\nufo = {{ base = 'Bullet', {settings} }}"))
        }));
        assert_eq!(run([suggested.clone(), suggested]).0, 0, "{pair:?}");
    }
}

#[test]
fn without_refusals_the_size_is_the_least_that_works() {
    let mut pools = applied("Bullet = { size = 500, prototype.speed = 3 }\nSound.size = 9");
    play(&mut pools, "Bullet", 1);
    let mut suggested = through_a_file(&pools);
    let (peak, mut replay) = (size(&suggested, "Bullet").unwrap(), Registry::new());
    assert_eq!(size(&suggested, "Sound"), Some(0));
    suggested.pool("Bullet").size(peak - 1);
    replay.apply(&suggested).unwrap();
    assert_eq!(play(&mut replay, "Bullet", 1), 1);
    assert_eq!(replay[Bullet::POOL].prototype().speed, 3.0);
}

#[test]
fn refused_batches_and_detached_objects_count() {
    let play = |level: &Level| {
        let mut pools = Registry::new();
        pools.apply(level).unwrap();
        for _ in 0..3 {
            let shot = pools[Bullet::POOL].take().unwrap();
            pools[Bullet::POOL].detach(shot).unwrap();
        }
        let _ = pools[Bullet::PLAYER].take_many(30, |_, _| {});
        let misses: u64 = pools.report().pools.iter().map(|pool| pool.stats.misses).sum();
        (misses, through_a_file(&pools))
    };
    let (misses, suggested) = play(&level("Bullet.size = 1"));
    assert_eq!((misses, play(&suggested).0), (3, 0));
}

#[test]
fn takes_that_waited_count() {
    let shared = SharedPool::<Bullet>::builder().name("jobs").size(1).policy(Policy::Wait);
    let (shared, mut pools) = (shared.build().unwrap(), Registry::new());
    pools.register(shared.clone()).unwrap();
    let play = || drop([(); 3].map(|()| shared.take_timeout(std::time::Duration::from_millis(1))));
    play();
    pools.apply(&through_a_file(&pools)).unwrap();
    pools.reset_stats();
    play();
    assert_eq!((shared.settings().size, shared.stats().misses), (3, 0));
}

#[test]
fn resetting_the_counters_forgets_earlier_levels() {
    let mut pools = applied("b.base = 'Bullet'\nc.base = 'b'");
    play(&mut pools, "Bullet", 1);
    pools.pool::<Bullet>().release_all();
    pools.by_name("b").unwrap().take().unwrap();
    pools.apply(&Level::new()).unwrap();
    pools.reset_stats();
    let suggested = through_a_file(&pools);
    assert_eq!(["Bullet", "b", "c"].map(|name| size(&suggested, name)), [Some(0), Some(1), None]);
    Registry::new().apply(&suggested).unwrap();
}

#[test]
fn any_name_survives_the_file() {
    mod left {
        #[derive(pool_core::Poolable)]
        #[pool(named(half))]
        pub struct Twin;
    }
    mod right {
        #[derive(pool_core::Poolable)]
        #[pool(named(half))]
        pub struct Twin;
    }
    let names =
        ["", " ", "a.b", "\"q\"'", "x]\n[Sound]\nsize = 9", "\\", "\0\r", "弾", "case", "CASE"];
    let fresh = || {
        let mut pools = Registry::new();
        for name in names {
            pools.register(Pool::<Bullet>::builder().name(name).build().unwrap()).unwrap();
        }
        pools
    };
    let mut pools = fresh();
    let mut variant = Level::new();
    variant.pool("\"v\".\n").base("CASE");
    pools.apply(&variant).unwrap();
    let paths = ["left::Twin", "right::Twin", "left::Twin::half", "right::Twin::half", "\"v\".\n"];
    let peaks = || names.iter().chain(&paths).zip(6..);
    for (name, peak) in peaks() {
        (0..peak).for_each(|_| _ = pools.by_name(name).unwrap().take().unwrap());
    }
    let mut replay = fresh();
    replay.apply(&through_a_file(&pools)).unwrap();
    for (name, peak) in peaks() {
        assert_eq!(replay.by_name(name).unwrap().stats().idle, peak, "{name:?}");
    }
    assert_ne!(replay[left::Twin::HALF].stats(), replay[right::Twin::HALF].stats());
}

#[test]
fn column_pools_are_tuned_and_sized_like_any_other() {
    #[derive(Poolable, Clone, Copy, serde::Serialize, serde::Deserialize)]
    #[pool(columns)]
    struct Mote {
        #[pool(follow)]
        drag: f32,
        x: f32,
    }
    let mut pools = Registry::new();
    let old = pools.columns::<Mote>().take().unwrap();
    pools
        .apply(&level("Mote.prototype.drag = 2\ndust = { base = 'Mote', prototype.x = 3 }"))
        .unwrap();
    assert_eq!(pools.columns::<Mote>().get(old).unwrap().drag, 2.0);
    assert!(play(&mut pools, "dust", 1) > 0);

    let mut replay = Registry::new();
    replay.apply(&through_a_file(&pools)).unwrap();
    assert_eq!(play(&mut replay, "dust", 1), 0);
    let dust = replay.by_name("dust").unwrap().downcast_mut::<ColumnPool<Mote>>().unwrap();
    assert_eq!((dust.prototype().drag, dust.prototype().x), (2.0, 3.0));
}
