//! Loading screens.

use std::time::Duration;

use pool_core::{Poolable, Registry};

use crate::{Bullet, applied, level};

const LEVEL: &str = "Bullet.size = 10\nSound.size = 5\nufo = { base = 'Bullet', size = 5 }";

fn loading() -> Registry {
    let mut pools = Registry::new();
    pools.apply_lazy(&level(LEVEL)).unwrap();
    pools
}

#[test]
fn each_frame_builds_its_budget_and_the_end_is_as_with_apply() {
    let mut pools = loading();
    assert_eq!((pools.progress().built, pools.progress().total), (0, 20));
    for (budget, built) in [(0, 0), (7, 7), (7, 14), (7, 20), (7, 20)] {
        let progress = pools.prewarm(budget).unwrap();
        assert_eq!((progress.built, progress.is_done()), (built, built == 20));
        assert_eq!(progress.fraction(), built as f32 / 20.0);
    }
    assert_eq!(pools.report(), applied(LEVEL).report());
    assert_eq!(Registry::new().progress().fraction(), 1.0);
}

#[test]
fn a_time_budget_always_builds_one_object() {
    let mut pools = loading();
    assert_eq!(pools.prewarm_for(Duration::ZERO).unwrap().built, 1);
    let mut clock = 0..11;
    assert_eq!(pools.prewarm_while(|| clock.next().is_some()).unwrap().built, 13);
    assert!(pools.prewarm_for(Duration::MAX).unwrap().is_done());
}

#[test]
fn a_take_while_loading_works_and_counts_towards_the_size() {
    let mut pools = loading();
    Bullet::take(&mut pools).unwrap();
    assert_eq!(pools.prewarm(usize::MAX).unwrap().built, 20);
    assert_eq!(pools[Bullet::POOL].stats().created, 10);
}

#[test]
fn a_loaded_level_spawns_and_restarts_without_allocating() {
    let mut pools = applied(LEVEL);
    pools.by_name("ufo").unwrap();
    let counted = allocation_counter::measure(|| {
        for _ in 0..3 {
            (0..10).for_each(|_| _ = Bullet::take(&mut pools).unwrap());
            (0..5).for_each(|_| _ = pools.by_name("ufo").unwrap().take().unwrap());
            pools.release_all();
        }
    });
    assert_eq!(counted.count_total, 0);
}
