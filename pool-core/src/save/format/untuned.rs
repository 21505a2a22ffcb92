//! What a save keeps so that a level's overrides of the prototype can still be undone.

use alloc::boxed::Box;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::damaged;
use crate::level::data::{Node, Value};
use crate::level::prototype::{Tuner, Untuned, graft};
use crate::object::Blueprint;
use crate::{Poolable, Result};

/// No type nests its fields this deep, and it bounds the recursion in `tree`.
const DEEPEST: usize = 128;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Untuned", deny_unknown_fields)]
pub(super) struct UntunedRecord<Prototype> {
    /// As it was before the level.
    prototype: Prototype,
    /// The path to each field that the level set. Undoing needs no values.
    overridden: Vec<Vec<String>>,
}

impl<'a, T> UntunedRecord<&'a T> {
    pub(super) fn new(untuned: &'a Untuned<T>) -> Self {
        Self { prototype: &untuned.prototype, overridden: paths(&untuned.overrides) }
    }
}

impl<T: Poolable> UntunedRecord<T> {
    /// Tries the undoing on a spare object.
    pub(super) fn check(&self, name: &Arc<str>, blueprint: &Blueprint<T>) -> Result<()> {
        if self.overridden.iter().any(|path| path.len() > DEEPEST) {
            return Err(damaged(name, "a path in `overridden` is too long"));
        }
        graft(&mut blueprint.build(), &self.prototype, &tree(&self.overridden, 0))
            .map_err(|mistake| damaged(name, format_args!("in `overridden`, {mistake}")))
    }

    pub(super) fn into_untuned(self, tuner: Tuner) -> Box<Untuned<T>> {
        Box::new(Untuned::new(self.prototype, tree(&self.overridden, 0), tuner))
    }
}

fn paths(overrides: &Node) -> Vec<Vec<String>> {
    let mut all = Vec::new();
    for (key, value) in overrides.as_table().unwrap_or_default() {
        let mut tails = paths(value);
        tails.resize(tails.len().max(1), Vec::new());
        all.extend(
            tails.into_iter().map(|tail| [key.to_string()].into_iter().chain(tail).collect()),
        );
    }
    all
}

/// The table for `paths`, which agree in their first `depth` keys.
fn tree(paths: &[Vec<String>], depth: usize) -> Node {
    let groups = paths.chunk_by(|one, other| one.get(depth) == other.get(depth));
    let entries =
        groups.filter_map(|group| Some((&**group[0].get(depth)?, tree(group, depth + 1))));
    let table = Node::table(entries);
    if table.as_table().is_some_and(<[_]>::is_empty) { Value::Null.into() } else { table }
}
