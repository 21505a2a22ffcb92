//! A mistake in a level is named in the writer's terms.

use pool_core::{Level, Poolable, Registry};
use serde::de::value::{BytesDeserializer, Error};
use serde::{Deserialize, Serialize};

use crate::{assert_says, refusal};

#[test]
fn a_mistake_is_named_on_its_own_line() {
    let pools = &mut Registry::new();
    for (line, words) in [
        ("Bullet.size = {}", "found a table"),
        ("Bullet.size =", ""),
        ("Bullet.policy = 'fixed", ""),
        ("zzz.size = 1", "To declare a variant, add `base"),
    ] {
        assert_says(&refusal(pools, &format!("\n{line}\nSound.size = 1")), 2, words);
    }
}

#[test]
fn other_formats_hear_what_a_level_cannot_hold() {
    let error = serde_json::from_str::<Level>(r#"{ "Bullet": null }"#).unwrap_err();
    assert!(error.to_string().contains("found nothing"), "{error}");
    let error = Level::deserialize(BytesDeserializer::<Error>::new(b"size")).unwrap_err();
    assert!(error.to_string().contains("expected a number, string"), "{error}");
}

#[test]
fn a_stray_key_is_found_in_an_array_and_in_a_struct_without_fields() {
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Step {
        Walk { metres: u8 },
    }

    #[derive(Clone, Default, Serialize, Deserialize)]
    struct Marker {}

    #[derive(Poolable, Serialize, Deserialize)]
    struct Patrol {
        steps: Vec<Step>,
        marker: Marker,
    }

    let pools = &mut Registry::new();
    for (field, words) in [
        ("steps = [{ kind = 'Walk', metres = 1, pace = 2 }]", "unknown key `pace`"),
        ("marker.colour = 1", "unknown key `colour`; there are none here"),
    ] {
        assert_says(&refusal(pools, &format!("Patrol.prototype.{field}")), 1, words);
    }
}
