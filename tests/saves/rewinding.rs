//! What a restore undoes, and what it leaves when it is interrupted.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use allocation_counter::measure;
use pool_core::{Handle, Pool, Poolable, Registry};

use crate::probe::{ALIVE, FUSE, Probe};

const SECOND: Duration = Duration::from_secs(1);

/// Runs `risky` with a panic in its first call of user code.
fn interrupt(risky: impl FnOnce()) {
    FUSE.set(Some(0));
    catch_unwind(AssertUnwindSafe(risky)).unwrap_err();
}

fn cycle(pool: &mut Pool<Probe>) -> Handle<Probe> {
    pool.take().inspect(|probe| pool.release(*probe).unwrap()).unwrap()
}

#[test]
fn a_timer_set_after_the_snapshot_is_undone() {
    let mut pool = Pool::<Probe>::new();
    let probe = pool.take().unwrap();
    let snapshot = pool.snapshot().unwrap();
    pool.release_after(probe, SECOND).unwrap();
    pool.restore(&snapshot).unwrap();
    pool.tick(SECOND);
    assert_eq!((pool.contains(probe), pool.time_left(probe)), (true, None));
}

#[test]
fn a_snapshot_that_has_held_one_timer_has_room_for_all() {
    let mut pool = Pool::<Probe>::builder().size(50).build().unwrap();
    let probes = [(); 50].map(|()| pool.take().unwrap());
    pool.release_after(probes[0], SECOND).unwrap();
    let mut snapshot = pool.snapshot().unwrap();
    probes.iter().for_each(|probe| pool.release_after(*probe, SECOND).unwrap());
    assert_eq!(measure(|| pool.snapshot_into(&mut snapshot).unwrap()).count_total, 0);
}

#[test]
fn an_interrupted_step_forward_kills_the_later_handles_and_reuses_their_slots() {
    let mut pool = Pool::<Probe>::builder().size(2).build().unwrap();
    let earlier = pool.snapshot().unwrap();
    let undone = [(); 3].map(|()| cycle(&mut pool));
    let later = pool.snapshot().unwrap();
    pool.restore(&earlier).unwrap();

    interrupt(|| pool.restore(&later).unwrap());
    let next = cycle(&mut pool);
    assert!(!undone.contains(&next));
    assert!(format!("{next:?}").starts_with("Handle(0v"), "{next:?} is not in the first slot");
}

#[test]
fn a_pool_newer_than_the_snapshot_drops_every_object_though_one_panics() {
    let mut pools = Registry::new();
    let snapshot = pools.snapshot().unwrap();
    Probe::take(&mut pools).unwrap();
    interrupt(|| pools.restore(&snapshot).unwrap());
    assert_eq!(ALIVE.get(), 1, "only the prototype is left");
}
