//! Plain data in a `ColumnPool`. The peers hold the same fields.

use pool_benches::Suite;

use crate::scenes::objects::{Mote, Spark};
use crate::scenes::{Churn, Frame, Lookup, Scene, WorstTake, count};
use crate::stores::{Columns, OnBaseline};

pub fn rows(suite: &mut Suite) {
    suite.section("Plain data in columns");
    for live in [100, 1_000, 100_000, 1_000_000] {
        let row = suite.row(format!("frame, {}", count(live))).target(2.0);
        Frame::new(live).race::<Columns<Mote>, Spark>(row);
    }
    for live in [1_000, 100_000] {
        let row = suite.row(format!("frame, {}, baseline instructions", count(live))).target(1.0);
        Frame::new(live).race::<OnBaseline<Mote>, Spark>(row);
    }
    Frame::new(10_000).race::<Columns<Mote<25>>, Spark<25>>(suite.row("frame, 10k of 128 bytes"));
    Frame::new(10_000).race::<Columns<Mote<249>>, Spark<249>>(suite.row("frame, 10k of 1 KiB"));
    for percent in [90, 50, 1] {
        let row = suite.row(format!("frame, 10k, {percent}% full"));
        Frame::new(10_000).occupancy(percent).race::<Columns<Mote>, Spark>(row);
    }
    for live in [1_000, 100_000] {
        Churn(live).race::<Columns<Mote>, Spark>(suite.row(format!("churn, {}", count(live))));
    }
    for live in [1_000, 100_000] {
        Lookup(live).race::<Columns<Mote>, Spark>(suite.row(format!("lookup, {}", count(live))));
    }
    WorstTake(1_000_000).race::<Columns<Mote>, Spark>(suite.row("worst take while growing to 1M"));
}
