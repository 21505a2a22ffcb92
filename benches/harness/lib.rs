//! Times contenders side by side, and prints ratios with their spread.
//!
//! ```no_run
//! let mut suite = pool_benches::Suite::from_args();
//! suite.section("Sums");
//! suite.row("sum, 1k").target(2.0).per(1000).run(|race| {
//!     race.ours("formula", |timer| timer.time(|| 1000 * 999 / 2));
//!     race.peer("loop", |timer| timer.time(|| (0..1000).sum()));
//! });
//! suite.finish();
//! ```

mod chart;
mod outcome;
mod publish;
mod race;
mod suite;

pub use race::{Race, Timer};
pub use suite::{Row, Suite};

// Only the benchmarks use these peers. A dev-dependency cannot be optional, so they are ordinary
// ones, which Cargo would report as unused.
#[cfg(feature = "mimalloc")]
use mimalloc as _;
#[cfg(feature = "ecs")]
use {bevy_ecs as _, hecs as _};
#[cfg(feature = "shared")]
use {
    lifeguard as _, lockfree_object_pool as _, object_pool as _, opool as _, poolshark as _,
    regex_automata as _, rtrb as _, sharded_slab as _,
};
