//! Users' names in messages and tables.

use core::fmt::{self, Write};

/// Shows a name with its control characters escaped, so that it cannot break a line or steer a
/// terminal.
pub(crate) struct Printable<'a>(pub(crate) &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '"' | '\'' | '\\' => f.write_char(c),
            _ => c.escape_debug().fmt(f),
        })
    }
}

/// Whether two names differ at most in letter case.
pub(crate) fn same_letters(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// One spelling for all the names that have the [`same_letters`].
pub(crate) fn lower_case(name: &str) -> alloc::string::String {
    name.chars().flat_map(char::to_lowercase).collect()
}

/// The choice that `typed` is likeliest a slip for, if any is close. Ties go to the first by name.
#[cfg(feature = "std")]
pub(crate) fn nearest<'a>(typed: &str, choices: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    // Comparing costs the product of the lengths, and nobody mistypes a name this long.
    const LONGEST: usize = 256;
    let typed = (typed.len() <= LONGEST).then(|| typed.to_lowercase())?;
    let scored = choices
        .filter(|choice| choice.len() <= LONGEST)
        .map(|choice| (strsim::jaro_winkler(&typed, &choice.to_lowercase()), choice));
    let best = scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(a.1)));
    best.filter(|(score, _)| *score > 0.75).map(|(_, choice)| choice)
}

/// Suggestions need `std`.
#[cfg(not(feature = "std"))]
pub(crate) fn nearest<'a>(_: &str, _: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    None
}

/// The `Debug` form of every kind of pool.
pub(crate) fn debug_pool(
    mut pool: fmt::DebugStruct<'_, '_>,
    name: &str,
    settings: crate::Settings,
    stats: crate::Stats,
) -> fmt::Result {
    pool.field("name", &name).field("settings", &settings).field("stats", &stats).finish()
}
