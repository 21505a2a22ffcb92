//! Fields whose serde form differs from their layout.

use pool_core::{Poolable, Registry};
use serde::{Deserialize, Serialize};

use crate::{applied, assert_says, refusal};

#[derive(Clone, Default, Serialize, Deserialize)]
struct Hull {
    plates: u8,
    #[serde(skip_deserializing)]
    mass: u8,
}

#[derive(Poolable, Serialize, Deserialize)]
#[serde(transparent)]
struct Metres {
    value: f32,
}

#[derive(Poolable, Serialize, Deserialize)]
struct Barge {
    hull: Hull,
    length: Metres,
    crew: u8,
}

#[test]
fn a_field_that_serde_only_writes_cannot_be_set_and_hinders_no_other() {
    assert_eq!(applied("Barge.prototype.crew = 3")[Barge::POOL].prototype().crew, 3);
    let error = refusal(&mut Registry::new(), "Barge.prototype.hull.mass = 3");
    assert_says(&error, 1, "unknown key `mass`");
}

#[test]
fn a_nested_object_that_is_written_as_one_value_is_set_whole() {
    assert_eq!(applied("Barge.prototype.length = 3")[Barge::POOL].prototype().length.value, 3.0);
}
