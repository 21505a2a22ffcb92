//! Asteroids without a window: the rules, and a pilot to play by them.
//!
//! Nothing in this library draws, or reads a key or a clock. Start reading at [`game::Game::step`].

pub mod autopilot;
pub mod game;
pub mod headless;
pub mod rewind;
