//! What the conveniences cost, each against doing without it.

use std::hint::black_box;

use pool_benches::{Suite, Timer};
use pool_core::{ColumnPool, Pool, Poolable};

use crate::scenes::objects::{Bullet, Mote, Object, Point, Spark};
use crate::scenes::{Churn, Scene};
use crate::stores::InRegistry;

const OBJECTS: usize = 500;
const PASSES: usize = 200;

pub fn rows(suite: &mut Suite) {
    suite.section("Costs");
    suite.row("derived reset").target(1.0 / 1.05).per(OBJECTS * PASSES).run(|race| {
        race.ours("derived", resets(Enemy::reset));
        race.peer("by hand", resets(Enemy::reset_by_hand));
    });
    registry::<Bullet, 1>(suite, "registry churn, buffers, 1 pool");
    registry::<Bullet, 500>(suite, "registry churn, buffers, 500 pools");
    registry::<Spark, 1>(suite, "registry churn, plain, 1 pool");
    registry::<Spark, 500>(suite, "registry churn, plain, 500 pools");

    let size = 100_000;
    let overhead = |bytes: usize| bytes as f64 / size as f64 - size_of::<Spark>() as f64;
    suite.bytes("bookkeeping for an object, Pool", 16.0, || {
        overhead(Pool::<Spark>::builder().size(size).build().unwrap().bytes())
    });
    suite.bytes("bookkeeping for an object, ColumnPool", 16.0, || {
        overhead(ColumnPool::<Mote>::builder().size(size).build().unwrap().bytes())
    });
}

fn registry<O: Object, const POOLS: usize>(suite: &mut Suite, name: &str) {
    let scene = Churn(1_000);
    suite.row(name).target(1.0 / 1.5).per(scene.operations()).run(|race| {
        scene.enter_ours::<InRegistry<O, POOLS>>(race);
        scene.enter_peer::<Pool<O>>(race);
    });
}

#[derive(Poolable)]
struct Enemy {
    position: Point,
    #[pool(default = 100)]
    health: u32,
    target: Option<u32>,
    path: Vec<Point>,
    label: String,
}

impl Enemy {
    /// It copies a prototype, as the derived one has to.
    #[inline]
    fn reset_by_hand(&mut self, prototype: &Self) {
        self.position = prototype.position;
        self.health = prototype.health;
        self.target = prototype.target;
        self.path.clear();
        self.path.extend_from_slice(&prototype.path);
        self.label.clear();
        self.label.push_str(&prototype.label);
    }
}

fn resets(reset: impl Fn(&mut Enemy, &Enemy)) -> impl FnMut(&mut Timer) -> u64 {
    let prototype = Enemy::create();
    let mut enemies: Vec<_> = (0..OBJECTS).map(|_| Enemy::create()).collect();
    move |timer| {
        for _ in 0..PASSES {
            for enemy in &mut enemies {
                enemy.health = 1;
                enemy.path.push([1.0; 3]);
                enemy.label.push('x');
            }
            timer.time(|| {
                let prototype = black_box(&prototype);
                enemies.iter_mut().for_each(|enemy| reset(enemy, prototype));
            });
        }
        let left = |enemy: &Enemy| (enemy.path.len() + enemy.label.len()) as u64;
        enemies.iter().map(|enemy| u64::from(enemy.health) + left(enemy)).sum()
    }
}
