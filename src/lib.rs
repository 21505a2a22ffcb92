//! Compiles the code in the manual as tests.

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}

#[cfg(doctest)]
#[doc = include_str!("../docs/guide.md")]
mod guide {}

#[cfg(doctest)]
#[doc = include_str!("../docs/saves.md")]
mod saves {}

#[cfg(doctest)]
#[doc = include_str!("../docs/threads.md")]
mod threads {}

#[cfg(doctest)]
#[doc = include_str!("../docs/attributes.md")]
mod attributes {}

#[cfg(doctest)]
#[doc = include_str!("../docs/guarantees.md")]
mod guarantees {}

#[cfg(doctest)]
#[doc = include_str!("../docs/levels.md")]
mod levels {}

#[cfg(doctest)]
#[doc = include_str!("../docs/columns.md")]
mod columns {}
