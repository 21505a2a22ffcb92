//! The update loop, on full blocks, blocks with a few holes and sparse ones.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use pool_core::ColumnPool;

use crate::Spark;

const OCCUPANCIES: [u32; 5] = [100, 97, 85, 50, 2];

/// 1,000 slots, of which about `percent` in a hundred are live.
fn scattered(percent: u32) -> ColumnPool<Spark> {
    let (mut pool, mut random) = (ColumnPool::<Spark>::new(), Rng::with_seed(percent.into()));
    let mut handles = Vec::new();
    pool.take_many(1_000, |handle, spark| {
        spark.velocity = [random.f32(), random.f32() * 1e-38, -random.f32()];
        (spark.life, spark.number) = (random.f32(), handles.len() as u32);
        handles.push(handle);
    })
    .unwrap();
    for handle in handles.into_iter().filter(|_| random.u32(..100) >= percent) {
        pool.release(handle).unwrap();
    }
    pool
}

fn step(spark: &mut Spark) -> bool {
    let drag = 1.0 / (1.0 + spark.velocity.iter().map(|part| part * part).sum::<f32>().sqrt());
    for axis in 0..3 {
        spark.position[axis] += spark.velocity[axis] * drag;
    }
    if spark.position[2] < -1.0 {
        spark.velocity[2] *= -0.9;
    }
    spark.life -= 0.01;
    spark.life > 0.0
}

fn bits(sparks: impl Iterator<Item = Spark>) -> Vec<([[u32; 3]; 2], u32, u32)> {
    let bits = |spark: Spark| {
        let vectors = [spark.position, spark.velocity].map(|vector| vector.map(f32::to_bits));
        (vectors, spark.life.to_bits(), spark.number)
    };
    sparks.map(bits).collect()
}

/// Only an optimised build vectorises, so this is worth running with `--release` too.
#[test]
fn every_instruction_set_gives_the_bits_of_a_plain_loop() {
    for percent in OCCUPANCIES {
        let (mut best, mut baseline) = (scattered(percent), scattered(percent));
        let mut plain: Vec<_> = best.values().collect();
        for _ in 0..30 {
            best.retain(|_, spark| step(spark));
            baseline.retain_on_baseline(|_, spark| step(spark));
            plain.retain_mut(step);
            assert_eq!(bits(best.values()), bits(plain.iter().copied()));
            assert_eq!(bits(baseline.values()), bits(plain.iter().copied()));
        }
    }
}

#[test]
fn the_closure_sees_each_live_object_once_in_order_with_its_handle() {
    for percent in OCCUPANCIES {
        let mut pool = scattered(percent);
        let (live, mut seen): (Vec<_>, _) = (pool.iter().collect(), Vec::new());
        pool.retain(|handle, spark| {
            seen.push((handle, *spark));
            spark.number % 3 == 0
        });
        assert_eq!(seen, live);
        assert!(
            live.iter().all(|(handle, spark)| pool.contains(*handle) == (spark.number % 3 == 0))
        );
    }
}

#[test]
fn a_panic_keeps_the_changes_so_far_and_releases_nothing() {
    for percent in OCCUPANCIES {
        let mut pool = scattered(percent);
        let (live, mut calls) = (pool.len(), 0);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            pool.retain(|_, spark| {
                (spark.life, calls) = (9.0, calls + 1);
                assert!(calls < live / 2, "halfway");
                false
            });
        }));
        assert!(outcome.is_err());
        assert_eq!(pool.values().filter(|spark| spark.life == 9.0).count(), live / 2);
        pool.retain(|_, _| true);
        assert_eq!(pool.len(), live);
    }
}

#[test]
fn map_into_appends_the_live_objects_in_order() {
    for percent in OCCUPANCIES {
        let (pool, mut buffer) = (scattered(percent), vec![u32::MAX]);
        pool.map_into(&mut buffer, |spark| spark.number);
        let numbers = pool.values().map(|spark| spark.number);
        assert_eq!(buffer, [u32::MAX].into_iter().chain(numbers).collect::<Vec<_>>());
    }
}

#[test]
fn warm_frames_allocate_nothing() {
    let (mut pool, mut vertices) = (scattered(50), Vec::with_capacity(1_000));
    let counted = allocation_counter::measure(|| {
        for _ in 0..100 {
            pool.take_many(5, |_, spark| spark.life = 0.3).unwrap();
            pool.retain(|_, spark| step(spark));
            vertices.clear();
            pool.map_into(&mut vertices, |spark| spark.position);
        }
    });
    assert_eq!((counted.count_total, vertices.len()), (0, pool.len()));
}
