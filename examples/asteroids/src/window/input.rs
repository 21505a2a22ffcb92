//! Keys and the mouse.

use asteroids::game::{Controls, Steer};
use macroquad::prelude::*;

use super::canvas::Canvas;

/// How the ship is flown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Keyboard,
    Mouse,
    Autopilot,
}

impl Scheme {
    pub fn help(self) -> &'static str {
        match self {
            Self::Keyboard => "arrows or A, D and W fly, space fires",
            Self::Mouse => "mouse aims, click fires, W or up thrusts",
            Self::Autopilot => "the autopilot is flying",
        }
    }

    /// `other`, or back to the keyboard if that is in use already.
    pub fn toggle(self, other: Self) -> Self {
        if self == other { Self::Keyboard } else { other }
    }
}

/// What the player's hands ask for, or nothing if the autopilot has the ship.
pub fn controls(scheme: Scheme, canvas: &Canvas) -> Option<Controls> {
    let thrust = any_held(&[KeyCode::Up, KeyCode::W]);
    let fire = any_held(&[KeyCode::Space]);
    match scheme {
        Scheme::Keyboard => {
            let left = any_held(&[KeyCode::Left, KeyCode::A]);
            let right = any_held(&[KeyCode::Right, KeyCode::D]);
            let steer = match (left, right) {
                (true, false) => Steer::Left,
                (false, true) => Steer::Right,
                _ => Steer::Straight,
            };
            Some(Controls { steer, thrust, fire })
        }
        Scheme::Mouse => Some(Controls {
            steer: Steer::Towards(canvas.mouse()),
            thrust: thrust || clicked(MouseButton::Right),
            fire: fire || clicked(MouseButton::Left),
        }),
        Scheme::Autopilot => None,
    }
}

// A quick tap can begin and end between two frames, so these count a press too.
pub fn any_held(keys: &[KeyCode]) -> bool {
    keys.iter().any(|key| is_key_down(*key) || is_key_pressed(*key))
}

fn clicked(button: MouseButton) -> bool {
    is_mouse_button_down(button) || is_mouse_button_pressed(button)
}
