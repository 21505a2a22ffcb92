//! `columns` on every shape of struct.

#![deny(warnings)]
#![forbid(unsafe_code)]

use pool_core::{ColumnPool, Columnar, Handle, Poolable};

fn after<T: Columnar>(edit: impl Fn(&mut T)) -> T {
    let mut pool = ColumnPool::<T>::new();
    let handle = pool.take().unwrap();
    pool.retain(|_, object| {
        edit(object);
        true
    });
    pool.get(handle).unwrap()
}

#[test]
fn tuple_unit_and_packed_structs() {
    #[derive(Clone, Copy, Debug, PartialEq, Poolable)]
    #[pool(columns)]
    struct Pair(u8, f32);
    #[derive(Clone, Copy, Debug, PartialEq, Poolable)]
    #[pool(columns)]
    struct Unit;
    #[derive(Clone, Copy, Debug, PartialEq, Poolable)]
    #[pool(columns)]
    #[repr(C, packed)]
    struct Packed(u8, u64);

    assert_eq!(after(|pair: &mut Pair| pair.1 = 2.0), Pair(0, 2.0));
    assert_eq!(after(|_: &mut Unit| {}), Unit);
    assert_eq!(after(|packed: &mut Packed| packed.1 = 9), Packed(0, 9));
}

#[test]
fn generic_structs() {
    #[derive(Clone, Copy, Default, Poolable)]
    #[pool(columns)]
    struct Tagged<'a, T = f32, const N: usize = 2>
    where
        T: Default,
    {
        name: &'a str,
        value: T,
        next: Option<[u8; N]>,
    }

    let name = String::from("borrowed");
    let tagged = after(|tagged: &mut Tagged<'_>| (tagged.name, tagged.value) = (&name, 3.0));
    assert_eq!((tagged.name, tagged.value, tagged.next), ("borrowed", 3.0, None));
}

mod hidden {
    #[derive(Clone, Copy, Default)]
    struct Secret(u8);

    #[derive(Clone, Copy, super::Poolable)]
    #[pool(columns)]
    pub struct Open {
        secret: Secret,
        pub next: Option<super::Handle<Self>>,
    }

    impl Open {
        pub fn bump(&mut self) -> u8 {
            self.secret.0 += 1;
            self.secret.0
        }
    }
}

#[test]
fn private_field_types_and_self() {
    let mut open = after(|open: &mut hidden::Open| _ = open.bump());
    assert_eq!((open.bump(), open.next), (2, None));
}

#[no_implicit_prelude]
mod bare {
    macro_rules! declare {
        ($name:ident, $field:ident: $ty:ty) => {
            #[derive(::core::clone::Clone, ::core::marker::Copy, ::pool_core::Poolable)]
            #[pool(columns)]
            pub struct $name {
                pub $field: $ty,
            }
        };
    }
    declare!(Declared, r#type: [u16; 2]);
}

#[test]
fn through_a_macro_with_no_prelude() {
    assert_eq!(after(|declared: &mut bare::Declared| declared.r#type[1] = 5).r#type, [0, 5]);
}
