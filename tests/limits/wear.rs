//! Generation counters and pool identities, used until none is left.

use pool_core::{Order, Policy, Registry};

use crate::sparks;

/// How often a slot is taken before it is retired.
const USES: u64 = if cfg!(pool_narrow) { 7 } else { (1 << 23) - 1 };

#[test]
#[cfg_attr(not(pool_narrow), ignore = "takes 200 million objects")]
fn a_worn_slot_is_replaced_and_its_handles_stay_dead() {
    let cases = [
        (Policy::Grow, Order::Lifo),
        (Policy::Fixed, Order::Lifo),
        (Policy::Fixed, Order::Fifo),
        (Policy::Recycle, Order::Lifo),
    ];
    for (policy, order) in cases {
        let mut pools = Registry::new();
        let pool = sparks(1).policy(policy).order(order).lazy().build().unwrap();
        let pool = pools.register(pool).map(|id| &mut pools[id]).unwrap();
        let first = pool.take().unwrap();
        let mut last = first;
        for _ in 0..6 * USES {
            if policy != Policy::Recycle {
                pool.release(last).unwrap();
            }
            let next = pool.take_with(|spark| spark.heat += 1).unwrap();
            assert!(pool[next].heat == 1 && !pool.contains(last) && !pool.contains(first));
            last = next;
        }
        let stats = pool.stats();
        assert_eq!((stats.live, stats.idle, stats.created), (1, 0, 7), "{policy} {order}");
        assert!(pool.bytes() < 512, "{} bytes", pool.bytes());
    }
}

#[cfg(pool_narrow)]
mod to_the_end {
    use std::collections::HashSet;
    use std::process::Command;

    use fastrand::Rng;
    use pool_core::{ErrorKind, Handle, MAX_POOLS, Pool, Poolable, Registry, Result};

    use crate::{Spark, isolated, sparks};

    /// Wears a pool unevenly, and checks that it issues no handle in `seen`.
    fn wear(pool: &mut Pool<Spark>, seen: &mut HashSet<Handle<Spark>>, rng: &mut Rng) {
        for _ in 0..rng.u8(..12) {
            let handle = pool.take().unwrap();
            assert!(seen.insert(handle), "{handle:?} was issued twice");
            match rng.u8(..8) {
                0 => pool.clear(),
                1 => drop(pool.detach(handle).unwrap()),
                2 => pool.trim(),
                _ => pool.release(handle).unwrap(),
            }
        }
    }

    /// Runs `life` until it fails, which must be for want of an identity, and late.
    fn use_up(mut life: impl FnMut(&mut HashSet<Handle<Spark>>, &mut Rng) -> Result<()>) {
        let (mut seen, mut rng) = (HashSet::new(), Rng::with_seed(1));
        let mut lives = (0..100 * MAX_POOLS).map(|count| (count, life(&mut seen, &mut rng)));
        let (count, outcome) = lives.find(|(_, outcome)| outcome.is_err()).unwrap();
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Limit);
        assert!(count >= 2 * MAX_POOLS, "each identity serves at least two pools, not {count}");
    }

    #[test]
    fn clear_and_trim_remember_how_worn_the_slots_were() {
        let (mut pools, mut seen, mut rng) = (Registry::new(), HashSet::new(), Rng::with_seed(1));
        for _ in 0..500 {
            wear(pools.pool(), &mut seen, &mut rng);
        }
        assert_eq!(
            seen.iter().filter(|handle| pools.contains(**handle)).count(),
            pools[Spark::POOL].len()
        );
    }

    #[test]
    fn a_registry_runs_out_of_places_before_it_repeats_a_handle() {
        let mut pools = Registry::new();
        use_up(|seen, rng| {
            wear(pools.by_id(Spark::POOL)?, seen, rng);
            pools.unregister(Spark::POOL)
        });
    }

    #[test]
    fn standalone_pools_run_out_before_one_repeats_a_handle() {
        let test = "wear::to_the_end::standalone_pools_run_out_before_one_repeats_a_handle";
        isolated(test, Command::new, || {
            use_up(|seen, rng| sparks(1).build().map(|mut pool| wear(&mut pool, seen, rng)));
        });
    }

    #[test]
    fn a_worn_pool_can_be_registered() {
        let (mut pools, mut seen, mut rng) = (Registry::new(), HashSet::new(), Rng::with_seed(1));
        let mut pool = sparks(2).build().unwrap();
        (0..20).for_each(|_| wear(&mut pool, &mut seen, &mut rng));
        pool.release_all();
        pools.register(pool).unwrap();
        (0..20).for_each(|_| wear(pools.pool(), &mut seen, &mut rng));
    }
}
