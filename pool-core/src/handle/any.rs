//! A handle without its type.

use core::any::TypeId;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::{Handle, Key};

/// A [`Handle`] whose type is known only at run time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct AnyHandle {
    pub(crate) key: Key,
    pub(crate) object: TypeId,
}

impl AnyHandle {
    /// The typed handle, if the object is a `T`.
    #[inline]
    pub fn downcast<T: 'static>(self) -> Option<Handle<T>> {
        (self.object == TypeId::of::<T>()).then(|| Handle::new(self.key))
    }
}

impl<T: 'static> From<Handle<T>> for AnyHandle {
    #[inline]
    fn from(handle: Handle<T>) -> Self {
        Self { key: handle.key, object: TypeId::of::<T>() }
    }
}

impl PartialOrd for AnyHandle {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

// Type ids vary between builds, so they only break ties, which one registry never has.
impl Ord for AnyHandle {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.key, self.object).cmp(&(other.key, other.object))
    }
}

impl Hash for AnyHandle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Debug for AnyHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::describe(self.key, "AnyHandle", f)
    }
}
