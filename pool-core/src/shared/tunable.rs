//! A shared pool as levels see it.

use alloc::boxed::Box;
use alloc::sync::Arc;

use super::node::Padded;
use super::sync::lock;
use super::{Shareable, SharedPool};
use crate::Result;
use crate::object::{AnyBlueprint, Blueprint};
use crate::registry::Tunable;

impl<T: Shareable> Tunable for SharedPool<T> {
    fn show_blueprint(&self, look: &mut dyn FnMut(&dyn AnyBlueprint)) -> Result<()> {
        self.edition().map(|edition| look(&edition.blueprint.0))
    }

    fn set_blueprint(&mut self, blueprint: Box<dyn AnyBlueprint>) {
        let _editing = lock(&self.owner.own_settings);
        self.publish(Arc::new(Padded(Blueprint::from_any(blueprint))), self.settings().hooks);
    }
}

impl<T: Shareable> SharedPool<T> {
    /// Undoes a level whose registry has let go of the pool, by a drop, restore or `unregister`.
    pub(super) fn undo_abandoned_level(&self) {
        if Arc::strong_count(&self.owner.claims) > 1 {
            return;
        }
        #[cfg(feature = "serde")]
        if let Ok(edition) = self.edition()
            && let Some(tuner) = edition.blueprint.0.tuner()
            && let Ok(own) = tuner(&edition.blueprint.0, None, None)
        {
            self.clone().set_blueprint(own);
        }
        let own = self.own_settings();
        if self.settings() != own && self.configure(own).is_ok() {
            self.trim();
        }
    }
}
