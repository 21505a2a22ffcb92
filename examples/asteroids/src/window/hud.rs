//! The score, the lives, and what the game has to say.

use core::f32::consts::FRAC_PI_2;

use asteroids::game::{Cue, Entrance, FIELD, Game};
use macroquad::prelude::*;

use super::canvas::{Align, FAINT, FOE, FRIEND, INK, SPACE, outline, text};
use super::input::Scheme;
use super::scene::HULL;

const KEYS: &str =
    "M mouse  O autopilot  P pause  R restart  Backspace rewind  F5 save  F9 load  Tab pools";

pub fn draw(game: &Game, scheme: Scheme) {
    let progress = game.progress();
    text(&format!("{:06}", progress.score), vec2(16.0, 40.0), 48, Align::Left, INK);
    for life in 0..progress.lives {
        outline(&HULL, vec2(28.0 + 28.0 * f32::from(life), 70.0), -FRAC_PI_2, FRIEND);
    }
    let status = format!("wave {}  rocks {}", progress.wave, progress.rocks);
    text(&status, vec2(18.0, 104.0), 16, Align::Left, FAINT);
    text(scheme.help(), vec2(FIELD.x / 2.0, FIELD.y - 28.0), 16, Align::Centre, FAINT);
    text(KEYS, vec2(FIELD.x / 2.0, FIELD.y - 10.0), 16, Align::Centre, FAINT);
}

/// What the game itself has to announce, if anything.
pub fn headline(game: &Game) -> Option<String> {
    if game.is_over() {
        return Some("GAME OVER".into());
    }
    let next = game.progress().wave.saturating_add(1);
    Cue::find(game.pools(), Entrance::Wave).map(|_| format!("WAVE {next}"))
}

pub fn draw_headline(headline: &str) {
    text(headline, vec2(FIELD.x / 2.0, FIELD.y * 0.4), 64, Align::Centre, INK);
}

pub fn draw_notice(notice: &str) {
    draw_lines(notice, FIELD.y - 56.0, FRIEND);
}

pub fn draw_error(error: &str) {
    draw_lines(error, FIELD.y - 110.0, FOE);
}

/// Wraps `message`, and ends it at `bottom`.
fn draw_lines(message: &str, bottom: f32, color: Color) {
    let lines = textwrap::wrap(message, 128);
    for (row, line) in lines.iter().rev().enumerate() {
        let baseline = bottom - 18.0 * row as f32;
        draw_rectangle(0.0, baseline - 13.0, FIELD.x, 18.0, SPACE.with_alpha(0.8));
        text(line, vec2(18.0, baseline), 16, Align::Left, color);
    }
}
