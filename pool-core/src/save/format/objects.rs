//! A pool's objects in a save.

use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize, Serializer};

use super::damaged;
use super::slots::SlotsRecord;
use super::untuned::UntunedRecord;
use crate::level::prototype::Tuner;
use crate::pool::storage::{Stock, broken, known, scrub};
use crate::slots::image::Image;
use crate::slots::{Objects, Step};
use crate::{Poolable, Result, SlotPool, Storage};

/// Idle objects are saved too, for their `keep` and `rebuild` fields, unless they have none to keep.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Objects", deny_unknown_fields)]
pub struct ObjectsRecord<Prototype, List> {
    prototype: Prototype,
    untuned: Option<UntunedRecord<Prototype>>,
    live: List,
    idle: List,
}

/// Each object comes with its slot, so that even an empty one takes up input.
pub(super) type Loaded<T> = ObjectsRecord<T, Vec<(u32, T)>>;

/// The objects in some slots, serialised where they lie.
struct InPlace<'a, T, S> {
    stock: &'a Stock<T, S>,
    slots: Vec<u32>,
}

impl<T: Serialize, S: Storage<T>> Serialize for InPlace<'_, T, S> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        use serde::ser::SerializeSeq as _;
        let mut list = serializer.serialize_seq(Some(self.slots.len()))?;
        for slot in &self.slots {
            let object = self.stock.storage.get(*slot as usize).unwrap_or_else(|| broken());
            list.serialize_element(&(slot, &*object))?;
        }
        list.end()
    }
}

/// The objects of a pool that has no fault and that `slots` describes.
pub(super) fn record<'a, T: Poolable + Serialize, S: Storage<T>>(
    pool: &'a SlotPool<T, S>,
    slots: &SlotsRecord,
) -> impl Serialize + use<'a, T, S> {
    let stock = &pool.core.objects;
    let [live, idle] = slots.slots();
    let blueprint = known(&stock.blueprint);
    ObjectsRecord {
        prototype: &blueprint.prototype,
        untuned: blueprint.untuned.as_deref().map(UntunedRecord::new),
        live: InPlace { stock, slots: live.collect() },
        idle: InPlace { stock, slots: idle.filter(|_| !T::PLAIN).collect() },
    }
}

impl<T: Poolable> Loaded<T> {
    /// Whether the objects suit `slots`, and `pool` can hold them.
    pub(super) fn check<S: Storage<T>>(
        &self,
        name: &Arc<str>,
        slots: &SlotsRecord,
        pool: &SlotPool<T, S>,
    ) -> Result<()> {
        pool.core.slots.soundness()?;
        if let Some(untuned) = &self.untuned {
            untuned.check(name, known(&pool.core.objects.blueprint))?;
        }
        let [live, idle] = slots.slots();
        let slot = |(slot, _): &(u32, T)| *slot;
        let fits = live.eq(self.live.iter().map(slot))
            && (self.idle.is_empty() || idle.eq(self.idle.iter().map(slot)));
        if fits { Ok(()) } else { Err(damaged(name, "its objects do not match its slots")) }
    }

    /// Puts the objects in `stock`, which has a blueprint, and no object from slot `end` on.
    pub(super) fn fill<S: Storage<T>>(
        self,
        stock: &mut Stock<T, S>,
        end: usize,
        image: &Image,
        tuner: Option<Tuner>,
    ) {
        let Some(blueprint) = &mut stock.blueprint else { broken() };
        adopt(&mut blueprint.prototype, self.prototype);
        blueprint.untuned = self.untuned.zip(tuner).map(|(saved, tuner)| saved.into_untuned(tuner));
        if self.idle.is_empty() {
            fill_with_clean(stock, end, image);
        } else {
            image.shape(stock, end);
        }
        let Stock { storage, blueprint, .. } = stock;
        let live = self.live.len();
        for (place, (slot, loaded)) in self.live.into_iter().chain(self.idle).enumerate() {
            let Some((_, mut object)) = storage.get_mut(slot as usize) else { broken() };
            adopt(&mut *object, loaded);
            object.reset_unsaved(&known(blueprint).prototype);
            // An edited save must not make a dirty object idle. Where a reset would make
            // `rebuild` fields anew and so change the run, it takes a visible difference.
            let is_dirty = |object: &T| {
                T::UNCOPIED_FIELDS.is_empty()
                    || object.varying_field(&known(blueprint).prototype).is_some()
            };
            if place >= live && is_dirty(&object) {
                scrub(&mut *object, blueprint);
            }
        }
    }
}

/// Copying keeps the object's reserved capacity, and the `keep` fields that cannot be copied.
fn adopt<T: Poolable>(object: &mut T, mut loaded: T) {
    // The object's unsaved fields wait in `loaded`, where the copy cannot overwrite them.
    object.swap_unsaved(&mut loaded);
    match object.copy_from(&loaded) {
        Ok(()) => object.swap_unsaved(&mut loaded),
        Err(_) => *object = loaded,
    }
}

/// Gives `objects` the shape of `image`, whose idle objects were not saved.
pub(super) fn fill_with_clean(objects: &mut dyn Objects, end: usize, image: &Image) {
    // Resetting first spares the objects that have yet to be built.
    image.idle.iter().for_each(|key| objects.run(key.index(), Step::Reset));
    image.shape(objects, end);
}
