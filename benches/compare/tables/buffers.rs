//! Objects that own a buffer, where a pool saves the allocator's work.

use pool_benches::Suite;
use pool_core::Pool;

use crate::scenes::objects::Bullet;
use crate::scenes::{Churn, Frame, Scene, count};

/// The least ratios that will do.
pub struct Targets {
    pub frame_1k: f64,
    pub frame_100k: f64,
    pub churn: Option<f64>,
}

pub fn rows(suite: &mut Suite, targets: Targets) {
    let frames =
        [(100, None), (1_000, Some(targets.frame_1k)), (100_000, Some(targets.frame_100k))];
    for (live, target) in frames {
        let row = suite.row(format!("frame, {}", count(live))).target(target);
        Frame::new(live).race::<Pool<Bullet>, Bullet>(row);
    }
    let row = suite.row("frame, 1k, half full");
    Frame::new(1_000).occupancy(50).race::<Pool<Bullet>, Bullet>(row);
    let row = suite.row("frame, 1k, lives of 8 frames");
    Frame::new(1_000).life(8).race::<Pool<Bullet>, Bullet>(row);
    let row = suite.row("frame, 1k, lives of 120 frames");
    Frame::new(1_000).life(120).race::<Pool<Bullet>, Bullet>(row);
    let row = suite.row("frame, 1k, buffers reserved in full");
    Frame::new(1_000).race::<Pool<Bullet<46>>, Bullet<46>>(row);
    for live in [1_000, 100_000] {
        let row = suite.row(format!("churn, {}", count(live))).target(targets.churn);
        Churn(live).race::<Pool<Bullet>, Bullet>(row);
    }
}
