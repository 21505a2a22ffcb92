//! Given the same calls, a `ColumnPool` does what a `Pool` does.

use std::time::Duration;

use fastrand::Rng;
use pool_core::{
    ColumnPool, Event, Handle, Inbox, Order, Policy, Pool, Poolable, Reason, Result, SlotPool,
    Storage,
};

/// Hooks and a kept field make every step of an object's life leave a mark.
#[derive(Clone, Copy, Debug, PartialEq, Poolable)]
#[pool(columns, on_take = Self::count_take, on_release = Self::count_release)]
struct Marked {
    value: u32,
    #[pool(follow)]
    tint: [u8; 3],
    #[pool(keep)]
    uses: (u16, u16),
}

impl Marked {
    fn count_take(&mut self) {
        self.uses.0 += 1;
    }

    fn count_release(&mut self) {
        self.uses.1 += 1;
    }
}

type Heard = Option<(Marked, Option<Reason>)>;

/// A pool, and what it has handed out.
struct Side<S: Storage<Marked>> {
    pool: SlotPool<Marked, S>,
    handles: Vec<Handle<Marked>>,
    inbox: Option<Inbox<Heard>>,
}

impl<S: Storage<Marked>> Side<S> {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let policy = [Policy::Grow, Policy::Fixed, Policy::Recycle][random.usize(..3)];
        let order = [Order::Lifo, Order::Fifo][random.usize(..2)];
        let builder = SlotPool::builder().size(random.usize(1..200)).policy(policy).order(order);
        let max_idle = (policy == Policy::Grow && random.bool()).then_some(250);
        let mut pool = builder.max_idle(max_idle).build().unwrap();
        let inbox = random.bool().then(|| {
            pool.subscribe(|event| match event {
                Event::Taken { object, .. } => Some(Some((*object, None))),
                Event::Released { object, reason, .. } => Some(Some((*object, Some(reason)))),
                Event::Refused => Some(None),
            })
        });
        Self { pool, handles: Vec::new(), inbox }
    }

    /// Makes one of the calls that both kinds share, and returns whether it worked.
    fn call(&mut self, random: &mut Rng) -> bool {
        let Self { pool, handles, .. } = self;
        let value = random.u32(..);
        let recent = handles.len().saturating_sub(1 + random.usize(..200));
        let time = Duration::from_millis(random.u64(..50));
        let outcome: Result<()> = match (random.u8(..40), handles.get(recent).copied()) {
            (0..8, Some(handle)) => pool.release(handle),
            (8..12, Some(handle)) => pool.release_after(handle, time),
            (12, Some(handle)) => pool.detach(handle).map(drop),
            (13..16, _) => pool.take_many(random.usize(..90), |handle, object| {
                object.value = value.wrapping_add(handles.len() as u32);
                handles.push(handle);
            }),
            (16, _) => {
                pool.insert(Marked { value, ..Marked::create() }).map(|new| handles.push(new))
            }
            (17, _) => pool.prepare(random.usize(1..200)),
            (18..26, _) => {
                pool.take_with(|object| object.value = value).map(|new| handles.push(new))
            }
            (choice, _) => {
                match (choice, value % 8) {
                    (26, 0) => pool.clear(),
                    (26, 1) => pool.release_all(),
                    (27, _) => pool.trim(),
                    (28, _) => pool.edit_prototype(|prototype| prototype.tint = [value as u8; 3]),
                    _ => pool.tick(time),
                }
                Ok(())
            }
        };
        outcome.is_ok()
    }

    fn heard(&self) -> Vec<Heard> {
        self.inbox.iter().flat_map(Inbox::drain).collect()
    }
}

#[test]
fn random_calls_leave_both_kinds_alike() {
    for seed in 0..30 {
        let (mut rows, mut columns) = (Side::new(seed), Side::new(seed));
        let mut random = Rng::with_seed(seed);
        for _ in 0..200 {
            assert_eq!(rows.call(&mut random.clone()), columns.call(&mut random), "seed {seed}");
            let (left, right): (&mut Pool<_>, &mut ColumnPool<_>) =
                (&mut rows.pool, &mut columns.pool);
            if random.u8(..8) == 0 {
                let step = |_, object: &mut Marked| {
                    object.value = object.value.wrapping_mul(31).wrapping_add(7);
                    !object.value.is_multiple_of(11)
                };
                left.retain(step);
                right.retain(step);
            }
            assert_eq!(left.stats(), right.stats(), "seed {seed}");
            assert_eq!(left.peek().copied(), right.peek(), "seed {seed}");
            assert!(left.values().copied().eq(right.values()), "seed {seed}");
            assert!(right.handles().eq(right.iter().map(|(handle, _)| handle)), "seed {seed}");
            for (one, other) in rows.handles.iter().zip(&columns.handles).rev().take(50) {
                assert_eq!(left.get(*one).copied(), right.get(*other), "seed {seed}");
            }
            assert_eq!(rows.heard(), columns.heard(), "seed {seed}");
        }
    }
}

#[test]
fn dead_and_foreign_handles_find_nothing() {
    let (mut pool, mut other) = (ColumnPool::<Marked>::new(), ColumnPool::<Marked>::new());
    let (dead, foreign) = (pool.take().unwrap(), other.take().unwrap());
    pool.release(dead).unwrap();
    let live = pool.take().unwrap();
    for handle in [dead, foreign] {
        assert!(pool.get(handle).is_none() && pool.get_mut(handle).is_none());
        assert!(pool.release(handle).is_err());
    }
    pool.get_mut(live).unwrap().value = 7;
    assert_eq!(pool.get(live).unwrap().value, 7);
}
