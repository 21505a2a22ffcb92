//! Plain data in a `Pool`, where there is no allocation to save.

use pool_benches::Suite;
use pool_core::Pool;

use crate::scenes::objects::{Bullet, Spark};
use crate::scenes::{Churn, Frame, Lookup, Scene, WorstTake, count};
use crate::stores::{DenseSlotMap, SlotMap};

pub fn rows(suite: &mut Suite) {
    suite.section("Plain data in rows");
    for live in [100, 1_000, 100_000, 1_000_000] {
        let row = suite.row(format!("frame, {}", count(live))).target(1.0);
        Frame::new(live).race::<Pool<Spark>, Spark>(row);
    }
    let row = suite.row("frame, 10k of 128 bytes").target(1.0);
    Frame::new(10_000).race::<Pool<Spark<25>>, Spark<25>>(row);
    let row = suite.row("frame, 10k of 1 KiB").target(1.0);
    Frame::new(10_000).race::<Pool<Spark<249>>, Spark<249>>(row);
    let row = suite.row("frame, 10k, half full").target(1.0);
    Frame::new(10_000).occupancy(50).race::<Pool<Spark>, Spark>(row);
    sparse(suite);
    for live in [1_000, 100_000] {
        let row = suite.row(format!("churn, {}", count(live))).target(1.0);
        Churn(live).race::<Pool<Spark>, Spark>(row);
    }
    for live in [1_000, 100_000] {
        let row = suite.row(format!("lookup, {}", count(live))).target(1.0);
        Lookup(live).race::<Pool<Spark>, Spark>(row);
    }
    WorstTake(1_000_000).race::<Pool<Spark>, Spark>(suite.row("worst take while growing to 1M"));
}

pub fn buffer_lookups(suite: &mut Suite) {
    for live in [1_000, 100_000] {
        Lookup(live).race::<Pool<Bullet>, Bullet>(suite.row(format!("lookup, {}", count(live))));
    }
}

/// Arenas that leave holes and one that closes them have a target each.
fn sparse(suite: &mut Suite) {
    let scene = Frame::new(1_000).occupancy(1);
    suite.row("frame, 1k, 1% full, against holes").target(2.0).per(scene.operations()).run(
        |race| {
            scene.enter_ours::<Pool<Spark>>(race);
            scene.enter_peer::<slab::Slab<Spark>>(race);
            scene.enter_peer::<SlotMap<Spark>>(race);
        },
    );
    suite.row("frame, 1k, 1% full, against dense").target(0.8).per(scene.operations()).run(
        |race| {
            scene.enter_ours::<Pool<Spark>>(race);
            scene.enter_peer::<DenseSlotMap<Spark>>(race);
        },
    );
}
