//! Listening to many pools at once, including those made later.

use core::any::TypeId;

use super::{RegistryOf, Threading};
use crate::events::Listener;
use crate::{AnyEvent, Event, Inbox};

impl<M: Threading> RegistryOf<M> {
    /// Passes each event of every pool with handles, present or future, to `listen`, and collects
    /// the messages that it returns until the [`Inbox`] is dropped.
    pub fn subscribe<Message: Send + 'static>(
        &mut self,
        listen: impl Fn(AnyEvent<'_>) -> Option<Message> + Send + Sync + 'static,
    ) -> Inbox<Message> {
        let (inbox, listener) = Inbox::open(listen);
        self.listen(listener, None);
        inbox
    }

    /// As [`subscribe`](Self::subscribe), for the events of every pool of `T`s.
    pub fn subscribe_to<T: 'static, Message: Send + 'static>(
        &mut self,
        listen: impl Fn(Event<'_, T>) -> Option<Message> + Send + Sync + 'static,
    ) -> Inbox<Message> {
        let (inbox, listener) = Inbox::open(move |event| listen(event.downcast()?));
        self.listen(listener, Some(TypeId::of::<T>()));
        inbox
    }

    fn listen(&mut self, listener: Listener, only: Option<TypeId>) {
        self.settle();
        self.forget_ended();
        self.listeners.push((listener, only));
        (0..self.pools.len()).for_each(|tag| self.connect(tag));
    }

    fn forget_ended(&mut self) {
        self.listeners.retain(|(listener, _)| listener.is_open());
    }

    /// Gives a pool the registry's listeners that it lacks.
    pub(super) fn connect(&mut self, tag: usize) {
        self.forget_ended();
        let Some(pool) = self.pools[tag].any_mut() else { return };
        let object_type = pool.object_type();
        let Some(core) = pool.core_mut() else { return };
        for (listener, only) in &self.listeners {
            if only.is_none_or(|only| only == object_type) {
                core.listen(listener, object_type);
            }
        }
    }
}
