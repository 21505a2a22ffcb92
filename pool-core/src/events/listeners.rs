//! The sending end of a subscription.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::{Any, TypeId};
use core::fmt;

use super::{AnyEvent, EventKind};
use crate::handle::key::Key;

/// Handles an event, if given one, and returns whether anybody still listens.
type Callback = dyn Fn(Option<AnyEvent<'_>>) -> bool + Send + Sync;

/// One subscription. A registry's is shared by all of its pools.
#[derive(Clone)]
pub(crate) struct Listener(Arc<Callback>);

impl Listener {
    pub(super) fn new(call: impl Fn(Option<AnyEvent<'_>>) -> bool + Send + Sync + 'static) -> Self {
        Self(Arc::new(call))
    }

    pub(crate) fn is_open(&self) -> bool {
        self.0(None)
    }
}

impl fmt::Debug for Listener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Listener")
    }
}

/// The subscriptions to one pool, oldest first, each with the type of the pool's objects.
#[derive(Debug, Default)]
pub(crate) struct Listeners(Vec<(Listener, TypeId)>);

impl Listeners {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Does nothing if `listener` is here already.
    pub(crate) fn add(&mut self, listener: &Listener, object_type: TypeId) {
        self.0.retain(|(known, _)| known.is_open());
        if !self.0.iter().any(|(known, _)| Arc::ptr_eq(&known.0, &listener.0)) {
            self.0.push((listener.clone(), object_type));
        }
    }

    pub(crate) fn tell(&mut self, pool: &str, kind: EventKind, subject: Option<(Key, &dyn Any)>) {
        self.0.retain(|&(ref listener, object_type)| {
            listener.0(Some(AnyEvent { pool, kind, object_type, subject }))
        });
    }
}
