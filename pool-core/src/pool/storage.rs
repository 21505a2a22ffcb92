//! How a pool lays its objects out.

use alloc::collections::TryReserveError;
use core::any::Any;
use core::ops::{Deref, DerefMut};

use crate::Poolable;
use crate::handle::key::Key;
use crate::object::Blueprint;
use crate::slots::{Objects, Query, Step};

/// The layout of a [`SlotPool`](super::SlotPool)'s objects. Only this crate implements it.
///
/// Each slot is vacant, or holds a key and an object.
pub trait Storage<T>: Sized {
    /// An object on loan, or a copy of it.
    #[doc(hidden)]
    type Ref<'a>: Deref<Target = T>
    where
        Self: 'a;
    /// An object on loan, or a copy that is written back when dropped.
    #[doc(hidden)]
    type Mut<'a>: DerefMut<Target = T>
    where
        Self: 'a;

    /// No slots.
    #[doc(hidden)]
    const EMPTY: Self;

    #[doc(hidden)]
    fn key(&self, index: usize) -> Option<Key>;
    #[doc(hidden)]
    fn set_key(&mut self, index: usize, key: Key);
    #[doc(hidden)]
    fn get(&self, index: usize) -> Option<Self::Ref<'_>>;
    #[doc(hidden)]
    fn get_mut(&mut self, index: usize) -> Option<(&mut Key, Self::Mut<'_>)>;
    /// Fills a vacant slot that has been reserved.
    #[doc(hidden)]
    fn put(&mut self, index: usize, key: Key, object: T);
    #[doc(hidden)]
    fn remove(&mut self, index: usize) -> Option<T>;
    /// Makes room for this many slots in all, in amortised constant time.
    #[doc(hidden)]
    fn reserve(&mut self, slots: usize) -> Result<(), TryReserveError>;
    /// Frees the memory past this many slots. The rest are vacant.
    #[doc(hidden)]
    fn truncate(&mut self, slots: usize);
    #[doc(hidden)]
    fn bytes(&self) -> usize;
}

/// A pool's objects and what they are made from.
pub(crate) struct Stock<T, S> {
    pub(crate) storage: S,
    /// `None` only in a pool with a fault, which never has an object.
    pub(crate) blueprint: Option<Blueprint<T>>,
    /// Set once something listens. Pools of borrowed data cannot have one.
    pub(crate) as_any: Option<fn(&T) -> &dyn Any>,
}

impl<T, S: Storage<T>> Stock<T, S> {
    pub(crate) const EMPTY: Self = Self { storage: S::EMPTY, blueprint: None, as_any: None };
}

/// The blueprint of a pool that has objects.
#[inline(always)]
pub(crate) fn known<T>(blueprint: &Option<Blueprint<T>>) -> &Blueprint<T> {
    match blueprint {
        Some(blueprint) => blueprint,
        None => broken(),
    }
}

/// `extern "C"` makes it abort. If it could unwind, each caller would have to keep its object
/// whole up to the call, with loads and stores that are otherwise dead.
#[cold]
#[inline(never)]
pub(crate) extern "C" fn broken() -> ! {
    unreachable!("a pool's bookkeeping disagrees with its storage")
}

/// Readies an idle object for its next owner.
#[inline(always)]
pub(crate) fn wake<T: Poolable>(object: &mut T, blueprint: &Option<Blueprint<T>>, hooks: bool) {
    if T::PLAIN {
        object.reset(&known(blueprint).prototype);
    }
    if hooks {
        object.on_take();
    }
}

/// Makes a released object clean, unless that waits for [`wake`].
#[inline(always)]
pub(crate) fn scrub<T: Poolable>(object: &mut T, blueprint: &Option<Blueprint<T>>) {
    if !T::PLAIN {
        object.reset(&known(blueprint).prototype);
    }
}

impl<T: Poolable, S: Storage<T>> Objects for Stock<T, S> {
    #[inline(always)]
    fn key(&self, index: usize) -> Option<Key> {
        self.storage.key(index)
    }

    #[inline(always)]
    fn set_key(&mut self, index: usize, key: Key) {
        self.storage.set_key(index, key);
    }

    fn reserve(&mut self, slots: usize) -> Result<(), TryReserveError> {
        self.storage.reserve(slots)
    }

    fn truncate(&mut self, slots: usize) {
        self.storage.truncate(slots);
    }

    fn build(&mut self, index: usize) {
        self.storage.put(index, Key::END, known(&self.blueprint).build());
    }

    fn discard(&mut self, index: usize) {
        self.storage.remove(index);
    }

    #[inline(always)]
    fn run(&mut self, index: usize, step: Step) {
        let Some((_, mut object)) = self.storage.get_mut(index) else { return };
        let object = &mut *object;
        match step {
            Step::Wake { hooks } => wake(object, &self.blueprint, hooks),
            Step::Release => object.on_release(),
            Step::Reset => scrub(object, &self.blueprint),
            Step::Follow => object.follow_prototype(&known(&self.blueprint).prototype),
        }
    }

    #[inline(always)]
    fn read(&self, index: usize, query: Query<'_>) {
        let Some(object) = self.storage.get(index) else { return };
        let object = &*object;
        match (query, self.as_any) {
            (Query::Owned(visit), _) if T::OWNS => object.visit_owned(visit),
            (Query::Show(look), Some(as_any)) => look(as_any(object)),
            (Query::HeapBytes(bytes), _) => *bytes = object.heap_bytes(),
            _ => {}
        }
    }

    fn storage_bytes(&self) -> usize {
        self.storage.bytes()
    }

    #[cfg(feature = "serde")]
    fn has_own_constructor(&self) -> bool {
        use crate::object::Constructor::Declared;
        !matches!(self.blueprint, None | Some(Blueprint { constructor: Declared(None), .. }))
    }
}
