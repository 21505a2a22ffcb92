//! Putting one pool back, whatever user code does meanwhile.

use crate::pool::storage::broken;
use crate::slots::image::Image;
use crate::slots::{Core, Objects};
use crate::{AnyPool, Error, ErrorKind, Poolable, Result, SlotPool, Storage};

/// A pool with handles, with or without its type.
pub(super) trait Target {
    fn bookkeeping(&mut self) -> &mut Core<dyn Objects + '_>;
}

impl<T: Poolable, S: Storage<T>> Target for SlotPool<T, S> {
    fn bookkeeping(&mut self) -> &mut Core<dyn Objects + '_> {
        self.erased_mut()
    }
}

impl Target for dyn AnyPool {
    fn bookkeeping(&mut self) -> &mut Core<dyn Objects + '_> {
        self.core_mut().unwrap_or_else(|| broken())
    }
}

/// Makes `pool` what `image` describes. `fill` puts the objects in place, and is told which slot the
/// old ones end at.
pub(super) fn restore<P: Target + ?Sized>(
    pool: &mut P,
    image: &Image,
    fill: impl FnOnce(&mut P, usize) -> Result<()>,
) -> Result<()> {
    let core = pool.bookkeeping();
    check_place(core, image)?;
    core.make_room(image)?;
    let (end, unissued) = (core.slots.vacancies.end(), core.unissued());
    let halfway = Halfway { pool, image, unissued };
    fill(halfway.pool, end)?;
    halfway.pool.bookkeeping().install(image, unissued);
    core::mem::forget(halfway);
    Ok(())
}

/// A registry finds its pools by tag and by name, so those cannot change.
fn check_place(core: &Core<dyn Objects + '_>, image: &Image) -> Result<()> {
    let own = core.slots.vacancies.identity();
    let movable = own.is_none_or(|own| own.is_standalone());
    if movable || (own == image.vacancies.identity() && core.slots.name == image.name) {
        return Ok(());
    }
    Err(Error::in_pool(ErrorKind::InvalidSave, &core.slots.name).because(
        "it has a place in a registry, and the handles of a state from elsewhere would not lead to \
         it; restore or load the whole registry, or use a standalone pool",
    ))
}

/// Empties a pool whose objects are part old and part restored, and kills the handles of both.
struct Halfway<'a, P: Target + ?Sized> {
    pool: &'a mut P,
    image: &'a Image,
    unissued: u32,
}

impl<P: Target + ?Sized> Drop for Halfway<'_, P> {
    fn drop(&mut self) {
        let core = self.pool.bookkeeping();
        let (own, restored) = (&core.slots.vacancies, &self.image.vacancies);
        let related = own.identity() == restored.identity();
        let unissued = self.unissued.max(if related { self.image.unissued() } else { 0 });
        core.wipe(own.end().max(restored.end()), unissued);
    }
}
