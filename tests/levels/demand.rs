//! Sizes that the game asks for while it runs.

use pool_core::{Poolable, Registry};

use crate::{Bullet, applied, level};

#[test]
fn a_prepared_size_holds_under_each_level_that_states_none() {
    let mut pools = Registry::new();
    pools.pool::<Bullet>().prepare(9).unwrap();
    for (text, size) in [("[Bullet]\nsize = 20", 20), ("[Bullet]\norder = 'fifo'", 9)] {
        pools.apply(&level(text)).unwrap();
        assert_eq!(pools.pool::<Bullet>().settings().size, size, "{text}");
    }
}

#[test]
fn a_refused_batch_suggests_the_size_that_a_served_one_does() {
    for count in 5..30 {
        let [refused, served] = ["fixed", "grow"].map(|policy| {
            let mut pools = applied(&format!("[Bullet]\npolicy = '{policy}'"));
            let outcome = pools.pool::<Bullet>().take_many(count, |_, _| {});
            assert_eq!(outcome.is_ok(), policy == "grow");
            pools.suggest_level().sizes().find(|(name, _)| *name == Bullet::NAME).unwrap().1
        });
        assert_eq!(refused, served, "a batch of {count}");
    }
}

#[test]
fn a_prepared_size_that_suits_only_the_levels_policy_goes_with_the_level() {
    let mut pools = applied("[player]\npolicy = 'grow'");
    pools.by_name("player").unwrap().prepare(0).unwrap();
    pools.apply(&level("[player]\norder = 'fifo'")).unwrap();
    assert_eq!(pools.by_name("player").unwrap().settings().cap(), Some(2));
}

#[test]
fn objects_that_are_live_when_stats_are_reset_count_towards_the_peak() {
    let mut pools = Registry::new();
    let [first, _, _] = [(); 3].map(|()| Bullet::take(&mut pools).unwrap());
    pools.release(first).unwrap();
    pools.reset_stats();
    assert_eq!(pools.pool::<Bullet>().stats().peak, 2);
}
