//! The list of types that tells a registry how to write and read its objects.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::TypeId;
use core::marker::PhantomData;

use serde::Serialize;
use serde::de::{DeserializeOwned, SeqAccess};
use serde::ser::SerializeTuple;

use super::objects::{self, Loaded};
use super::slots::SlotsRecord;
use crate::level::prototype::tune;
use crate::pool::storage::broken;
use crate::registry::catalog::Registration;
use crate::slots::image::Image;
use crate::{AnyPool, Holds, PoolKind, Poolable, Result, SlotPool, Storage, Threaded, Threading};

/// The types of pool whose objects a registry's save holds: `Pool<Bullet>`, or a tuple such as
/// `(Pool<Bullet>, ColumnPool<Spark>)`. One entry covers every pool of that type.
///
/// A tuple has up to 12 entries, and can hold tuples. The order matters only between types that
/// have the same name.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of pools that can be saved",
    note = "write a tuple such as `(Pool<Bullet>, Pool<Rock>)`, and derive `Serialize` and \
            `Deserialize` for each type of object"
)]
pub trait PoolTypes<M: Threading = Threaded> {
    /// For each type, the objects that were read, with the tags of their pools.
    #[doc(hidden)]
    type Read: Default;

    #[doc(hidden)]
    fn list(types: &mut Vec<Registration>);

    /// Writes the pool's objects, if its type is here.
    #[doc(hidden)]
    fn write<Z: SerializeTuple>(
        pool: &dyn AnyPool,
        slots: &SlotsRecord,
        out: &mut Z,
    ) -> Option<Result<(), Z::Error>>;

    /// Reads the objects of a pool, if its type is here. `false` means that the input has ended.
    #[doc(hidden)]
    fn read<'de, A: SeqAccess<'de>>(
        pool: (usize, TypeId),
        input: &mut A,
        read: &mut Self::Read,
    ) -> Option<Result<bool, A::Error>>;

    /// Sorts what was read by tag.
    #[doc(hidden)]
    fn deliver(read: Self::Read, by_tag: &mut [Option<Box<dyn Delivery>>]);
}

/// The objects that were read for one pool, without their type.
pub trait Delivery {
    fn check(&self, name: &Arc<str>, slots: &SlotsRecord, pool: &dyn AnyPool) -> Result<()>;
    fn fill(self: Box<Self>, pool: &mut dyn AnyPool, end: usize, image: &Image);
}

struct Typed<T, S>(Loaded<T>, PhantomData<S>);

impl<T, S> Delivery for Typed<T, S>
where
    T: Poolable + Serialize + DeserializeOwned + 'static,
    S: Storage<T> + 'static,
{
    fn check(&self, name: &Arc<str>, slots: &SlotsRecord, pool: &dyn AnyPool) -> Result<()> {
        self.0.check::<S>(name, slots, pool.downcast_ref().unwrap_or_else(|| broken()))
    }

    fn fill(self: Box<Self>, pool: &mut dyn AnyPool, end: usize, image: &Image) {
        let Some(pool) = pool.downcast_mut::<SlotPool<T, S>>() else { broken() };
        self.0.fill(&mut pool.core.objects, end, image, Some(tune::<T>));
    }
}

impl<T, S, M> PoolTypes<M> for SlotPool<T, S>
where
    T: Poolable + Serialize + DeserializeOwned + 'static,
    S: Storage<T> + 'static,
    M: Holds<T>,
    Self: PoolKind<Object = T>,
{
    type Read = Vec<(usize, Loaded<T>)>;

    fn list(types: &mut Vec<Registration>) {
        types.push(Registration::of::<Self, M>());
    }

    fn write<Z: SerializeTuple>(
        pool: &dyn AnyPool,
        slots: &SlotsRecord,
        out: &mut Z,
    ) -> Option<Result<(), Z::Error>> {
        Some(out.serialize_element(&objects::record(pool.downcast_ref::<Self>()?, slots)))
    }

    fn read<'de, A: SeqAccess<'de>>(
        (tag, pool_type): (usize, TypeId),
        input: &mut A,
        read: &mut Self::Read,
    ) -> Option<Result<bool, A::Error>> {
        let mut read_next =
            || Ok(input.next_element()?.map(|loaded| read.push((tag, loaded))).is_some());
        (pool_type == TypeId::of::<Self>()).then(&mut read_next)
    }

    fn deliver(read: Self::Read, by_tag: &mut [Option<Box<dyn Delivery>>]) {
        for (tag, loaded) in read {
            by_tag[tag] = Some(Box::new(Typed::<T, S>(loaded, PhantomData)));
        }
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $first_read:ident $(, $rest:ident $rest_read:ident)*) => {
        tuples!(@one $first $first_read $(, $rest $rest_read)*);
        tuples!($($rest $rest_read),*);
    };
    (@one $($list:ident $read:ident),+) => {
        impl<M: Threading, $($list: PoolTypes<M>),+> PoolTypes<M> for ($($list,)+) {
            type Read = ($($list::Read,)+);

            fn list(types: &mut Vec<Registration>) {
                $($list::list(types);)+
            }

            fn write<Z: SerializeTuple>(
                pool: &dyn AnyPool,
                slots: &SlotsRecord,
                out: &mut Z,
            ) -> Option<Result<(), Z::Error>> {
                None$(.or_else(|| $list::write(pool, slots, out)))+
            }

            fn read<'de, Input: SeqAccess<'de>>(
                pool: (usize, TypeId),
                input: &mut Input,
                ($($read,)+): &mut Self::Read,
            ) -> Option<Result<bool, Input::Error>> {
                None$(.or_else(|| $list::read(pool, input, $read)))+
            }

            fn deliver(($($read,)+): Self::Read, by_tag: &mut [Option<Box<dyn Delivery>>]) {
                $($list::deliver($read, by_tag);)+
            }
        }
    };
}

tuples!(A a, B b, C c, D d, E e, F f, G g, H h, I i, J j, K k, L l);
