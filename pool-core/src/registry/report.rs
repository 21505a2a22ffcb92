//! Every pool's settings and counters, as data and as a table.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use unicode_width::UnicodeWidthStr;

use super::{AnyPool, RegistryOf, Threading};
use crate::text::Printable;
use crate::{Settings, Stats};

/// The state of a registry's pools. It prints as a table.
///
/// ```
/// # use pool_core::{Poolable, Registry};
/// # #[derive(Poolable)] struct Bullet { speed: f32 }
/// let mut pools = Registry::new();
/// Bullet::take(&mut pools)?;
/// let report = pools.report();
/// let row = report.pools.iter().find(|row| row.name == "Bullet").unwrap();
/// assert_eq!(row.stats.peak, 1);
/// println!("{report}");
/// # Ok::<(), pool_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Report {
    /// One row for each pool.
    pub pools: Vec<PoolReport>,
}

/// One row of a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PoolReport {
    /// The pool's name.
    pub name: String,
    /// The settings in force.
    pub settings: Settings,
    /// The pool's counters.
    pub stats: Stats,
    /// Roughly how many heap bytes the pool holds, with its objects' buffers.
    pub bytes: usize,
}

impl PoolReport {
    pub(crate) fn new(name: &str, pool: &dyn AnyPool) -> Self {
        Self {
            name: name.into(),
            settings: pool.settings(),
            stats: pool.stats(),
            bytes: pool.bytes(),
        }
    }

    fn cells(&self) -> [String; HEADINGS.len()] {
        let Self { name, settings, stats, bytes } = self;
        [
            Printable(name).to_string(),
            settings
                .max
                .map_or_else(|| settings.policy.to_string(), |max| format!("grow to {max}")),
            settings.size.to_string(),
            stats.live.to_string(),
            stats.idle.to_string(),
            stats.peak.to_string(),
            stats.misses.to_string(),
            stats.evictions.to_string(),
            bytes.to_string(),
        ]
    }
}

impl<M: Threading> RegistryOf<M> {
    /// The settings, counters and memory of every pool. It visits every object to count its bytes.
    ///
    /// The pools of `shared` types that the program has used come last, sorted by name.
    pub fn report(&self) -> Report {
        let rows = self.entries.iter().zip(&self.pools);
        let pools = rows
            .filter_map(|(entry, pool)| Some(PoolReport::new(&entry.as_ref()?.name, pool.any()?)));
        let globals =
            self.globals().into_iter().map(|(_, pool)| PoolReport::new(pool.name(), pool));
        Report { pools: pools.chain(globals).collect() }
    }
}

const HEADINGS: [&str; 9] =
    ["pool", "policy", "size", "live", "idle", "peak", "misses", "evictions", "bytes"];
/// The columns after these hold numbers.
const TEXT_COLUMNS: usize = 2;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = vec![HEADINGS.map(String::from)];
        rows.extend(self.pools.iter().map(PoolReport::cells));
        let widths: [_; HEADINGS.len()] = core::array::from_fn(|column| {
            rows.iter().fold(0, |widest, row| row[column].width().max(widest))
        });
        for (line, row) in rows.iter().enumerate() {
            f.write_str(if line == 0 { "" } else { "\n" })?;
            for (column, cell) in row.iter().enumerate() {
                let gap = if column == 0 { "" } else { "  " };
                let padding = " ".repeat(widths[column] - cell.width());
                if column < TEXT_COLUMNS {
                    write!(f, "{gap}{cell}{padding}")?;
                } else {
                    write!(f, "{gap}{padding}{cell}")?;
                }
            }
        }
        Ok(())
    }
}
