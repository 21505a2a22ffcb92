//! The numbers that `tuning.toml` sets, and explains. Each spec hangs from a pool's prototype.

use core::time::Duration;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

/// Declares a struct of amounts, each with its default.
macro_rules! spec {
    ($name:ident { $($field:ident: $default:literal),+ }) => {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            $(#[serde(deserialize_with = "amount")] pub $field: f32),+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }
    };
}

spec!(ShipSpec { thrust: 340.0, drag: 0.5, turn_speed: 260.0, reload: 0.18, invulnerability: 3.0 });
spec!(RockSpec { speed: 55.0, split_angle: 35.0, split_boost: 1.45 });
spec!(BulletSpec { speed: 520.0, lifetime: 0.9 });
spec!(UfoSpec { speed: 120.0, interval: 14.0, reload: 1.2, scatter: 22.0 });

const MAX_AMOUNT: f32 = 10_000.0;

/// TOML allows `nan`, `inf` and `-1`, and none of them is a speed or a time.
fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    let value = f32::deserialize(deserializer)?;
    if (0.0..=MAX_AMOUNT).contains(&value) {
        Ok(value)
    } else {
        Err(D::Error::custom(format_args!("{value} is not between 0 and {MAX_AMOUNT}")))
    }
}

pub(super) fn seconds(amount: f32) -> Duration {
    Duration::from_secs_f32(amount)
}
