//! The keys of a level's tables, read and written.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::ToString;
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{Node, Value, pick, unknown};
use crate::level::Mistake;
use crate::text::same_letters;
use crate::{Level, LevelPool, MAX_OBJECTS, Result};

const KEYS: &[&str] =
    &["base", "size", "policy", "max", "max_idle", "order", "hooks", "persistent", "prototype"];

/// How a file lifts a limit, since TOML has no null.
const NO_LIMIT: &str = "none";

impl Level {
    pub(crate) fn from_node(root: &Node, file: Option<Arc<str>>) -> Result<Self> {
        let fail = |mistake: Mistake, pool| mistake.into_error(file.as_ref(), pool);
        let tables =
            root.as_table().ok_or_else(|| fail(root.instead_of("a table for each pool"), None))?;
        let mut pools = Vec::new();
        for (name, table) in tables {
            let mut pool = LevelPool { line: name.line, ..LevelPool::new(&name.to_string()) };
            let Some(entries) = table.as_table() else {
                let expected = "a table of settings under a pool's name, as in `[Bullet]`";
                return Err(fail(table.instead_of(expected).within(name, None), None));
            };
            if let Err(mistake) = pool.read(entries) {
                return Err(mistake.into_error(file.as_ref(), Some(&pool.name)));
            }
            pools.push(pool);
        }
        Ok(Self { file, pools })
    }
}

impl LevelPool {
    fn read(&mut self, entries: &[(Node, Node)]) -> Result<(), Mistake> {
        let mut seen = BTreeSet::new();
        for (typed, value) in entries {
            let key = pick(&typed.to_string(), KEYS).ok_or_else(|| unknown_key(typed))?;
            if !seen.insert(key) {
                return Err(Mistake::new(format_args!("`{key}` is set twice")).at(typed.line));
            }
            self.read_value(key, value).map_err(|mistake| mistake.within(key, typed.line))?;
            self.key_lines.extend(typed.line.map(|line| (key, line)));
        }
        Ok(())
    }

    fn read_value(&mut self, key: &str, node: &Node) -> Result<(), Mistake> {
        let settings = &mut self.settings;
        match key {
            "base" => {
                let name = node.as_text().ok_or_else(|| node.instead_of("a pool's name in quotes"));
                self.base = Some(name?.into());
            }
            "size" => settings.size = Some(count(node, "")?),
            "policy" => settings.policy = Some(node.read()?),
            "max" => settings.max = Some(limit(node)?),
            "max_idle" => settings.max_idle = Some(limit(node)?),
            "order" => settings.order = Some(node.read()?),
            "hooks" => settings.hooks = Some(node.read()?),
            "persistent" => settings.persistent = Some(node.read()?),
            _ => {
                node.as_table().ok_or_else(|| node.instead_of("a table of fields"))?;
                self.prototype = Some(Ok(node.clone()));
            }
        }
        Ok(())
    }

    fn to_node(&self) -> Result<Node, Mistake> {
        let settings = &self.settings;
        let limit = |limit: Option<usize>| limit.map_or(Ok(Node::text(NO_LIMIT)), node_of);
        let values: [_; KEYS.len()] = [
            self.base.as_deref().map(node_of),
            settings.size.map(node_of),
            settings.policy.map(node_of),
            settings.max.map(limit),
            settings.max_idle.map(limit),
            settings.order.map(node_of),
            settings.hooks.map(node_of),
            settings.persistent.map(node_of),
            self.prototype.clone(),
        ];
        let stated = KEYS.iter().zip(values).filter_map(|(key, node)| Some((*key, node?)));
        let entries: Result<Vec<_>, _> = stated.map(|(key, node)| Ok((key, node?))).collect();
        entries.map(Node::table)
    }
}

fn node_of(value: impl Serialize) -> Result<Node, Mistake> {
    Node::of(&value)
}

fn unknown_key(typed: &Node) -> Mistake {
    let mistake = unknown("key", &typed.to_string(), KEYS);
    Mistake::new(format_args!("{mistake} (an object's fields go under `prototype`)")).at(typed.line)
}

fn count(node: &Node, or_else: &str) -> Result<usize, Mistake> {
    match node.value {
        Value::Natural(count) if count <= MAX_OBJECTS as u128 => Ok(count as usize),
        _ => Err(node.instead_of(&format!("a whole number from 0 to {MAX_OBJECTS}{or_else}"))),
    }
}

fn limit(node: &Node) -> Result<Option<usize>, Mistake> {
    if node.value == Value::Null || node.as_text().is_some_and(|text| same_letters(text, NO_LIMIT))
    {
        return Ok(None);
    }
    count(node, &format!(" or \"{NO_LIMIT}\"")).map(Some)
}

/// A map from each pool's name to its settings, as in a level file.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tables = self.pools.iter().map(|pool| Ok((&*pool.name, pool.to_node()?)));
        let tables: Result<Vec<_>, Mistake> = tables.collect();
        serializer.collect_map(tables.map_err(ser::Error::custom)?)
    }
}

/// Needs a self-describing format, such as JSON, RON or YAML.
impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_node(&Node::deserialize(deserializer)?, None).map_err(de::Error::custom)
    }
}
