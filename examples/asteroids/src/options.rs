//! The command line.

use anyhow::{Context as _, Result, bail};
use lexopt::prelude::*;

pub const USAGE: &str = "\
Usage: asteroids [OPTIONS]

  --seed S       seed the rocks (default: the clock, or 1 with --headless)
  --tuning FILE  the tuning file, reloaded whenever it is saved
  --save FILE    where F5 saves and F9 loads; with --headless, save there at the end
  --headless     let the autopilot play without a window, and print the outcome
  --frames N     with --headless: how many frames to play, at 60 a second (default: 3600)
  --load FILE    with --headless: go on from this save";

/// In a browser, the file is beside the page.
const TUNING: &str = if cfg!(target_family = "wasm") {
    "tuning.toml"
} else {
    concat!(env!("CARGO_MANIFEST_DIR"), "/tuning.toml")
};

#[derive(Debug, Default)]
pub struct Options {
    pub help: bool,
    pub headless: bool,
    pub frames: Option<u32>,
    pub seed: Option<u64>,
    pub tuning: String,
    pub save: Option<String>,
    pub load: Option<String>,
}

impl Options {
    pub fn from_env() -> Result<Self> {
        let mut options = Self { tuning: TUNING.into(), ..Self::default() };
        let mut parser = lexopt::Parser::from_args(std::env::args_os().skip(1));
        while let Some(argument) = parser.next()? {
            match argument {
                Short('h') | Long("help") => options.help = true,
                Long("headless") => options.headless = true,
                Long("frames") => {
                    options.frames = Some(parser.value()?.parse().context("--frames")?)
                }
                Long("seed") => options.seed = Some(parser.value()?.parse().context("--seed")?),
                Long("tuning") => options.tuning = parser.value()?.string()?,
                Long("save") => options.save = Some(parser.value()?.string()?),
                Long("load") => options.load = Some(parser.value()?.string()?),
                _ => bail!("{}; --help lists the options", argument.unexpected()),
            }
        }
        if !options.headless && (options.frames.is_some() || options.load.is_some()) {
            bail!("--frames and --load need --headless");
        }
        Ok(options)
    }
}
