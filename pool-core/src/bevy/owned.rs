//! A component that ties an object in the registry to an entity.

use alloc::vec::Vec;
use core::fmt;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::{Component, Resource, World};
use bevy_ecs::world::DeferredWorld;

use crate::{AnyHandle, Handle, Poolable, Registry};

/// A component that releases an object of the [`Registry`] when it is removed or overwritten, or
/// its entity is despawned. If the object has gone by then, as by a timer, nothing happens.
///
/// ```
/// use bevy_ecs::world::World;
/// use pool_core::bevy::Owned;
/// use pool_core::{Poolable, Registry};
///
/// #[derive(Poolable)]
/// struct Trail {
///     points: Vec<[f32; 2]>,
/// }
///
/// let mut world = World::new();
/// let trail = Trail::take(&mut world.get_resource_or_init::<Registry>())?;
/// let comet = world.spawn(Owned::new(trail)).id();
/// world.despawn(comet);
/// assert!(!world.resource::<Registry>().contains(trail));
/// # Ok::<(), pool_core::Error>(())
/// ```
#[derive(Component)]
#[component(immutable, on_discard = give_back::<T>)]
pub struct Owned<T: Poolable + 'static>(Handle<T>);

impl<T: Poolable + 'static> Owned<T> {
    /// Makes the entity that gets this component the object's owner.
    pub fn new(handle: Handle<T>) -> Self {
        Self(handle)
    }

    /// The object's handle.
    pub fn handle(&self) -> Handle<T> {
        self.0
    }
}

impl<T: Poolable + 'static> fmt::Debug for Owned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Owned").field(&self.0).finish()
    }
}

fn give_back<T: Poolable + 'static>(mut world: DeferredWorld<'_>, context: HookContext) {
    let Some(&Owned(handle)) = world.get::<Owned<T>>(context.entity) else { return };
    match world.get_resource_mut::<Registry>() {
        Some(mut pools) if pools.pool_at(handle.key.tag().into()).is_some() => {
            let _dead_already = pools.release(handle);
        }
        _ => {
            if let Some(mut discarded) = world.get_resource_mut::<Discarded>() {
                discarded.0.push(handle.into());
            }
        }
    }
}

/// Objects whose pool was lent out, or whose registry was in a `resource_scope`, when their entity
/// let go of them.
#[derive(Resource, Default)]
pub(super) struct Discarded(Vec<AnyHandle>);

impl Discarded {
    pub(super) fn release(world: &mut World) {
        let mut handles = core::mem::take(&mut world.resource_mut::<Self>().0);
        let mut pools = world.resource_mut::<Registry>();
        for handle in handles.drain(..) {
            let _dead_already = pools.release_any(handle);
        }
        world.resource_mut::<Self>().0 = handles;
    }
}
