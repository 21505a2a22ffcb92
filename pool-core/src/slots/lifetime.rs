//! How a pool gets its identity, trades it for another, and gives it back when dropped.

use super::identity::{Identity, MAX_POOLS};
use super::{Core, Fate, Objects};
use crate::handle::key::Key;
use crate::{ErrorKind, Reason, Result};

impl<O: Objects + ?Sized> Core<O> {
    /// The pool's identity, if it can hold objects. A standalone pool claims one here.
    pub(super) fn identify(&mut self) -> Result<Identity> {
        let slots = &mut self.slots;
        if let Some(fault) = &slots.fault {
            return Err(fault.clone());
        }
        if let Some(identity) = slots.vacancies.identity() {
            return Ok(identity);
        }
        let identity = Identity::standalone().ok_or_else(|| {
            slots.error(ErrorKind::Limit).because(format_args!(
                "at most {MAX_POOLS} standalone pools can exist at once; keep some in a registry"
            ))
        })?;
        slots.vacancies.reassign(Some(identity), 0);
        slots.choose_path();
        Ok(identity)
    }
}

impl Core<dyn Objects + '_> {
    /// Gives the pool, which has no live object, another identity. Returns the old one's
    /// successor, unless that went back to the standalone pools.
    pub(crate) fn reassign(&mut self, identity: Option<Identity>) -> Option<Identity> {
        let vacancies = &self.slots.vacancies;
        let retired = vacancies.end() > self.slots.total + vacancies.free();
        let mut unissued = if retired { vacancies.spent() } else { 0 };
        self.requeue(|key| {
            unissued = unissued.max(key.generation());
            (identity.map_or(key, |new| Key::new(new.first, new.tag, key.index())), true)
        });
        let successor = self.slots.vacancies.reassign(identity, unissued);
        self.slots.choose_path();
        match successor {
            Some(successor) if successor.is_standalone() => successor.give_back(),
            in_registry => return in_registry,
        }
        None
    }

    /// Runs the exits of a pool that is being dropped.
    pub(crate) fn close(&mut self) {
        Closing(self).0.release_all(Reason::Cleared, Fate::Discard);
    }
}

/// Releases what a panic left live, as a `Vec` goes on dropping, and gives the identity back.
struct Closing<'a, 'b>(&'a mut Core<dyn Objects + 'b>);

impl Drop for Closing<'_, '_> {
    fn drop(&mut self) {
        self.0.release_all(Reason::Cleared, Fate::Discard);
        self.0.reassign(None);
    }
}
