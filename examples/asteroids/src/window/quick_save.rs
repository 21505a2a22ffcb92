//! Where F5 puts the game: in a file, or in memory if there are no files.

use std::fs::{self, File};

use anyhow::{Context as _, Result};
use asteroids::game::Game;

pub enum QuickSave {
    File(String),
    Memory(Option<Vec<u8>>),
}

impl QuickSave {
    pub fn new(path: Option<String>) -> Self {
        if cfg!(target_family = "wasm") {
            Self::Memory(None)
        } else {
            Self::File(path.unwrap_or_else(|| "asteroids.save".into()))
        }
    }

    pub fn save(&mut self, game: &Game) -> Result<()> {
        let bytes = game.save()?;
        match self {
            Self::Memory(slot) => *slot = Some(bytes),
            Self::File(path) => {
                // The old save stays whole until the new one is.
                let draft = format!("{path}.new");
                fs::write(&draft, bytes)
                    .and_then(|()| fs::rename(draft, &path))
                    .context(path.clone())?;
            }
        }
        Ok(())
    }

    pub fn load(&self, game: &mut Game) -> Result<()> {
        match self {
            Self::Memory(slot) => game.load(slot.as_deref().context("nothing is saved yet")?)?,
            Self::File(path) => {
                game.load(File::open(path).context(path.clone())?).context(path.clone())?
            }
        }
        Ok(())
    }
}
