//! Compiles the manual's page on engines as tests.

#[cfg(doctest)]
#[doc = include_str!("../../../docs/engines.md")]
mod engines {}
