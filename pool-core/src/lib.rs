//! Object pools for games. Annotate a struct, and get its reset, take and release code and a place
//! in a registry of named pools.
//!
//! ```
//! use pool_core::{Poolable, Registry};
//!
//! #[derive(Poolable)]
//! #[pool(size = 256, policy = grow)]
//! struct Bullet {
//!     pos: [f32; 2],
//!     trail: Vec<[f32; 2]>,
//! }
//!
//! let mut pools = Registry::new();
//! let shot = Bullet::take(&mut pools)?;
//! pools[shot].trail.push([0.0, 1.0]);
//! pools.release(shot)?;
//!
//! let next = Bullet::take(&mut pools)?;
//! assert!(pools.get(shot).is_none());
//! assert!(pools[next].trail.is_empty() && pools[next].trail.capacity() > 0);
//! # Ok::<(), pool_core::Error>(())
//! ```
//!
//! | Start at | For |
//! |---|---|
//! | [`Poolable`](macro@Poolable) | the derive and its options |
//! | [`Registry`] | every pool of a game, by type, [id](PoolId), name or [`Handle`] |
//! | [`Pool`] | objects reached by handle; most types belong here |
//! | [`ColumnPool`] | plain data, updated with vector instructions |
//! | `SharedPool` | objects owned by guards, across threads |
//! | [`Level`] | sizes and prototypes from data |
//! | [`Snapshot`] | rollback |
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | `SharedPool`, std's collections, suggestions for mistyped names, and the choice of vector instructions at run time. Without it the crate needs only `alloc` and pointer-sized atomics |
//! | `inventory` (default) | lookup by name, and levels, for types whose pools have not been used yet |
//! | `serde` | saves, prototype overrides, and serialising reports and levels |
//! | `toml` | level files |
//! | `rayon` | parallel updates of a `Pool` |
//! | `bevy` | a plugin, system parameters and components |
//! | `log` | one warning when a pool outgrows its size or refuses a take |
//! | `leaks` | live objects by the line that took them |
//! | `hashbrown`, `indexmap`, `smallvec` | resets that keep those crates' buffers |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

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
