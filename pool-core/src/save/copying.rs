//! Copying objects between a pool and its snapshot, in either direction.

use crate::object::Blueprint;
use crate::pool::storage::Stock;
use crate::slots::image::Image;
use crate::slots::{Core, Objects};
use crate::{Error, ErrorKind, Poolable, Result, Storage};

impl<T: Poolable, S: Storage<T>> Stock<T, S> {
    /// Makes these objects, which lie below slot `end`, equal to those of `source`, which `image`
    /// describes. Every type in a registry compiles this, so it does only what needs the type.
    ///
    /// Unless it is inlined, its codegen unit gets a second copy of the `Objects` vtable.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, end: usize, source: &Self, image: &Image) -> Result<()> {
        let Some(model) = &source.blueprint else {
            image.shape(self, end);
            self.blueprint = None;
            return Ok(());
        };
        let blueprint = match &mut self.blueprint {
            Some(blueprint) => blueprint,
            none => none.insert(Blueprint::new(model.constructor.clone())),
        };
        blueprint.constructor = model.constructor.clone();
        #[cfg(feature = "serde")]
        blueprint.copy_untuned(model);
        if let Err(reason) = blueprint.prototype.copy_from(&model.prototype) {
            return Err(uncopyable(image, reason));
        }
        image.shape(self, end);
        for index in image.stateful(T::PLAIN) {
            if let (Some((_, mut object)), Some(original)) =
                (self.storage.get_mut(index), source.storage.get(index))
                && let Err(reason) = object.copy_from(&original)
            {
                return Err(uncopyable(image, reason));
            }
        }
        Ok(())
    }
}

#[cold]
fn uncopyable(image: &Image, reason: &str) -> Error {
    Error::in_pool(ErrorKind::Uncopyable, &image.name)
        .because(format_args!("a snapshot cannot copy its objects: {reason}"))
}

/// What a snapshot knows of one pool, beside its copies of the objects.
#[derive(Debug, Default)]
pub(super) struct Copies {
    pub(super) image: Image,
    /// No copy lies in this slot or a later one.
    pub(super) end: usize,
}

impl Copies {
    /// Takes an image of `core`, and makes room in `objects` for the copies.
    pub(super) fn begin(
        &mut self,
        core: &Core<dyn Objects + '_>,
        objects: &mut dyn Objects,
    ) -> Result<()> {
        self.image.capture(core);
        let end = self.image.vacancies.end();
        objects.reserve(end).map_err(|_| core.slots.error(ErrorKind::OutOfMemory))?;
        self.end = self.end.max(end);
        Ok(())
    }
}
