//! Settings laid over other settings.

use super::{Order, Policy, Settings};

/// The settings that an attribute, a builder or a level spells out. The rest are inherited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overrides {
    /// Replaces [`Settings::size`].
    pub size: Option<usize>,
    /// Replaces [`Settings::policy`].
    pub policy: Option<Policy>,
    /// `Some(None)` lifts an inherited cap.
    pub max: Option<Option<usize>>,
    /// `Some(None)` lifts an inherited limit.
    pub max_idle: Option<Option<usize>>,
    /// Replaces [`Settings::order`].
    pub order: Option<Order>,
    /// Replaces [`Settings::hooks`].
    pub hooks: Option<bool>,
    /// Replaces [`Settings::persistent`].
    pub persistent: Option<bool>,
}

impl Overrides {
    /// Inherits everything.
    pub const NONE: Self = Self {
        size: None,
        policy: None,
        max: None,
        max_idle: None,
        order: None,
        hooks: None,
        persistent: None,
    };

    /// `base`, with whatever is spelled out here in place of its own.
    pub const fn over(&self, base: Settings) -> Settings {
        let policy = or(self.policy, base.policy);
        // An inherited value gives way where it would contradict a stated one.
        let max = or(self.max, if matches!(policy, Policy::Grow) { base.max } else { None });
        let inherited_size = match self.max {
            Some(Some(max)) if max < base.size => max,
            _ => base.size,
        };
        Settings {
            size: or(self.size, inherited_size),
            policy,
            max,
            max_idle: or(self.max_idle, base.max_idle),
            order: or(self.order, base.order),
            hooks: or(self.hooks, base.hooks),
            persistent: or(self.persistent, base.persistent),
        }
    }
}

/// `Option::unwrap_or`, which is not `const`.
const fn or<T: Copy>(stated: Option<T>, inherited: T) -> T {
    match stated {
        Some(value) => value,
        None => inherited,
    }
}
