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
