//! Things that are about to happen.

use core::time::Duration;

use pool_core::{Handle, Poolable, Registry};
use serde::{Deserialize, Serialize};

/// What a [`Cue`] brings on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Entrance {
    /// The next wave of rocks.
    #[default]
    Wave,
    /// The player's next life.
    Ship,
    /// A flying saucer.
    Ufo,
}

/// An object that only waits for its timer, so that waiting is saved, rewound and cleared along
/// with everything else.
#[derive(Debug, Poolable, Serialize, Deserialize)]
#[pool(size = 3, policy = grow)]
pub struct Cue(pub Entrance);

impl Cue {
    /// The cue that `entrance` waits for, if it is on its way.
    pub fn find(pools: &Registry, entrance: Entrance) -> Option<Handle<Self>> {
        pools.iter::<Self>().find(|(_, cue)| cue.0 == entrance).map(|(handle, _)| handle)
    }

    /// Sees to it that `entrance` comes after `delay` at the latest.
    pub(super) fn set(pools: &mut Registry, entrance: Entrance, delay: Duration) {
        let cue = Self::find(pools, entrance)
            .or_else(|| Self::take_with(pools, |cue| cue.0 = entrance).ok());
        if let Some(cue) = cue
            && pools.time_left(cue).is_none_or(|left| left > delay)
        {
            let _ = pools.release_after(cue, delay);
        }
    }
}
