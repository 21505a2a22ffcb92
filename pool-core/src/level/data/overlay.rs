//! Reads a level's value laid over a prototype's.
//!
//! The two are merged while they are read, because only the type being read can tell a struct from
//! a map or an enum, and which names it has.

use alloc::string::ToString;
use alloc::vec::{self, Vec};

use serde::de::value::{MapAccessDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, Error as _, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::audit::{Audit, Keys};
use super::{Node, Value, pick};
use crate::level::Mistake;

/// Tables override only the keys that they have. Any other value replaces the one beneath.
#[derive(Clone, Copy)]
pub(crate) struct Overlay<'a> {
    top: &'a Node,
    beneath: Option<&'a Node>,
    source: Source,
    audit: &'a Audit,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// A person wrote it, so its names are checked.
    Level,
    /// As `Level`, but a table's key, which TOML makes text even if it is a number.
    Key,
    Prototype,
}

impl<'a> Overlay<'a> {
    pub(crate) fn new(top: &'a Node, beneath: Option<&'a Node>, audit: &'a Audit) -> Self {
        Self { top, beneath, source: Source::Level, audit }
    }

    fn part(self, top: &'a Node, beneath: Option<&'a Node>) -> Self {
        Self { top, beneath, ..self }
    }

    /// The entries of both tables. `names` are those of a struct.
    fn merge(
        self,
        stated: &'a [(Node, Node)],
        names: Option<&'static [&'static str]>,
    ) -> Result<Entries<'a>, Mistake> {
        let beneath = self.beneath.and_then(Node::as_table).unwrap_or_default();
        let (keys, stated_keys) = (Keys::of(beneath), Keys::of(stated));
        let mut inherited: Vec<_> = beneath.iter().map(Some).collect();
        let mut entries = Vec::new();
        for (key, value) in stated {
            let typed = key.to_string();
            let name = match names.map(|names| (pick(&typed, names), names)) {
                Some((None, _)) if self.source == Source::Prototype => continue,
                Some((None, names)) => {
                    return Err(Mistake::unknown_field(&typed, names).at(key.line));
                }
                known => known.and_then(|(name, _)| name),
            };
            if name.is_some() {
                self.audit.recognise(key);
            }
            // In a map, another entry that spells the old key exactly has the better claim.
            let is_free = |place: &usize| {
                let rival = stated_keys.find(&beneath[*place].0.to_string());
                rival.is_none_or(|rival| core::ptr::eq(&stated[rival].0, key))
            };
            let place = keys.find(name.unwrap_or(&typed)).filter(is_free);
            let old = place.and_then(|place| inherited[place].take());
            let name = name.or_else(|| old?.0.as_text());
            entries.push(Entry { key, name, value: self.part(value, old.map(|(_, old)| old)) });
        }
        let is_read = |key: &Node| {
            names.is_none_or(|names| key.as_text().is_some_and(|key| names.contains(&key)))
        };
        for (key, top) in inherited.into_iter().flatten().filter(|(key, _)| is_read(key)) {
            let value = Self { top, beneath: None, source: Source::Prototype, ..self };
            entries.push(Entry { key, name: None, value });
        }
        Ok(Entries::new(entries))
    }

    fn whole_number<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let text = self.top.as_text().filter(|_| self.source == Source::Key);
        match text.and_then(|text| text.parse::<i128>().ok()) {
            Some(number) => Overlay::new(&Value::signed(number).into(), None, self.audit)
                .deserialize_any(visitor),
            None => self.deserialize_any(visitor),
        }
    }
}

macro_rules! whole_numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
            self.whole_number(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Overlay<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let read = match &self.top.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            Value::Natural(number) => match u64::try_from(*number) {
                Ok(number) => visitor.visit_u64(number),
                Err(_) => visitor.visit_u128(*number),
            },
            Value::Negative(number) => match i64::try_from(*number) {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => visitor.visit_i128(*number),
            },
            Value::Float(number) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_str(text),
            Value::List(items) => {
                SeqDeserializer::new(items.iter().map(|item| self.part(item, None)))
                    .deserialize_any(visitor)
            }
            Value::Table(stated) => visitor.visit_map(self.merge(stated, None)?),
        };
        read.map_err(|mistake| mistake.at(self.top.line))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match self.top.as_table() {
            Some(stated) => visitor.visit_map(self.merge(stated, Some(names))?),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match (self.top.as_text(), self.top.as_table()) {
            (Some(typed), _) => {
                visitor.visit_enum(pick(typed, names).unwrap_or(typed).into_deserializer())
            }
            (_, Some([(key, value)])) => {
                let name = key.as_text().and_then(|typed| pick(typed, names));
                let old = self.beneath.and_then(Node::as_table).and_then(<[_]>::first);
                let old = old.filter(|(old, _)| old.as_text() == name).map(|(_, old)| old);
                self.audit.recognise(key);
                let entry = Entry { key, name, value: self.part(value, old) };
                visitor.visit_enum(MapAccessDeserializer::new(Entries::new([entry].into())))
            }
            _ => Err(self.top.instead_of(&alloc::format!("one of \"{}\"", names.join("\", \"")))),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.top.value {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.top.value {
            Value::Float(number) if number.is_finite() && (number as f32).is_infinite() => {
                Err(self.top.instead_of("a number that fits an f32"))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    whole_numbers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
    }

    forward_to_deserialize_any! {
        bool f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map
        identifier ignored_any
    }
}

impl IntoDeserializer<'_, Mistake> for Overlay<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

#[derive(Clone, Copy)]
struct Entry<'a> {
    key: &'a Node,
    /// The key as the type spells it.
    name: Option<&'a str>,
    value: Overlay<'a>,
}

struct Entries<'a> {
    rest: vec::IntoIter<Entry<'a>>,
    current: Option<Entry<'a>>,
}

impl<'a> Entries<'a> {
    fn new(entries: Vec<Entry<'a>>) -> Self {
        Self { rest: entries.into_iter(), current: None }
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Mistake;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Mistake> {
        self.current = self.rest.next();
        let Some(Entry { key, name, value }) = self.current else { return Ok(None) };
        let name = name.map(Node::text);
        let top = name.as_ref().unwrap_or(key);
        let read = seed.deserialize(Overlay { top, beneath: None, source: Source::Key, ..value });
        read.map(Some).map_err(|mistake| mistake.at(key.line))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mistake> {
        let entry = self.current.take().ok_or_else(|| Mistake::new("a value has no key"))?;
        seed.deserialize(entry.value).map_err(|mistake| mistake.within(entry.key, entry.key.line))
    }
}
