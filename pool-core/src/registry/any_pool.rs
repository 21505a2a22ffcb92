//! A pool without its type.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::any::{Any, TypeId};
use core::fmt;

use crate::object::AnyBlueprint;
use crate::pool::storage::broken;
use crate::slots::image::Image;
use crate::slots::{Core, Fate, Objects};
use crate::text::debug_pool;
use crate::{
    AnyHandle, Error, ErrorKind, Poolable, Reason, Result, Settings, SlotPool, Stats, Storage,
};

/// A pool of any type and kind, as a registry gives it out by name. Only this crate implements it.
///
/// The calls are on `dyn AnyPool` itself, so they need no import.
///
/// ```standalone_crate
/// # use pool_core::{Poolable, Registry};
/// # #[derive(Poolable)] struct Bullet { speed: f32 }
/// let mut pools = Registry::new();
/// let pool = pools.by_name("Bullet")?;
/// pool.prepare(100)?;
/// let spawned = pool.take()?;
/// assert_eq!(pool.stats().idle, 99);
///
/// let bullet = spawned.downcast::<Bullet>().unwrap();
/// pools[bullet].speed = 2.0;
/// # Ok::<(), pool_core::Error>(())
/// ```
pub trait AnyPool: Any + super::Tunable {
    #[doc(hidden)]
    fn object_type(&self) -> TypeId;
    #[doc(hidden)]
    fn view(&self) -> View<'_>;
    #[doc(hidden)]
    fn view_mut(&mut self) -> ViewMut<'_>;
    /// Copies the objects of a pool with handles from one of the same type, for a snapshot.
    #[doc(hidden)]
    fn copy_objects(&mut self, _end: usize, _source: &dyn AnyPool, _image: &Image) -> Result<()> {
        Ok(())
    }
}

/// A pool, as code that is compiled once sees it.
#[expect(missing_debug_implementations, reason = "only passes through hidden calls")]
pub enum View<'a> {
    /// A pool with handles.
    Slots(&'a Core<dyn Objects>),
    /// A pool with guards.
    Shared(&'a dyn SharedControl),
}

/// [`View`], for changes.
#[expect(missing_debug_implementations, reason = "only passes through hidden calls")]
pub enum ViewMut<'a> {
    /// A pool with handles.
    Slots(&'a mut Core<dyn Objects>),
    /// A pool with guards.
    Shared(&'a mut dyn SharedControl),
}

/// The calls of `dyn AnyPool` that a shared pool answers.
pub trait SharedControl {
    fn name(&self) -> &str;
    fn settings(&self) -> Settings;
    fn stats(&self) -> Stats;
    fn reset_stats(&self);
    fn bytes(&self) -> usize;
    fn prepare(&self, size: usize) -> Result<()>;
    fn prewarm(&self, budget: usize) -> Result<usize>;
    fn trim(&self);
    fn clear(&self);
    /// The settings without a level's.
    fn own_settings(&self) -> Settings;
    /// The objects that left for good since the counters began.
    fn detached(&self) -> usize;
    /// Checks that `configure` will accept `settings`, whatever other threads do meanwhile.
    fn admit(&self, settings: &Settings) -> Result<()>;
    /// Changes the settings in force. No live object is touched, and none is built.
    fn configure(&self, settings: Settings) -> Result<()>;
    /// Notes that the registry that holds this clone answers for the pool's level.
    fn claim(&mut self);
    /// Makes this clone a new pool, with no objects.
    fn become_variant(
        &mut self,
        name: &Arc<str>,
        settings: Settings,
        blueprint: Box<dyn AnyBlueprint>,
    ) -> Result<()>;
    /// Goes back to its own settings and prototype, unless a registry's level is still in force.
    fn undo_abandoned_level(&self);
    /// Becomes the program's pool with this ordinal, if its type is marked `shared`.
    fn stand_for(&self, ordinal: u16) -> Result<()>;
}

impl<T: Poolable + 'static, S: Storage<T> + 'static> AnyPool for SlotPool<T, S> {
    fn object_type(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn view(&self) -> View<'_> {
        View::Slots(&self.core)
    }

    fn view_mut(&mut self) -> ViewMut<'_> {
        ViewMut::Slots(&mut self.core)
    }

    fn copy_objects(&mut self, end: usize, source: &dyn AnyPool, image: &Image) -> Result<()> {
        let Some(source) = (source as &dyn Any).downcast_ref::<Self>() else { broken() };
        self.core.objects.copy_from(end, &source.core.objects, image)
    }
}

impl dyn AnyPool {
    /// The pool's name.
    pub fn name(&self) -> &str {
        match self.view() {
            View::Slots(core) => &core.slots.name,
            View::Shared(pool) => pool.name(),
        }
    }

    /// The settings in force.
    pub fn settings(&self) -> Settings {
        match self.view() {
            View::Slots(core) => core.slots.settings,
            View::Shared(pool) => pool.settings(),
        }
    }

    /// The pool's counters.
    pub fn stats(&self) -> Stats {
        match self.view() {
            View::Slots(core) => core.slots.stats(),
            View::Shared(pool) => pool.stats(),
        }
    }

    /// As [`SlotPool::reset_stats`].
    pub fn reset_stats(&mut self) {
        match self.view_mut() {
            ViewMut::Slots(core) => core.reset_stats(),
            ViewMut::Shared(pool) => pool.reset_stats(),
        }
    }

    /// As [`SlotPool::bytes`].
    pub fn bytes(&self) -> usize {
        match self.view() {
            View::Slots(core) => core.bytes(),
            View::Shared(pool) => pool.bytes(),
        }
    }

    /// As [`SlotPool::prepare`], with the same errors.
    pub fn prepare(&mut self, size: usize) -> Result<()> {
        match self.view_mut() {
            ViewMut::Slots(core) => core.prepare(size),
            ViewMut::Shared(pool) => pool.prepare(size),
        }
    }

    /// As [`SlotPool::prewarm`], with the same errors.
    pub fn prewarm(&mut self, budget: usize) -> Result<usize> {
        match self.view_mut() {
            ViewMut::Slots(core) => core.prewarm(budget),
            ViewMut::Shared(pool) => pool.prewarm(budget),
        }
    }

    /// As [`SlotPool::trim`].
    pub fn trim(&mut self) {
        match self.view_mut() {
            ViewMut::Slots(core) => core.trim(),
            ViewMut::Shared(pool) => pool.trim(),
        }
    }

    /// As [`SlotPool::clear`]. A shared pool drops its idle objects.
    pub fn clear(&mut self) {
        match self.view_mut() {
            ViewMut::Slots(core) => core.clear(),
            ViewMut::Shared(pool) => pool.clear(),
        }
    }

    /// As [`SlotPool::take`].
    ///
    /// # Errors
    ///
    /// Also if the pool is shared, and so hands out guards.
    #[cfg_attr(feature = "leaks", track_caller)]
    pub fn take(&mut self) -> Result<AnyHandle> {
        let object = self.object_type();
        Ok(AnyHandle { key: self.handled()?.take()?, object })
    }

    /// As [`SlotPool::release`], with the same errors.
    pub fn release(&mut self, handle: impl Into<AnyHandle>) -> Result<()> {
        let handle = handle.into();
        let core = self.core_for(handle)?;
        core.check(handle.key)?;
        core.release_live(handle.key, Reason::Released, Fate::Reuse);
        Ok(())
    }

    /// As [`SlotPool::release_all`]. Guards cannot be revoked, so a shared pool does nothing.
    pub fn release_all(&mut self) {
        if let Some(core) = self.core_mut() {
            core.release_all(Reason::Cleared, Fate::Reuse);
        }
    }

    /// The typed pool, if it is a `P`, such as `Pool<Bullet>`.
    pub fn downcast_ref<P: AnyPool>(&self) -> Option<&P> {
        (self as &dyn Any).downcast_ref()
    }

    /// The typed pool, if it is a `P`, such as `Pool<Bullet>`.
    pub fn downcast_mut<P: AnyPool>(&mut self) -> Option<&mut P> {
        (self as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn core(&self) -> Option<&Core<dyn Objects>> {
        match self.view() {
            View::Slots(core) => Some(core),
            View::Shared(_) => None,
        }
    }

    pub(crate) fn core_mut(&mut self) -> Option<&mut Core<dyn Objects>> {
        match self.view_mut() {
            ViewMut::Slots(core) => Some(core),
            ViewMut::Shared(_) => None,
        }
    }

    /// The bookkeeping, if the pool holds the handle's type.
    pub(crate) fn core_for(&mut self, handle: AnyHandle) -> Result<&mut Core<dyn Objects>> {
        let same_type = self.object_type() == handle.object;
        let core = self.handled()?;
        if same_type { Ok(core) } else { Err(core.slots.error(ErrorKind::ForeignHandle)) }
    }

    fn handled(&mut self) -> Result<&mut Core<dyn Objects>> {
        match self.view_mut() {
            ViewMut::Slots(core) => Ok(core),
            ViewMut::Shared(pool) => Err(Error::in_pool(ErrorKind::WrongType, &pool.name().into())
                .because("a shared pool hands out guards, not handles; downcast it to take one")),
        }
    }
}

impl fmt::Debug for dyn AnyPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_pool(f.debug_struct("Pool"), self.name(), self.settings(), self.stats())
    }
}
