//! Handles and pool ids in a save.

use alloc::borrow::Cow;
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::handle::key::{Key, NONE, SPENT};
use crate::registry::id::Place;
use crate::slots::identity::Identity;
use crate::{Handle, PoolId, Poolable};

/// As text, slot, generation and tag are `"12v3p0"`: a 64-bit number would lose digits in many JSON
/// tools, and a list cannot be a key in a map.
impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (slot, generation, tag) = (self.index() as u32, self.generation(), self.tag());
        if serializer.is_human_readable() {
            serializer.collect_str(&format_args!("{slot}v{generation}p{tag}"))
        } else {
            (slot, generation, tag).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (slot, generation, tag) = if deserializer.is_human_readable() {
            deserializer.deserialize_str(KeyText)?
        } else {
            Deserialize::deserialize(deserializer)?
        };
        if slot as usize >= NONE || !(1..SPENT).contains(&generation) {
            return Err(de::Error::custom(format_args!(
                "no pool issues a handle with slot {slot} and generation {generation}"
            )));
        }
        Ok(Self::new(generation, tag, slot as usize))
    }
}

struct KeyText;

impl de::Visitor<'_> for KeyText {
    type Value = (u32, u32, u16);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a handle, such as \"12v3p0\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        let parse = || {
            let (slot, rest) = text.split_once('v')?;
            let (generation, tag) = rest.split_once('p')?;
            Some((slot.parse().ok()?, generation.parse().ok()?, tag.parse().ok()?))
        };
        parse().ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}

/// The handle works again once its pool or registry is loaded from a save of the same moment.
impl<T> Serialize for Handle<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.key.serialize(serializer)
    }
}

impl<'de, T> Deserialize<'de> for Handle<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Key::deserialize(deserializer).map(Self::new)
    }
}

/// A declared pool goes by its name, so that the order of `named(..)` can change.
#[derive(Serialize, Deserialize)]
#[serde(rename = "PoolId", rename_all = "lowercase")]
enum IdRecord {
    Declared(Cow<'static, str>),
    Registered(Identity),
}

fn declared_name<T: Poolable>(ordinal: u16) -> Option<&'static str> {
    Some(T::POOLS.get(usize::from(ordinal))?.name)
}

impl<T: Poolable, P> Serialize for PoolId<T, P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = match self.place {
            Place::Registered(identity) => IdRecord::Registered(identity),
            Place::Declared(ordinal) => match declared_name::<T>(ordinal) {
                Some(name) => IdRecord::Declared(name.into()),
                None => return Err(ser::Error::custom("the id's type does not declare its pool")),
            },
        };
        record.serialize(serializer)
    }
}

impl<'de, T: Poolable, P> Deserialize<'de> for PoolId<T, P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = match IdRecord::deserialize(deserializer)? {
            IdRecord::Registered(identity) => return Ok(Self::new(Place::Registered(identity))),
            IdRecord::Declared(name) => name,
        };
        match (0..=u16::MAX).map_while(declared_name::<T>).position(|declared| declared == name) {
            Some(ordinal) => Ok(Self::new(Place::Declared(ordinal as u16))),
            None => Err(de::Error::custom(format_args!(
                "`{}` declares no pool called `{}`",
                T::NAME,
                crate::text::Printable(&name)
            ))),
        }
    }
}
