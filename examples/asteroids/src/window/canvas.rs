//! The field, fitted into a window of any shape, and the ink to draw on it.

use asteroids::game::FIELD;
use macroquad::prelude::*;

pub const SPACE: Color = Color::from_hex(0x0a0e1a);
pub const INK: Color = Color::from_hex(0xe6edf7);
pub const FAINT: Color = Color::from_hex(0x7d8aa5);
pub const FRIEND: Color = Color::from_hex(0x5ee0ff);
pub const FOE: Color = Color::from_hex(0xff6b8b);
pub const FIRE: Color = Color::from_hex(0xffc15e);

/// Where the field lies in the window.
pub struct Canvas {
    corner: Vec2,
    scale: f32,
}

impl Canvas {
    pub fn fit() -> Self {
        let window = vec2(screen_width(), screen_height());
        let scale = (window / FIELD).min_element().max(0.01);
        Self { corner: (window - FIELD * scale) / 2.0, scale }
    }

    /// Clears the window. What is drawn next is in field units, and cut off at the field's edges.
    pub fn begin(&self) {
        let corner = (self.corner * screen_dpi_scale()).as_ivec2();
        let size = (FIELD * self.scale * screen_dpi_scale()).as_ivec2();
        clear_background(BLACK);
        set_camera(&Camera2D {
            target: FIELD / 2.0,
            zoom: 2.0 / FIELD,
            viewport: Some((corner.x, corner.y, size.x, size.y)),
            ..Camera2D::default()
        });
        draw_rectangle(0.0, 0.0, FIELD.x, FIELD.y, SPACE);
    }

    pub fn mouse(&self) -> Vec2 {
        (Vec2::from(mouse_position()) - self.corner) / self.scale
    }
}

pub fn line(from: Vec2, to: Vec2, color: Color) {
    draw_line(from.x, from.y, to.x, to.y, 1.6, color);
}

/// A closed shape, turned by `angle` and moved to `centre`.
pub fn outline(corners: &[Vec2], centre: Vec2, angle: f32, color: Color) {
    let turn = Vec2::from_angle(angle);
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        line(centre + turn.rotate(*from), centre + turn.rotate(*to), color);
    }
}

/// Which part of a text lies at the place given.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// The built-in font is sharp at multiples of 16.
pub fn text(text: &str, place: Vec2, size: u16, align: Align, color: Color) {
    let share = [0.0, 0.5, 1.0][align as usize];
    let left = place.x - measure_text(text, None, size, 1.0).width * share;
    draw_text(text, left.round(), place.y.round(), size.into(), color);
}
