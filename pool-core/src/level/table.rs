//! What a level says about one pool.

use alloc::sync::Arc;
use alloc::vec::Vec;

#[cfg(feature = "serde")]
use super::{Mistake, data::Node};
use crate::settings::Overrides;
use crate::{Order, Policy};

/// What a [`Level`](super::Level) says about one pool. Whatever is not set is the pool's own.
///
/// Nothing is checked until the level is applied.
#[derive(Clone, Debug)]
pub struct LevelPool {
    pub(crate) name: Arc<str>,
    pub(crate) base: Option<Arc<str>>,
    pub(crate) settings: Overrides,
    /// A table, or why a value given in code could not be put in one.
    #[cfg(feature = "serde")]
    pub(crate) prototype: Option<Result<Node, Mistake>>,
    /// The line of the table's heading, if it was read from a file.
    pub(crate) line: Option<usize>,
    pub(crate) key_lines: Vec<(&'static str, usize)>,
}

impl LevelPool {
    pub(crate) fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            base: None,
            settings: Overrides::NONE,
            #[cfg(feature = "serde")]
            prototype: None,
            line: None,
            key_lines: Vec::new(),
        }
    }

    /// The line that states `key`, or else the heading's.
    pub(crate) fn line_of(&self, key: &str) -> Option<usize> {
        let stated = self.key_lines.iter().find(|(stated, _)| *stated == key);
        stated.map(|(_, line)| *line).or(self.line)
    }

    /// Takes on what `other` states, unless both state one key. Says whether it did.
    pub(super) fn absorb(&mut self, other: &Self) -> bool {
        fn join<T: Clone>(own: &mut Option<T>, other: &Option<T>) -> bool {
            other.is_none() || core::mem::replace(own, other.clone()).is_none()
        }
        let mut sum = self.clone();
        let (own, more) = (&mut sum.settings, &other.settings);
        let joined = [
            join(&mut own.size, &more.size),
            join(&mut own.policy, &more.policy),
            join(&mut own.max, &more.max),
            join(&mut own.max_idle, &more.max_idle),
            join(&mut own.order, &more.order),
            join(&mut own.hooks, &more.hooks),
            join(&mut own.persistent, &more.persistent),
            join(&mut sum.base, &other.base),
            #[cfg(feature = "serde")]
            join(&mut sum.prototype, &other.prototype),
        ];
        let is_disjoint = !joined.contains(&false);
        if is_disjoint {
            sum.key_lines.extend(&other.key_lines);
            *self = sum;
        }
        is_disjoint
    }

    /// Declares a variant: a new pool that starts from the prototype that this level gives the pool
    /// called `base`, and from that pool's own settings.
    ///
    /// If the game already has this pool, it only takes the fields that this level sets in `base`.
    pub fn base(&mut self, base: &str) -> &mut Self {
        self.base = Some(base.into());
        self
    }

    /// Sets how many objects are built up front.
    pub fn size(&mut self, size: usize) -> &mut Self {
        self.settings.size = Some(size);
        self
    }

    /// Sets what a take does when every object is live.
    pub fn policy(&mut self, policy: Policy) -> &mut Self {
        self.settings.policy = Some(policy);
        self
    }

    /// Caps a `grow` pool. `None` lifts the pool's own cap.
    pub fn max(&mut self, max: impl Into<Option<usize>>) -> &mut Self {
        self.settings.max = Some(max.into());
        self
    }

    /// Drops released objects while this many are idle. `None` lifts the pool's own limit.
    pub fn max_idle(&mut self, max_idle: impl Into<Option<usize>>) -> &mut Self {
        self.settings.max_idle = Some(max_idle.into());
        self
    }

    /// Sets which idle object a take gets.
    pub fn order(&mut self, order: Order) -> &mut Self {
        self.settings.order = Some(order);
        self
    }

    /// Switches `on_take` and `on_release` on or off.
    pub fn hooks(&mut self, hooks: bool) -> &mut Self {
        self.settings.hooks = Some(hooks);
        self
    }

    /// Sets whether the pool survives `end_level`.
    pub fn persistent(&mut self, persistent: bool) -> &mut Self {
        self.settings.persistent = Some(persistent);
        self
    }

    /// Overrides one field of the prototype, named as serde names it.
    #[cfg(feature = "serde")]
    pub fn set(&mut self, field: &str, value: impl serde::Serialize) -> &mut Self {
        let fields = self.prototype.take().unwrap_or_else(|| Ok(Node::table([])));
        let value = Node::of(&value).map_err(|mistake| mistake.within(field, None));
        self.prototype = Some(fields.and_then(|fields| Ok(fields.with(field, value?))));
        self
    }
}

impl PartialEq for LevelPool {
    fn eq(&self, other: &Self) -> bool {
        #[cfg(feature = "serde")]
        if self.prototype != other.prototype {
            return false;
        }
        (&self.name, &self.base, self.settings) == (&other.name, &other.base, other.settings)
    }
}
