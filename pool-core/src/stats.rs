//! A pool's counters.

/// A pool's counters, from `stats()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Stats {
    /// Objects taken and not yet released.
    pub live: usize,
    /// Objects ready to be taken.
    pub idle: usize,
    /// The most objects that were live at once.
    pub peak: usize,
    /// Objects built so far, without the prototype.
    pub created: u64,
    /// Takes that found no idle object, and so built one, waited or were refused.
    pub misses: u64,
    /// Takes that failed. Each is a miss too.
    pub refusals: u64,
    /// Live objects that `recycle` released to serve a take. These are not misses.
    pub evictions: u64,
}
