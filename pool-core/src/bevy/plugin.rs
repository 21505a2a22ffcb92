//! What happens to the registry in each frame.

use bevy_app::{App, Plugin, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::Time;

use super::loans::Borrowers;
use super::owned::Discarded;
use crate::Registry;

/// Adds a [`Registry`] unless the app has one. In each frame it ticks the registry by Bevy's
/// [`Time`], and then runs [`PoolUpdate`].
///
/// It needs Bevy's `TimePlugin`, which `DefaultPlugins` and `MinimalPlugins` have.
#[derive(Debug)]
pub struct PoolPlugin {
    schedule: InternedScheduleLabel,
}

impl PoolPlugin {
    /// Works in `schedule` and not in `PreUpdate`. In `FixedUpdate`, timers follow the fixed step.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for PoolPlugin {
    fn default() -> Self {
        Self::in_schedule(PreUpdate)
    }
}

impl Plugin for PoolPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Registry>()
            .init_resource::<Borrowers>()
            .init_resource::<Discarded>()
            .init_schedule(PoolUpdate)
            .add_systems(self.schedule, update.in_set(PoolSystems));
    }
}

/// The schedule for systems with a [`PoolsMut`](super::PoolsMut) or [`Pools`](super::Pools).
///
/// While it runs, the pools that they borrow are absent from the [`Registry`], as they are in
/// [`scope`](crate::RegistryOf::scope).
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PoolUpdate;

/// The work of [`PoolPlugin`], to order other systems of its schedule by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PoolSystems;

fn update(world: &mut World) -> Result {
    let time = world.get_resource::<Time>().ok_or("`PoolPlugin` needs Bevy's `TimePlugin`")?;
    let elapsed = time.delta();
    Discarded::release(world);
    world.resource_mut::<Registry>().tick(elapsed);
    // New systems say here which pools they borrow.
    world.schedule_scope(PoolUpdate, |world, schedule| schedule.initialize(world))?;
    Borrowers::lend_during(world, |world| world.run_schedule(PoolUpdate))?;
    Discarded::release(world);
    Ok(())
}
