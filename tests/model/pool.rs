//! One pool against its reference, for random settings.

use fastrand::Rng;
use pool_core::{Columns, PoolKind, PoolSnapshot, Registry, Rows, SlotPool};

use crate::calls::{any_pool, call, check};
use crate::for_each_seed;
use crate::layouts::Layout;
use crate::ledger::Ledger;
use crate::specimens::{Buffered, Flat, Plain, Specimen};

fn trial<T: Specimen, S: Layout<T>>(rng: &mut Rng)
where
    SlotPool<T, S>: PoolKind<Object = T>,
{
    let before = Ledger::read();
    let (pool, mut reference) = any_pool::<T, S>("specimens", rng);
    let mut standalone = Some(pool);
    let mut pools = Registry::new();
    // Narrow counters would use up the identities of standalone pools within a few seeds.
    let pool = match standalone.take_if(|_| rng.bool() || cfg!(pool_narrow)) {
        Some(pool) => pools.register(pool).map(|id| &mut pools[id]).unwrap(),
        None => standalone.as_mut().unwrap(),
    };
    assert_eq!(pool.prewarm(usize::MAX), Ok(reference.prewarm(usize::MAX)));
    let (mut snapshot, mut saved, mut copies) = (PoolSnapshot::new(), None, Ledger::default());
    for _ in 0..300 {
        match (rng.u8(..60), &saved) {
            (0, _) => {
                copies += Ledger::of(|| pool.snapshot_into(&mut snapshot).unwrap());
                saved = Some(reference.snapshot());
            }
            (1, Some(saved)) => {
                pool.restore(&snapshot).unwrap();
                reference.restore(saved);
            }
            _ => call(pool, &mut reference, rng),
        }
        check(pool, &mut reference);
        assert_eq!(Ledger::read() - before - copies, reference.ledger());
    }
    let live = reference.issued.iter().filter(|handle| pool.contains(handle.downcast().unwrap()));
    assert_eq!(live.count(), reference.live.len(), "a dead handle came back");

    drop((standalone, pools, snapshot));
    reference.clear();
    assert_eq!(Ledger::read() - before, Ledger { objects: 0, parcels: 0, ..reference.ledger() });
    if let Some((inbox, read)) = &reference.inbox {
        assert_eq!(inbox.drain().collect::<Vec<_>>(), reference.events[*read..]);
    }
}

#[test]
fn a_pool_of_buffered_objects_follows_the_reference() {
    for_each_seed(150, trial::<Buffered, Rows<_>>);
}

#[test]
fn a_pool_of_plain_objects_follows_the_reference() {
    for_each_seed(150, trial::<Plain, Rows<_>>);
}

#[test]
fn a_column_pool_follows_the_reference() {
    for_each_seed(150, trial::<Flat, Columns<_>>);
}
