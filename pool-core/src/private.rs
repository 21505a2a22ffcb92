//! What generated code calls. Not part of the public interface.

pub use crate::object::Declared;
pub use crate::settings::{Conflict, Overrides};
