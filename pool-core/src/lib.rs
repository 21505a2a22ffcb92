//! Object pools for games.

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[cfg(feature = "bevy")]
pub mod bevy;
mod builder;
mod columns;
mod error;
mod events;
mod handle;
mod level;
mod object;
mod pool;
mod registry;
mod reset;
mod rows;
mod save;
mod settings;
#[cfg(feature = "std")]
mod shared;
mod slots;
mod stats;
mod text;
mod warnings;

pub use builder::Builder;
pub use columns::{ColumnMut, ColumnPool, Columnar, Columns};
pub use error::{Error, ErrorKind, Result};
pub use events::{AnyEvent, Event, EventKind, Inbox, Reason};
pub use handle::{AnyHandle, Handle};
pub use level::{Level, LevelPool};
pub use object::Poolable;
pub use pool::{SlotPool, Storage};
pub use pool_derive::Poolable;
pub use registry::{
    AnyPool, Holds, Local, LocalRegistry, PoolId, PoolKind, PoolReport, Progress, Registry,
    RegistryOf, Report, Split, Threaded, Threading,
};
pub use reset::{Reset, Shrink};
pub use rows::iter::{Iter, IterMut};
pub use rows::{Others, Pool, Rows};
#[cfg(feature = "serde")]
pub use save::format::{PoolTypes, Saved, SavedPool};
pub use save::{PoolSnapshot, Snapshot};
pub use settings::{MAX_OBJECTS, Order, Policy, Settings};
#[cfg(feature = "std")]
pub use shared::{Pooled, Shareable, SharedPool};
pub use slots::identity::MAX_POOLS;
#[cfg(feature = "leaks")]
pub use slots::origins::Origin;
pub use stats::Stats;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
