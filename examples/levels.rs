//! Plays two levels from files, prints the sizes that each needed, and replays them without a miss.

use pool_core::{Level, Poolable, Registry, Result};
use serde::{Deserialize, Serialize};
use std::time::Duration;

const FRAME: Duration = Duration::from_millis(20);
const FIELD: std::ops::RangeInclusive<f32> = 0.0..=100.0;

#[derive(Poolable, Serialize, Deserialize)]
struct Bullet {
    height: f32,
    #[pool(default = 2.0)]
    speed: f32,
}

#[derive(Poolable, Serialize, Deserialize)]
struct Enemy {
    #[pool(default = 1)]
    health: u32,
    /// The name of the pool that it fires from.
    weapon: Option<String>,
}

#[derive(Poolable)]
struct Spark {
    height: f32,
}

#[derive(Poolable)]
#[pool(size = 1, persistent)]
struct Music;

fn main() -> Result<()> {
    let mut pools = Registry::new();
    let theme = Music::take(&mut pools)?;
    for file in ["1-meadow.toml", "2-mothership.toml"] {
        let level = Level::load(format!("{}/examples/levels/{file}", env!("CARGO_MANIFEST_DIR")))?;
        println!("== {file}\n");
        play(&mut pools, &level)?;
        let suggested = pools.suggest_level().to_toml()?;
        println!("Suggested:\n\n{suggested}");

        let misses = play(&mut pools, &Level::parse(&suggested, "suggested.toml")?)?;
        println!("The replay had {misses} misses.\n");
        assert_eq!(misses, 0);
    }
    assert!(pools.get(theme).is_some(), "the music plays on between levels");
    Ok(())
}

/// Loads, plays and ends a level, and returns how many takes found no idle object.
fn play(pools: &mut Registry, level: &Level) -> Result<u64> {
    pools.reset_stats();
    pools.apply_lazy(level)?;
    print!("Loading:");
    while !pools.progress().is_done() {
        print!(" {:.0}%", pools.prewarm(100)?.fraction() * 100.0);
    }
    for frame in 0..300 {
        step(pools, frame)?;
    }
    let report = pools.report();
    println!("\n{report}\n");
    pools.end_level();
    Ok(report.pools.iter().map(|pool| pool.stats.misses).sum())
}

fn step(pools: &mut Registry, frame: u32) -> Result<()> {
    if frame.is_multiple_of(3) {
        // A `fixed` pool may refuse, and then the gun jams.
        let _ = Bullet::take(pools);
    }
    if frame.is_multiple_of(10) {
        Enemy::take(pools)?;
        let weapons: Vec<_> = pools.iter::<Enemy>().filter_map(|(_, e)| e.weapon.clone()).collect();
        for weapon in weapons {
            let id = pools.id::<Bullet>(&weapon)?;
            pools[id].take_with(|shot| shot.height = *FIELD.end())?;
        }
    }
    let mut hits = 0;
    pools.retain::<Bullet>(|_, bullet| {
        bullet.height += bullet.speed;
        hits += u32::from(bullet.height > *FIELD.end());
        FIELD.contains(&bullet.height)
    });
    for _ in 0..hits {
        let spark = Spark::take_with(pools, |spark| spark.height = *FIELD.end())?;
        pools.release_after(spark, 40 * FRAME)?;
    }
    pools.retain::<Enemy>(|_, enemy| {
        let damage = hits.min(enemy.health);
        (enemy.health, hits) = (enemy.health - damage, hits - damage);
        enemy.health > 0
    });
    pools.tick(FRAME);
    Ok(())
}
