//! How much memory a pool holds, checked against the allocator.

use std::time::Duration;

use allocation_counter::measure;
use pool_core::{ColumnPool, Columns, Policy, Pool, Poolable, Rows, SlotPool, Storage};

#[derive(Clone, Copy, Poolable)]
#[pool(columns)]
struct Mote {
    position: [f32; 3],
}

/// Leaves `heap_bytes` to its default.
struct Handmade(u64);

impl Poolable for Handmade {
    const NAME: &'static str = "Handmade";

    fn create() -> Self {
        Self(0)
    }

    fn reset(&mut self, prototype: &Self) {
        self.0 = prototype.0;
    }
}

fn take_timed<T: Poolable, S: Storage<T>>(pool: &mut SlotPool<T, S>, count: usize) {
    for _ in 0..count {
        let handle = pool.take().unwrap();
        pool.release_after(handle, Duration::from_secs(1)).unwrap();
    }
}

fn detach_first<T: Poolable, S: Storage<T>>(pool: &mut SlotPool<T, S>) {
    let first = pool.handles().next().unwrap();
    pool.detach(first).unwrap();
}

fn assert_bytes_follow_the_allocator<T: Poolable, S: Storage<T>>() {
    type Step<P> = (&'static str, fn(&mut P));
    let steps: [Step<SlotPool<T, S>>; 7] = [
        ("prepare", |pool| pool.prepare(1000).unwrap()),
        ("timers", |pool| take_timed(pool, 200)),
        ("detach", detach_first),
        ("a lower cap", |pool| pool.prepare(300).unwrap()),
        ("detach after that", detach_first),
        ("expiry", |pool| pool.tick(Duration::from_secs(1))),
        ("clear", SlotPool::clear),
    ];
    for policy in [Policy::Fixed, Policy::Recycle] {
        let mut pool = SlotPool::<T, S>::builder().policy(policy).lazy().build().unwrap();
        let mut held = 0;
        for (name, step) in steps {
            held += measure(|| step(&mut pool)).bytes_current;
            assert_eq!(pool.bytes() as i64, held, "{policy}, after {name}");
        }
        assert!(held <= 128, "a cleared {policy} pool holds {held} bytes");
    }
}

#[test]
fn bytes_are_what_the_allocator_gave_and_clear_gives_them_back() {
    assert_bytes_follow_the_allocator::<Mote, Rows<_>>();
    assert_bytes_follow_the_allocator::<Mote, Columns<_>>();
    assert_bytes_follow_the_allocator::<Handmade, Rows<_>>();
}

fn assert_prewarm_allocates_once<S: Storage<Mote>>() {
    let mut pool = SlotPool::<Mote, S>::builder().size(1000).lazy().build().unwrap();
    assert_eq!((pool.prewarm(0), pool.bytes()), (Ok(0), 0));
    pool.prewarm(1).unwrap();
    assert_eq!(measure(|| assert_eq!(pool.prewarm(usize::MAX), Ok(999))).count_total, 0);
}

#[test]
fn the_first_object_that_is_prewarmed_makes_room_for_all() {
    assert_prewarm_allocates_once::<Rows<_>>();
    assert_prewarm_allocates_once::<Columns<_>>();
}

#[test]
fn a_pool_enlarged_in_use_is_no_bigger_than_one_built_at_that_size() {
    let [enlarged, built] = [100, 1000].map(|size| {
        let mut pool = Pool::<Mote>::builder().size(size).policy(Policy::Recycle).build().unwrap();
        take_timed(&mut pool, 50);
        pool.prepare(1000).unwrap();
        take_timed(&mut pool, 50);
        pool.bytes()
    });
    assert_eq!(enlarged, built);
}

#[test]
fn a_trim_with_nothing_to_drop_changes_nothing() {
    let mut pool = ColumnPool::<Mote>::builder().size(1024).build().unwrap();
    let before = pool.bytes();
    assert_eq!(measure(|| pool.trim()).count_total, 0);
    assert_eq!((pool.bytes(), pool.stats().idle), (before, 1024));
    pool.take_many(1024, |_, _| {}).unwrap();
    assert_eq!(pool.iter().count(), 1024);
}
