use pool_core::{ErrorKind, Order, Policy, Pool};

use crate::fixtures::{Bullet, fire, ids, kind, sized};

#[test]
fn grow_counts_its_misses_and_stops_at_max() {
    let mut pool = sized(2, Policy::Grow).max(3).build().unwrap();
    fire(&mut pool, [1, 2, 3]);
    assert_eq!(kind(pool.take()), Some(ErrorKind::Exhausted));
    let stats = pool.stats();
    assert_eq!((stats.created, stats.peak, stats.misses, stats.refusals), (3, 3, 2, 1));
}

#[test]
fn fixed_rebuilds_what_it_lost() {
    let mut pool = sized(2, Policy::Fixed).build().unwrap();
    let [first, _] = fire(&mut pool, [1, 2]);
    assert_eq!(kind(pool.take()), Some(ErrorKind::Exhausted));
    pool.detach(first).unwrap();
    fire(&mut pool, [3]);
    pool.clear();
    fire(&mut pool, [4, 5]);
    assert_eq!((ids(&pool), kind(pool.take())), (vec![4, 5], Some(ErrorKind::Exhausted)));
}

#[test]
fn recycle_evicts_by_age_and_not_by_slot() {
    let mut pool = sized(3, Policy::Recycle).build().unwrap();
    let [first, second, _] = fire(&mut pool, [1, 2, 3]);
    pool.release(first).unwrap();
    fire(&mut pool, [4, 5]);
    assert_eq!((ids(&pool), pool.contains(second)), (vec![4, 5, 3], false));
    assert_eq!((pool.stats().evictions, pool.stats().misses), (1, 0));
}

#[test]
fn max_idle_drops_the_surplus() {
    let mut pool = sized(0, Policy::Grow).max_idle(2).build().unwrap();
    fire(&mut pool, [1, 2, 3, 4, 5]);
    pool.release_all();
    assert_eq!(pool.stats().idle, 2);
}

#[test]
fn the_order_picks_the_next_object() {
    for (order, expected) in [(Order::Lifo, [200, 100]), (Order::Fifo, [100, 200])] {
        let mut pool = sized(2, Policy::Fixed).order(order).build().unwrap();
        for (handle, capacity) in fire(&mut pool, [1, 2]).into_iter().zip([100, 200]) {
            pool[handle].trail.reserve_exact(capacity);
            pool.release(handle).unwrap();
        }
        assert_eq!(fire(&mut pool, [3, 4]).map(|next| pool[next].trail.capacity()), expected);
    }
}

#[test]
fn take_many_takes_all_or_none() {
    let mut pool = sized(3, Policy::Fixed).build().unwrap();
    fire(&mut pool, [1]);
    assert_eq!(kind(pool.take_many(3, |_, _| {})), Some(ErrorKind::Exhausted));
    let mut handles = vec![];
    pool.take_many(2, |handle, _| handles.push(handle)).unwrap();
    assert_eq!(pool.handles().skip(1).collect::<Vec<_>>(), handles);
    assert_eq!(
        kind(Pool::<Bullet>::new().take_many(usize::MAX, |_, _| {})),
        Some(ErrorKind::Limit)
    );
}

#[test]
fn recycle_works_its_way_down_to_a_lowered_cap() {
    let mut pool = sized(4, Policy::Recycle).build().unwrap();
    fire(&mut pool, [1, 2, 3, 4]);
    pool.prepare(2).unwrap();
    let counts = [5, 6, 7].map(|id| (fire(&mut pool, [id]), pool.len()).1);
    assert_eq!(counts, [3, 2, 2]);
    assert_eq!((ids(&pool).iter().sum::<u32>(), pool.stats().idle), (6 + 7, 0));
}
