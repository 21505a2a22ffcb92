//! The rules that settings must meet, the same for attributes, builders and levels.

use alloc::sync::Arc;

use super::{MAX_OBJECTS, Policy, Settings};
use crate::{Error, ErrorKind, Result};

/// Why no pool can have these settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The setting to change.
    pub setting: &'static str,
    /// The cause and the fix.
    pub message: &'static str,
    kind: ErrorKind,
}

impl Conflict {
    /// The first rule that `settings` break, in a shared pool or in any other.
    pub const fn find(settings: &Settings, shared: bool) -> Option<Self> {
        use ErrorKind::{InvalidSettings, Limit};
        let (kind, setting, message) = match (settings.policy, settings.size, settings.max) {
            (_, size, _) if size > MAX_OBJECTS => {
                (Limit, "size", "`size` is past the limit of 16777215 objects in a pool")
            }
            (_, _, Some(max)) if max > MAX_OBJECTS => {
                (Limit, "max", "`max` is past the limit of 16777215 objects in a pool")
            }
            (Policy::Wait, ..) if !shared => (
                InvalidSettings,
                "policy",
                "`wait` would deadlock on one thread; use a shared pool, or `fixed`",
            ),
            (Policy::Recycle, ..) if shared => (
                InvalidSettings,
                "policy",
                "a shared pool cannot `recycle`, as a guard cannot be revoked; use `fixed` or `wait`",
            ),
            (Policy::Grow, _, Some(0)) => {
                (InvalidSettings, "max", "a `max` of 0 would refuse every take; raise or remove it")
            }
            (Policy::Grow, size, Some(max)) if max < size => {
                (InvalidSettings, "max", "`max` is below `size`; raise `max` or lower `size`")
            }
            (Policy::Grow, ..) | (_, 1.., None) => return None,
            (_, _, Some(_)) => (
                InvalidSettings,
                "max",
                "`max` caps only `grow`; this policy is capped by `size`, so remove `max`",
            ),
            (_, 0, None) => {
                (InvalidSettings, "size", "this policy never grows, so `size` must be at least 1")
            }
        };
        Some(Self { setting, message, kind })
    }

    /// [`find`](Self::find), as an error of the pool called `name`.
    pub(crate) fn check(settings: &Settings, shared: bool, name: &Arc<str>) -> Result<()> {
        match Self::find(settings, shared) {
            None => Ok(()),
            Some(found) => Err(Error::in_pool(found.kind, name).because(found.message)),
        }
    }
}

impl Settings {
    /// Gives a pool's own settings this size, unless it suits only the policy of a level.
    pub(crate) fn resize_if_sound(&mut self, size: usize, shared: bool) {
        if Conflict::find(&Self { size, ..*self }, shared).is_none() {
            self.size = size;
        }
    }

    /// Why a take fails once the pool called `name` has all the live objects that it may.
    pub(crate) fn exhaustion(&self, name: &Arc<str>) -> Error {
        match self.cap() {
            Some(_) => Error::in_pool(ErrorKind::Exhausted, name),
            None => Error::in_pool(ErrorKind::Limit, name)
                .because(format_args!("a pool holds at most {MAX_OBJECTS} objects")),
        }
    }
}
