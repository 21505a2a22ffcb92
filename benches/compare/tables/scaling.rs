//! Each feature's cost for one object, in a pool of 1M against a pool of 100k.

use std::hint::black_box;
use std::time::Duration;

use fastrand::Rng;
use pool_benches::{Suite, Timer};
use pool_core::{Event, Handle, Level, Order, Policy, Pool, Registry};

use crate::scenes::objects::Spark;

const LARGE: usize = 1_000_000;
const SMALL: usize = 100_000;

/// The larger pool outgrows the caches, so "flat" allows it twice the time. A cost that grew with
/// the pool would be ten times.
const FLAT: f64 = 0.5;

pub fn rows(suite: &mut Suite) {
    suite.section("From 100k objects to 1M");
    row(suite, "recycle: take from a full pool", recycle);
    row(suite, "fifo: take and release", fifo);
    row(suite, "timers: set and expire", timers);
    row(suite, "events: take, release and drain", events);
    row(suite, "by_name: take and release", by_name);
    row(suite, "prepare", prepare);
    row(suite, "trim", trim);
    row(suite, "apply: a level that sizes the pool", apply);
}

/// `pass` sets up a pool of some size, and returns a pass over it that counts the objects handled.
fn row<P: FnMut(&mut Timer) -> usize + 'static>(
    suite: &mut Suite,
    name: &str,
    pass: fn(usize) -> P,
) {
    let turn = |size| {
        let mut pass = pass(size);
        move |timer: &mut Timer| (0..LARGE / size).map(|_| pass(timer) as u64).sum()
    };
    suite.row(name).target(FLAT).per(LARGE).run(|race| {
        race.ours("1M", turn(LARGE));
        race.peer("100k", turn(SMALL));
    });
}

fn sized(size: usize) -> Pool<Spark> {
    Pool::builder().size(size).build().unwrap()
}

/// Takes `size` objects, releases them, and returns how many releases worked.
fn cycle(pool: &mut Pool<Spark>, handles: &mut Vec<Handle<Spark>>, size: usize) -> usize {
    handles.extend((0..size).map(|_| pool.take().unwrap()));
    handles.drain(..).filter(|handle| pool.release(*handle).is_ok()).count()
}

fn recycle(size: usize) -> impl FnMut(&mut Timer) -> usize {
    let mut pool = Pool::<Spark>::builder().size(size).policy(Policy::Recycle).build().unwrap();
    pool.take_many(size, |_, _| {}).unwrap();
    move |timer| {
        pool.reset_stats();
        timer.time(|| (0..size).for_each(|_| _ = black_box(pool.take().unwrap())));
        pool.stats().evictions as usize
    }
}

fn fifo(size: usize) -> impl FnMut(&mut Timer) -> usize {
    let mut pool = Pool::builder().size(size).order(Order::Fifo).build().unwrap();
    let mut handles = Vec::with_capacity(size);
    move |timer| timer.time(|| cycle(&mut pool, &mut handles, size))
}

/// Each object lives for up to a second, and the pool is ticked every 16 ms.
fn timers(size: usize) -> impl FnMut(&mut Timer) -> usize {
    let (mut pool, mut random) = (sized(size), Rng::with_seed(1));
    move |timer| {
        timer.time(|| {
            for _ in 0..size {
                let handle = pool.take().unwrap();
                pool.release_after(handle, Duration::from_micros(random.u64(..1_000_000))).unwrap();
            }
            (0..63).for_each(|_| pool.tick(Duration::from_millis(16)));
        });
        size - pool.len()
    }
}

fn events(size: usize) -> impl FnMut(&mut Timer) -> usize {
    let (mut pool, mut handles) = (sized(size), Vec::with_capacity(size));
    let inbox = pool.subscribe(|event| match event {
        Event::Released { handle, .. } => Some(handle),
        _ => None,
    });
    move |timer| {
        timer.time(|| {
            cycle(&mut pool, &mut handles, size);
            inbox.drain().count()
        })
    }
}

fn by_name(size: usize) -> impl FnMut(&mut Timer) -> usize {
    let (mut pools, mut handles) = (Registry::new(), Vec::with_capacity(size));
    pools.register(sized(size)).unwrap();
    move |timer| {
        timer.time(|| {
            let mut take = |_| pools.by_name(black_box("Spark")).unwrap().take().unwrap();
            handles.extend((0..size).map(&mut take));
            handles.drain(..).filter(|handle| pools.release_any(*handle).is_ok()).count()
        })
    }
}

fn prepare(size: usize) -> impl FnMut(&mut Timer) -> usize {
    move |timer| {
        let mut pool = sized(0);
        timer.time(|| pool.prepare(size).unwrap());
        pool.stats().idle
    }
}

fn trim(size: usize) -> impl FnMut(&mut Timer) -> usize {
    move |timer| {
        let mut pool = sized(size);
        pool.prepare(0).unwrap();
        let before = pool.stats().idle;
        timer.time(|| pool.trim());
        before - pool.stats().idle
    }
}

fn apply(size: usize) -> impl FnMut(&mut Timer) -> usize {
    let mut level = Level::new();
    level.pool("Spark").size(size);
    move |timer| {
        let mut pools = Registry::new();
        pools.register(sized(0)).unwrap();
        timer.time(|| pools.apply(&level).unwrap());
        pools.pool::<Spark>().stats().idle
    }
}
