//! Object pools for games.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod builder;
mod error;
mod handle;
mod object;
mod settings;
mod stats;
mod text;

pub use builder::Builder;
pub use error::{Error, ErrorKind, Result};
pub use handle::{AnyHandle, Handle};
pub use object::Poolable;
pub use pool_derive::Poolable;
pub use settings::{MAX_OBJECTS, Order, Policy, Settings};
pub use stats::Stats;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
