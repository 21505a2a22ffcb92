//! What bookkeeping asks of a pool's objects, without knowing their type.

use alloc::collections::TryReserveError;
use core::any::Any;

use crate::AnyHandle;
use crate::handle::key::Key;

/// The objects of one pool, by slot. Calls on a vacant slot do nothing.
pub trait Objects {
    /// The key stored in a slot, unless it is vacant.
    fn key(&self, index: usize) -> Option<Key>;
    /// Stores `key` in a slot.
    fn set_key(&mut self, index: usize, key: Key);
    /// Makes room for this many slots in all.
    fn reserve(&mut self, slots: usize) -> Result<(), TryReserveError>;
    /// Frees the memory past this many slots. The rest are vacant.
    fn truncate(&mut self, slots: usize);
    /// Builds a clean object in a vacant slot.
    fn build(&mut self, index: usize);
    /// Vacates a slot, and then drops its object.
    fn discard(&mut self, index: usize);
    /// Runs one step of an object's life.
    fn run(&mut self, index: usize, step: Step);
    /// Answers a question about an object.
    fn read(&self, index: usize, query: Query<'_>);
    /// The bytes of the slots themselves.
    fn storage_bytes(&self) -> usize;
    /// Whether objects come from a constructor other than their type's.
    #[cfg(feature = "serde")]
    fn has_own_constructor(&self) -> bool;
}

/// User code that bookkeeping runs on an object.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// Ready an idle object for its next owner.
    Wake {
        /// Whether `on_take` runs.
        hooks: bool,
    },
    /// Run `on_release`.
    Release,
    /// Make an object clean.
    Reset,
    /// Copy the `follow` fields from the prototype.
    Follow,
}

/// What bookkeeping asks about an object.
#[expect(missing_debug_implementations, reason = "only passes through hidden calls")]
pub enum Query<'a> {
    /// List the handles that it owns.
    Owned(&'a mut dyn FnMut(AnyHandle)),
    /// Show it to listeners.
    Show(&'a mut dyn FnMut(&dyn Any)),
    /// Store the bytes in its buffers.
    HeapBytes(&'a mut usize),
}
