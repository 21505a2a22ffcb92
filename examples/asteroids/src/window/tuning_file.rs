//! Applies the tuning file whenever it changes. A browser has no file watcher, so this polls.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context as _, anyhow};
use asteroids::game::Game;
use macroquad::prelude::*;
use pool_core::Level;

const POLL_SECONDS: f64 = 0.5;

/// The file's bytes, or why they could not be read.
type Contents = Result<Vec<u8>, String>;

pub struct TuningFile {
    path: String,
    reading: Option<Receiver<Contents>>,
    next_poll: f64,
    seen: Option<Contents>,
    error: Option<String>,
}

impl TuningFile {
    pub fn new(path: String) -> Self {
        Self { path, reading: None, next_poll: 0.0, seen: None, error: None }
    }

    /// What is wrong with the file as it stands. The last good tuning stays in force meanwhile.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }

    /// Returns a notice if an edit took effect.
    pub fn poll(&mut self, game: &mut Game) -> Option<String> {
        let contents = self.read().filter(|contents| self.seen.as_ref() != Some(contents))?;
        self.error = self.apply(&contents, game).err().map(|error| format!("{error:#}"));
        if let Some(error) = self.error() {
            warn!("{}", error);
        }
        let edited = self.seen.replace(contents).is_some();
        (edited && self.error.is_none()).then(|| "tuning reloaded".into())
    }

    fn apply(&self, contents: &Contents, game: &mut Game) -> anyhow::Result<()> {
        let name = Path::new(&self.path).file_name().unwrap_or_default().to_string_lossy();
        let bytes = contents.as_ref().map_err(|cause| anyhow!("{}: {cause}", self.path))?;
        let text = str::from_utf8(bytes).with_context(|| format!("{name}: save it as UTF-8"))?;
        Ok(game.tune(Level::parse(text, &name)?)?)
    }

    fn read(&mut self) -> Option<Contents> {
        if self.reading.is_none() && get_time() >= self.next_poll {
            let (sender, receiver) = channel();
            let path = if cfg!(target_family = "wasm") {
                // A new address each time gets past the browser's cache.
                format!("{}?{}", self.path, miniquad::date::now())
            } else {
                self.path.clone()
            };
            miniquad::fs::load_file(&path, move |bytes| {
                let _ = sender.send(bytes.map_err(|error| error.to_string()));
            });
            self.reading = Some(receiver);
        }
        let contents = self.reading.as_ref()?.try_recv().ok()?;
        (self.reading, self.next_poll) = (None, get_time() + POLL_SECONDS);
        Some(contents)
    }
}
