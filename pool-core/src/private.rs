//! What generated code calls. Not part of the public interface.

pub use crate::__in_columns as in_columns;
pub use crate::__overrides as overrides;
pub use crate::__submit as submit;
pub use crate::columns::{ColumnField, Fields, Lanes};
#[cfg(feature = "serde")]
pub use crate::level::{Mistake, data::Node, prototype::*};
pub use crate::object::Declared;
pub use crate::registry::catalog::{Probe, Registration, StaysLocal};
pub use crate::registry::declared_id;
pub use crate::registry::kind::Kind;
pub use crate::settings::{Conflict, Overrides};
#[cfg(feature = "std")]
pub use crate::shared::SharedCell;
#[cfg(feature = "inventory")]
pub use inventory;

/// The calls on one field.
pub mod field {
    pub use crate::reset::dispatch::*;
}
