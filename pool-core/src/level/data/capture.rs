//! Makes a [`Node`] of any value, or of any self-describing format.
//!
//! The value types of JSON and TOML cannot stand in: a prototype may hold an infinity, a `None` or
//! a 64-bit seed, and has to read back as it was.

use alloc::vec::Vec;
use core::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, Serializer};

use super::{Node, Value};
use crate::level::Mistake;

type Name = &'static str;
type Done<T = Node> = Result<T, Mistake>;

/// Both a serialiser and a visitor.
pub(super) struct Capture;

/// Writes a serialiser's and a visitor's method for each kind of scalar.
macro_rules! scalars {
    (@serialize $($serialize:ident $visit:ident $ty:ty: $make:expr;)*) => {$(
        fn $serialize(self, value: $ty) -> Done {
            self.$visit(value)
        }
    )*};
    (@visit $($serialize:ident $visit:ident $ty:ty: $make:expr;)*) => {$(
        fn $visit<E>(self, value: $ty) -> Result<Node, E> {
            Ok($make(value.into()).into())
        }
    )*};
    ($side:ident) => {
        scalars! { @$side
            serialize_bool visit_bool bool: Value::Bool;
            serialize_i8 visit_i8 i8: Value::signed;
            serialize_i16 visit_i16 i16: Value::signed;
            serialize_i32 visit_i32 i32: Value::signed;
            serialize_i64 visit_i64 i64: Value::signed;
            serialize_i128 visit_i128 i128: Value::signed;
            serialize_u8 visit_u8 u8: Value::Natural;
            serialize_u16 visit_u16 u16: Value::Natural;
            serialize_u32 visit_u32 u32: Value::Natural;
            serialize_u64 visit_u64 u64: Value::Natural;
            serialize_u128 visit_u128 u128: Value::Natural;
            serialize_f32 visit_f32 f32: Value::Float;
            serialize_f64 visit_f64 f64: Value::Float;
            serialize_char visit_char char: Value::Text;
            serialize_str visit_str &str: Value::Text;
        }
    };
}

/// Writes the methods that start a list or a table.
macro_rules! openers {
    ($($method:ident($($argument:pat => $ty:ty),*) $variant:expr;)*) => {$(
        fn $method(self, $($argument: $ty),*) -> Done<Parts> {
            Ok(Parts { variant: $variant, nodes: Vec::new() })
        }
    )*};
}

impl Serializer for Capture {
    type Ok = Node;
    type Error = Mistake;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    scalars!(serialize);

    openers! {
        serialize_seq(_ => Option<usize>) None;
        serialize_tuple(_ => usize) None;
        serialize_tuple_struct(_ => Name, _ => usize) None;
        serialize_tuple_variant(_ => Name, _ => u32, variant => Name, _ => usize) Some(variant);
        serialize_map(_ => Option<usize>) None;
        serialize_struct(_ => Name, _ => usize) None;
        serialize_struct_variant(_ => Name, _ => u32, variant => Name, _ => usize) Some(variant);
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Done {
        self.visit_unit()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Done {
        self.visit_unit()
    }

    fn serialize_unit_struct(self, _: Name) -> Done {
        self.visit_unit()
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Done {
        Ok(Node::text(variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T>(self, _: Name, _: u32, variant: Name, value: &T) -> Done
    where
        T: Serialize + ?Sized,
    {
        Ok(Node::table([(variant, value.serialize(self)?)]))
    }
}

/// The items of a list, or the keys and values of a table in turn.
pub(super) struct Parts {
    variant: Option<Name>,
    nodes: Vec<Node>,
}

fn pair_up(nodes: Vec<Node>) -> Value {
    let mut nodes = nodes.into_iter();
    Value::Table(core::iter::from_fn(|| nodes.next().zip(nodes.next())).collect())
}

macro_rules! compounds {
    ($($compound:ident $finish:path { $($method:ident($($key:ident)?))* })*) => {$(
        impl ser::$compound for Parts {
            type Ok = Node;
            type Error = Mistake;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Done<()> {
                $(self.nodes.push(Node::text($key));)?
                value.serialize(Capture).map(|node| self.nodes.push(node))
            })*

            fn end(self) -> Done {
                let node = $finish(self.nodes).into();
                Ok(self.variant.into_iter().fold(node, |node, variant| Node::table([(variant, node)])))
            }
        }
    )*};
}

compounds! {
    SerializeSeq Value::List { serialize_element() }
    SerializeTuple Value::List { serialize_element() }
    SerializeTupleStruct Value::List { serialize_field() }
    SerializeTupleVariant Value::List { serialize_field() }
    SerializeMap pair_up { serialize_key() serialize_value() }
    SerializeStruct pair_up { serialize_field(key) }
    SerializeStructVariant pair_up { serialize_field(key) }
}

impl ser::Error for Mistake {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self::new(cause)
    }
}

impl<'de> Visitor<'de> for Capture {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, string, boolean, array or map")
    }

    scalars!(visit);

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Value::Null.into())
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Value::Null.into())
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Node, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let items = core::iter::from_fn(|| items.next_element().transpose());
        Ok(Value::List(items.collect::<Result<_, _>>()?).into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Node, A::Error> {
        let entries = core::iter::from_fn(|| entries.next_entry().transpose());
        Ok(Value::Table(entries.collect::<Result<_, _>>()?).into())
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Capture)
    }
}
