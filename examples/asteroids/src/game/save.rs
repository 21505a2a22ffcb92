//! A game as bytes: a signature, a hash of the rest, and the rest in postcard.

use core::hash::Hasher as _;
use std::io::Read;

use anyhow::{Context as _, Result, ensure};
use fnv::FnvHasher;
use pool_core::{ColumnPool, Pool, Saved};

use super::{Bullet, Cue, Debris, FloatingScore, Game, Progress, Rock, Ship, Ufo};

type Pools = (
    Pool<Ship>,
    Pool<Rock>,
    Pool<Ufo>,
    Pool<Bullet>,
    Pool<Cue>,
    Pool<FloatingScore>,
    ColumnPool<Debris>,
);

const SIGNATURE: &[u8] = b"asteroids 1\n";
const MAX_MIB: usize = 64;

impl Game {
    /// The game as bytes, for [`load`](Self::load) in this process or another.
    pub fn save(&self) -> Result<Vec<u8>> {
        let state = postcard::to_vec(&(self.progress, self.pools.save::<Pools>()?))?;
        let bytes = [SIGNATURE, &hash(&state), &state].concat();
        check_length(&bytes)?;
        Ok(bytes)
    }

    /// Goes on from a save, with the present tuning. A damaged save changes nothing.
    pub fn load(&mut self, save: impl Read) -> Result<()> {
        let mut bytes = Vec::new();
        save.take((MAX_MIB as u64 + 1) << 20).read_to_end(&mut bytes)?;
        check_length(&bytes)?;
        let rest = bytes.strip_prefix(SIGNATURE).context("this is not a save of this game")?;
        let intact = rest.split_first_chunk().filter(|(stated, state)| **stated == hash(state));
        let (_, state) = intact.context("the save was cut short or changed")?;

        let (progress, pools): (Progress, Saved<Pools>) =
            postcard::from_bytes(state).context("the save is from another version of the game")?;
        self.pools.load(pools)?;
        self.progress = progress;
        Ok(self.pools.apply(&self.tuning)?)
    }
}

/// The pools check their own bookkeeping, but only this can tell that a score or a speed changed.
fn hash(state: &[u8]) -> [u8; 8] {
    let mut hasher = FnvHasher::default();
    hasher.write(state);
    hasher.finish().to_le_bytes()
}

fn check_length(bytes: &[u8]) -> Result<()> {
    ensure!(bytes.len() <= MAX_MIB << 20, "a save can be at most {MAX_MIB} MiB long");
    Ok(())
}
