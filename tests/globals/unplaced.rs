//! A registry looks after the pools of `shared` types that it was never asked for.

use pool_core::{Level, Poolable, Registry};

use crate::alone;

#[test]
fn ending_a_level_clears_all_but_the_persistent_and_prewarming_refills_them() {
    #[derive(Poolable)]
    #[pool(shared, size = 2)]
    struct Path;

    #[derive(Poolable)]
    #[pool(shared, size = 3)]
    struct Query;

    #[derive(Poolable)]
    #[pool(shared, size = 4, persistent)]
    struct Music;

    let (_turn, mut pools) = (alone(), Registry::new());
    let stats = || [Path::shared().stats(), Query::shared().stats(), Music::shared().stats()];
    let idle = || stats().map(|stats| stats.idle);
    assert_eq!(idle(), [2, 3, 4]);
    pools.end_level();
    assert_eq!(idle(), [0, 0, 4]);
    assert!(pools.prewarm(usize::MAX).unwrap().is_done());
    assert_eq!(idle(), [2, 3, 4]);
}

#[test]
fn each_is_suggested_its_own_peak() {
    #[derive(Poolable)]
    #[pool(shared, named(urgent))]
    struct Letter;

    let (_turn, pools) = (alone(), Registry::new());
    let _letters = [(); 2].map(|()| Letter::shared().take().unwrap());
    let _urgent = [(); 3].map(|()| Registry::new()[Letter::URGENT].take().unwrap());
    let level = pools.suggest_level();
    for expected in [("Letter", 2), ("urgent", 3)] {
        assert!(level.sizes().any(|pool| pool == expected), "{level:?}");
    }
}

#[test]
fn a_refused_level_neither_empties_a_new_pool_nor_refills_a_cleared_one() {
    #[derive(Poolable)]
    #[pool(shared, size = 3)]
    struct Chunk;

    let _turn = alone();
    let level = Level::parse("Chunk.size = 9\nnowhere.size = 1", "level.toml").unwrap();
    Registry::new().apply(&level).unwrap_err();
    assert_eq!(Chunk::shared().stats().idle, 3);
    Chunk::shared().clear();
    Registry::new().apply(&level).unwrap_err();
    assert_eq!(Chunk::shared().stats().idle, 0);
}

#[test]
fn a_lazy_level_leaves_an_unused_pool_to_the_budget() {
    #[derive(Poolable)]
    #[pool(shared, size = 40)]
    struct Tile;

    let _turn = alone();
    let mut pools = Registry::new();
    // The pools of other tests must not use up the budget.
    pools.prewarm(usize::MAX).unwrap();
    pools.apply_lazy(&Level::parse("Tile.size = 30", "level.toml").unwrap()).unwrap();
    assert_eq!(Tile::shared().stats().created, 0);
    pools.prewarm(10).unwrap();
    assert_eq!(Tile::shared().stats().created, 10);
    assert!(pools.prewarm(usize::MAX).unwrap().is_done());
    assert_eq!(Tile::shared().stats().created, 30);
}

#[test]
fn reading_an_unused_pool_by_id_builds_it() {
    #[derive(Poolable)]
    #[pool(shared, size = 4)]
    struct Glyph;

    let _turn = alone();
    assert_eq!(Registry::new()[Glyph::POOL].stats().idle, 4);
}
