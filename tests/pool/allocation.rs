use std::time::Duration;

use allocation_counter::measure;
use pool_core::{Order, Policy, Pool};

use crate::fixtures::{Bullet, Spark, fire, sized};

fn frame(pool: &mut Pool<Bullet>) {
    let [first, second, third] = fire(pool, [1, 2, 3]);
    pool.release_after(third, Duration::ZERO).unwrap();
    pool.update(|_, bullet, others| bullet.trail.extend([others.len() as u32; 20]));
    pool.release(first).unwrap();
    pool.release(first).unwrap_err();
    pool.retain(|handle, _| handle != second);
    pool.tick(Duration::ZERO);
}

#[test]
fn a_warm_pool_allocates_nothing() {
    for policy in [Policy::Grow, Policy::Fixed, Policy::Recycle] {
        for order in [Order::Lifo, Order::Fifo] {
            let mut pool = sized(4, policy).order(order).build().unwrap();
            (0..4).for_each(|_| frame(&mut pool));
            let counted = measure(|| (0..100).for_each(|_| frame(&mut pool)));
            assert_eq!(counted.count_total, 0, "{policy}, {order}");
        }
    }
}

#[test]
fn first_takes_evictions_and_refusals_allocate_nothing() {
    for (policy, taken) in [(Policy::Fixed, 100), (Policy::Recycle, 300)] {
        let mut pool = sized(100, policy).build().unwrap();
        let counted =
            measure(|| assert_eq!((0..300).filter(|_| pool.take().is_ok()).count(), taken));
        assert_eq!(counted.count_total, 0, "{policy}");
    }
}

#[test]
#[cfg_attr(feature = "leaks", ignore = "`leaks` records each take")]
fn bookkeeping_is_under_16_bytes_an_object() {
    const COUNT: usize = 100_000;
    let counted = measure(|| drop(Pool::<Spark>::builder().size(COUNT).build().unwrap()));
    assert!(counted.bytes_max as usize <= COUNT * (size_of::<Spark>() + 16), "{counted:?}");
}
