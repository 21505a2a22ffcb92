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

#[test]
fn a_pool_far_larger_than_a_cache_loses_no_object() {
    for policy in POLICIES {
        let pool = jobs(5000, policy);
        (0..2).for_each(|_| drop(take_all(&pool, 5000)));
        assert_eq!((pool.stats().idle, pool.stats().created), (5000, 5000));
    }
}
