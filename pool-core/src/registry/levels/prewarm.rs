//! Building a level's objects over several frames.

use crate::registry::any_pool::{SharedControl, View};
use crate::{AnyPool, RegistryOf, Result, Threading};

/// How many of a registry's objects are built, for a loading bar.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The objects that exist, counting no pool past its size.
    pub built: usize,
    /// The sum of the pools' sizes.
    pub total: usize,
}

impl Progress {
    /// Whether every pool has its size.
    pub fn is_done(self) -> bool {
        self.built >= self.total
    }

    /// From 0 to 1.
    pub fn fraction(self) -> f32 {
        if self.is_done() { 1.0 } else { self.built as f32 / self.total as f32 }
    }
}

impl<M: Threading> RegistryOf<M> {
    /// Builds at most `budget` of the objects that the pools lack for their sizes.
    ///
    /// ```standalone_crate
    /// # use pool_core::{Level, Poolable, Registry};
    /// # #[derive(Poolable)] struct Bullet { speed: f32 }
    /// # let (mut pools, mut level) = (Registry::new(), Level::new());
    /// level.pool("Bullet").size(1000);
    /// pools.apply_lazy(&level)?;
    /// assert_eq!(pools.prewarm(250)?.fraction(), 0.25);
    /// while !pools.prewarm(250)?.is_done() {
    ///     // Draw the loading screen.
    /// }
    /// # Ok::<(), pool_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an object cannot be built.
    pub fn prewarm(&mut self, mut budget: usize) -> Result<Progress> {
        self.warm_each(&mut |prewarm| {
            budget -= prewarm(budget)?;
            Ok(budget > 0)
        })
    }

    /// As [`prewarm`](Self::prewarm), asking `has_time` after each object whether to build another.
    /// The first is always built, so that loading ends however slow the frames are.
    ///
    /// # Errors
    ///
    /// If an object cannot be built.
    pub fn prewarm_while(&mut self, mut has_time: impl FnMut() -> bool) -> Result<Progress> {
        self.warm_each(&mut |prewarm| {
            while prewarm(1)? > 0 {
                if !has_time() {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// [`prewarm_while`](Self::prewarm_while) less than `budget` has passed. It reads
    /// [`Instant`](std::time::Instant), which a browser lacks, so use that call with the page's
    /// clock there.
    ///
    /// # Errors
    ///
    /// If an object cannot be built.
    #[cfg(all(feature = "std", not(all(target_family = "wasm", target_os = "unknown"))))]
    pub fn prewarm_for(&mut self, budget: core::time::Duration) -> Result<Progress> {
        let start = std::time::Instant::now();
        self.prewarm_while(|| start.elapsed() < budget)
    }

    /// How far [`prewarm`](Self::prewarm) has come.
    pub fn progress(&self) -> Progress {
        let globals = self.globals().into_iter().map(|(_, pool)| pool as &dyn AnyPool);
        let pools = self.pools().chain(globals).filter(|pool| !pool.has_fault());
        pools.fold(Progress::default(), |sum, pool| {
            let (size, stats) = (pool.settings().size, pool.stats());
            Progress {
                built: sum.built.saturating_add(size.min(stats.live + stats.idle)),
                total: sum.total.saturating_add(size),
            }
        })
    }

    /// Passes each pool's `prewarm` to `spend`, until that says that the budget is gone.
    fn warm_each(
        &mut self,
        spend: &mut dyn FnMut(Prewarm<'_>) -> Result<bool>,
    ) -> Result<Progress> {
        self.settle();
        let pools = self.pools.iter_mut().filter_map(|pool| pool.any_mut());
        for pool in pools.filter(|pool| !pool.has_fault()) {
            if !spend(&mut |budget| pool.prewarm(budget))? {
                return Ok(self.progress());
            }
        }
        for pool in self.shared_globals() {
            if !spend(&mut |budget| pool.prewarm(budget))? {
                break;
            }
        }
        Ok(self.progress())
    }

    /// The working pools of `shared` types that have no place here.
    pub(super) fn shared_globals(&self) -> impl Iterator<Item = &'static dyn SharedControl> {
        let pools = self.globals().into_iter().filter(|(_, pool)| !pool.has_fault());
        pools.filter_map(|(_, pool)| match pool.view() {
            View::Shared(pool) => Some(pool),
            View::Slots(_) => None,
        })
    }
}

type Prewarm<'a> = &'a mut dyn FnMut(usize) -> Result<usize>;
