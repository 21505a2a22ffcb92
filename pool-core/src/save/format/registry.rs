//! Writing a registry, and reading it back as a [`Saved`].

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::ser::SerializeTuple as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::header::Header;
use super::{PoolTypes, Version};
use crate::handle::key::Key;
use crate::pool::storage::broken;
use crate::registry::catalog::Registration;
use crate::registry::layout::Layout;
use crate::slots::identity::Identity;
use crate::{AnyPool, MAX_POOLS, RegistryOf, Result, Threaded, Threading};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Registry", deny_unknown_fields)]
pub(super) struct RegistryRecord<Pools> {
    version: Version,
    /// By tag: nothing, or a header and then the objects. That pair is a list, because tools
    /// reorder the keys of a map, and the header says how to read the objects.
    pub(super) pools: Pools,
    pub(super) free: Vec<Identity>,
    pub(super) orphans: Vec<Key>,
}

/// A registry's [`save`](RegistryOf::save), read back for [`load`](RegistryOf::load).
///
/// ```
/// use pool_core::{Handle, Pool, Poolable, Registry, Saved};
///
/// #[derive(Poolable, serde::Serialize, serde::Deserialize)]
/// struct Ship {
///     fuel: u32,
/// }
///
/// let mut pools = Registry::new();
/// let ship = Ship::take_with(&mut pools, |ship| ship.fuel = 80)?;
/// let text = serde_json::to_string(&(ship, pools.save::<Pool<Ship>>()?))?;
///
/// let (ship, saved): (Handle<Ship>, Saved<Pool<Ship>>) = serde_json::from_str(&text)?;
/// let mut pools = Registry::new();
/// pools.load(saved)?;
/// assert_eq!(pools[ship].fuel, 80);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Deserialize)]
#[serde(transparent, bound = "")]
pub struct Saved<Types: PoolTypes<M>, M: Threading = Threaded>(
    pub(super) RegistryRecord<ReadPools<Types, M>>,
);

impl<Types: PoolTypes<M>, M: Threading> fmt::Debug for Saved<Types, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.0.pools.headers.iter().flatten().map(|header| &header.name);
        f.write_str("Saved")?;
        f.debug_list().entries(names).finish()
    }
}

impl<M: Threading> RegistryOf<M> {
    /// The registry's state, for any serde format to write. Read it back as a [`Saved`].
    ///
    /// It holds what a [`Snapshot`](crate::Snapshot) holds, but for constructors. Of a pool whose
    /// type is not among `Types`, it holds no prototype and no object.
    ///
    /// # Errors
    ///
    /// If such a pool has live objects, or [`scope`](Self::scope) has lent a pool out.
    pub fn save<Types: PoolTypes<M>>(&self) -> Result<impl Serialize> {
        let mut layout = Layout::EMPTY;
        self.capture_layout(&mut layout)?;
        let listed = listed::<Types, M>();
        let mut pools = Vec::new();
        for (tag, entry) in layout.entries.iter().enumerate() {
            pools.push(match entry.as_ref().zip(self.pool_at(tag)) {
                Some((entry, pool)) => {
                    let header = Header::new(entry, pool, &listed)?;
                    Some(WrittenPool::<Types, M> { header, pool, types: PhantomData })
                }
                None => None,
            });
        }
        // A key alone does not tell its type, so those of another type than their pool's stay out.
        let orphans = layout.orphans.iter().filter(|orphan| self.core_of(**orphan).is_some());
        let orphans = orphans.map(|orphan| orphan.key).collect();
        Ok(RegistryRecord { version: Version, pools, free: layout.free, orphans })
    }
}

fn listed<Types: PoolTypes<M>, M: Threading>() -> Vec<Registration> {
    let mut listed = Vec::new();
    Types::list(&mut listed);
    listed
}

struct WrittenPool<'a, Types, M> {
    header: Header,
    pool: &'a dyn AnyPool,
    types: PhantomData<(Types, M)>,
}

impl<Types: PoolTypes<M>, M: Threading> Serialize for WrittenPool<'_, Types, M> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        let mut pair = serializer.serialize_tuple(2)?;
        pair.serialize_element(&self.header)?;
        match self.header.listed.and(self.header.slots.as_ref()) {
            Some(slots) => Types::write(self.pool, slots, &mut pair).unwrap_or_else(|| broken())?,
            None => pair.serialize_element(&())?,
        }
        pair.end()
    }
}

/// The pools read so far.
pub(super) struct ReadPools<Types: PoolTypes<M>, M: Threading> {
    pub(super) listed: Vec<Registration>,
    /// By tag.
    pub(super) headers: Vec<Option<Header>>,
    pub(super) objects: Types::Read,
}

impl<'de, Types: PoolTypes<M>, M: Threading> Deserialize<'de> for ReadPools<Types, M> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (listed, objects) = (listed::<Types, M>(), Types::Read::default());
        deserializer.deserialize_seq(Self { listed, headers: Vec::new(), objects })
    }
}

impl<'de, Types: PoolTypes<M>, M: Threading> Visitor<'de> for ReadPools<Types, M> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of at most {MAX_POOLS} pools")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut places: A) -> Result<Self, A::Error> {
        while let Some(header) = places.next_element_seed(NextPlace(&mut self))? {
            self.headers.push(header);
            if self.headers.len() > MAX_POOLS {
                return Err(de::Error::invalid_length(self.headers.len(), &self));
            }
        }
        Ok(self)
    }
}

/// Reads one place: it keeps the objects, and returns the header.
struct NextPlace<'a, Types: PoolTypes<M>, M: Threading>(&'a mut ReadPools<Types, M>);

impl<'de, Types: PoolTypes<M>, M: Threading> DeserializeSeed<'de> for NextPlace<'_, Types, M> {
    type Value = Option<Header>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_option(self)
    }
}

impl<'de, Types: PoolTypes<M>, M: Threading> Visitor<'de> for NextPlace<'_, Types, M> {
    type Value = Option<Header>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a pool's header and its objects")
    }

    fn visit_none<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_tuple(2, self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pair: A) -> Result<Self::Value, A::Error> {
        let Some(header) = pair.next_element::<Header>()? else {
            return Err(de::Error::invalid_length(0, &self));
        };
        let ReadPools { listed, headers, objects } = &mut *self.0;
        let complete = match header.listed_type(listed).map_err(de::Error::custom)? {
            Some(registration) => {
                let pool = (headers.len(), (registration.describe)().pool_type);
                Types::read(pool, &mut pair, objects).unwrap_or_else(|| broken())?
            }
            None => pair.next_element::<()>()?.is_some(),
        };
        if complete { Ok(Some(header)) } else { Err(de::Error::invalid_length(1, &self)) }
    }
}
