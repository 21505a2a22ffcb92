//! Objects stay with the thread that uses them, whose processor has them cached.

use pool_core::Policy;

use crate::support::{Jobs, POLICIES, Worker, jobs, take_all};

#[test]
fn a_thread_gets_its_own_object_back_though_another_released_since() {
    let _another_in_use = Jobs::new();
    for policy in POLICIES {
        let pool = jobs(2, policy);
        let [mut mine, theirs] = [(); 2].map(|()| pool.take().unwrap());
        mine.mark = 1;
        drop(mine);
        // Tidying up after another pool leaves this one's cache alone.
        drop(Jobs::new());
        Worker::start().run(|| drop(theirs));
        assert_eq!(pool.take().unwrap().mark, 1, "{policy:?}");
    }
}

#[test]
fn a_thread_that_takes_keeps_a_whole_pools_worth() {
    let pool = jobs(400, Policy::Grow);
    let (worker, theirs) = (Worker::start(), pool.clone());
    worker.run(move || take_all(&theirs, 450).into_iter().for_each(|mut job| job.mark = 1));
    assert_eq!(pool.take().unwrap().mark, 0);
}

#[test]
fn a_thread_that_only_releases_keeps_at_most_a_quarter() {
    let (pool, worker) = (jobs(400, Policy::Grow), Worker::start());
    let held = take_all(&pool, 400);
    worker.run(|| drop(held));
    let _held = take_all(&pool, 300);
    assert_eq!(pool.stats().created, 400);
}

/// How many of an uncapped pool's idle objects this thread can take before one has to be built.
fn within_reach(pool: &Jobs) -> usize {
    let created = pool.stats().created;
    let takes = std::iter::repeat_with(|| pool.take().unwrap());
    takes.take_while(|_| pool.stats().created == created).collect::<Vec<_>>().len()
}

#[test]
fn a_thread_that_takes_one_object_is_handed_a_batch_and_leaves_the_rest() {
    let pool = jobs(400, Policy::Grow);
    Worker::caching(&pool, 400).exit();
    let _worker = Worker::caching(&pool, 1);
    assert_eq!(within_reach(&pool), 400 - 1 - 100);
}

#[test]
fn threads_that_raise_the_peak_together_are_handed_runs_of_objects() {
    let pool = jobs(400, Policy::Grow);
    let _held = take_all(&pool, 79);
    let _worker = Worker::caching(&pool, 1);
    let cached_there = 400 - 79 - within_reach(&pool);
    assert!((2..=40).contains(&cached_there), "{cached_there}");
}

#[test]
fn a_pool_far_larger_than_a_cache_loses_no_object() {
    for policy in POLICIES {
        let pool = jobs(5000, policy);
        (0..2).for_each(|_| drop(take_all(&pool, 5000)));
        assert_eq!((pool.stats().idle, pool.stats().created), (5000, 5000));
    }
}
