//! The receiving end of a subscription.

use alloc::collections::VecDeque;
use alloc::sync::Arc;
use core::fmt;

use spin::Mutex;

use super::{AnyEvent, Listener};

/// The messages that a subscription has made of events, oldest first. Dropping it unsubscribes.
///
/// A listener runs while its pool is borrowed, so it only turns events into messages. The game
/// reads them when it likes, and is then free to take and release in response.
///
/// ```
/// use pool_core::{Event, Pool, Poolable};
///
/// #[derive(Poolable)]
/// struct Rock {
///     points: u32,
/// }
///
/// let mut rocks = Pool::<Rock>::new();
/// let kills = rocks.subscribe(|event| match event {
///     Event::Released { object, .. } => Some(object.points),
///     _ => None,
/// });
/// let rock = rocks.take_with(|rock| rock.points = 50)?;
/// rocks.release(rock)?;
/// assert_eq!(kills.drain().sum::<u32>(), 50);
/// # Ok::<(), pool_core::Error>(())
/// ```
#[must_use = "dropping the inbox ends the subscription"]
pub struct Inbox<M> {
    messages: Arc<Mutex<VecDeque<M>>>,
}

impl<M: Send + 'static> Inbox<M> {
    /// An inbox, and the listener that fills it.
    pub(crate) fn open(
        listen: impl Fn(AnyEvent<'_>) -> Option<M> + Send + Sync + 'static,
    ) -> (Self, Listener) {
        let messages = Arc::new(Mutex::new(VecDeque::new()));
        let inbox = Self { messages: Arc::clone(&messages) };
        let listener = Listener::new(move |event| {
            let open = Arc::strong_count(&messages) > 1;
            if let Some(message) = event.filter(|_| open).and_then(&listen) {
                messages.lock().push_back(message);
            }
            open
        });
        (inbox, listener)
    }
}

impl<M> Inbox<M> {
    /// Removes the oldest message.
    pub fn pop(&self) -> Option<M> {
        self.messages.lock().pop_front()
    }

    /// Removes messages until none is left, including any that arrive meanwhile.
    pub fn drain(&self) -> impl Iterator<Item = M> {
        core::iter::from_fn(|| self.pop())
    }

    /// How many messages are waiting.
    pub fn len(&self) -> usize {
        self.messages.lock().len()
    }

    /// Whether no message is waiting.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Makes room for `additional` more messages, so that a busy frame does not allocate.
    pub fn reserve(&self, additional: usize) {
        self.messages.lock().reserve(additional);
    }
}

impl<M> Drop for Inbox<M> {
    // The listener lingers until its pool's next event, and must not keep these alive.
    fn drop(&mut self) {
        let unread = core::mem::take(&mut *self.messages.lock());
        drop(unread);
    }
}

impl<M> fmt::Debug for Inbox<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inbox").field("len", &self.len()).finish()
    }
}
