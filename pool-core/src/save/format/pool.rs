//! Saves of one pool.

use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Version;
use super::objects::{self, Loaded};
use super::slots::SlotsRecord;
use crate::save::restoring::restore;
use crate::slots::identity::Identity;
use crate::{Policy, Poolable, Result, SlotPool, Storage};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pool", deny_unknown_fields)]
struct PoolRecord<Objects> {
    version: Version,
    name: String,
    identity: Option<Identity>,
    slots: SlotsRecord,
    objects: Objects,
}

/// A serialised pool, read back for [`load`](SlotPool::load) to put into a pool that exists.
///
/// Deserialising a `Pool` itself makes a new one, which has no factory and no subscriptions.
///
/// ```
/// use pool_core::{Pool, Poolable, SavedPool};
///
/// #[derive(Poolable, serde::Serialize, serde::Deserialize)]
/// struct Rock {
///     x: i32,
/// }
///
/// let mut rocks = Pool::<Rock>::new();
/// let rock = rocks.take_with(|rock| rock.x = 7)?;
/// let text = serde_json::to_string(&rocks)?;
///
/// rocks.clear();
/// let saved: SavedPool<Rock> = serde_json::from_str(&text)?;
/// rocks.load(saved)?;
/// assert_eq!(rocks[rock].x, 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Deserialize)]
#[serde(transparent)]
pub struct SavedPool<T>(PoolRecord<Loaded<T>>);

impl<T> fmt::Debug for SavedPool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedPool").field("name", &self.0.name).finish_non_exhaustive()
    }
}

impl<T: Poolable, S: Storage<T>> SlotPool<T, S> {
    /// Puts the pool into a saved state, as [`restore`](Self::restore) does. It keeps its
    /// constructor and its subscriptions.
    ///
    /// # Errors
    ///
    /// If the save is damaged, the saved pool had a factory and this one has none, or as for
    /// `restore`. Nothing changes then.
    pub fn load(&mut self, saved: SavedPool<T>) -> Result<()> {
        let PoolRecord { name, identity, slots, objects, .. } = saved.0;
        let name = Arc::from(name);
        let image = slots.image(&name, identity)?;
        slots.check_constructor(&name, self.erased())?;
        objects.check(&name, &slots, self)?;
        restore(self, &image, |pool, end| {
            objects.fill(&mut pool.core.objects, end, &image, T::tuner());
            Ok(())
        })
    }
}

/// Writes all that a [`PoolSnapshot`](crate::PoolSnapshot) holds, but for the constructor.
impl<T: Poolable + Serialize, S: Storage<T>> Serialize for SlotPool<T, S> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        self.core.slots.soundness().map_err(ser::Error::custom)?;
        let slots = SlotsRecord::new(self.erased());
        let objects = objects::record(self, &slots);
        let (name, identity) = (self.name().into(), self.core.slots.vacancies.identity());
        PoolRecord { version: Version, name, identity, slots, objects }.serialize(serializer)
    }
}

/// Makes a pool in which the saved one's handles work.
impl<'de, T: Poolable + Deserialize<'de>, S: Storage<T>> Deserialize<'de> for SlotPool<T, S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = SavedPool::deserialize(deserializer)?;
        let mut pool = Self::builder().policy(Policy::Grow).max(None).size(0).attempt().0;
        pool.load(saved).map_err(de::Error::custom)?;
        Ok(pool)
    }
}
