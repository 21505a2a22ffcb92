//! `heap_bytes` adds up the buffers of every field, and nothing else.

use std::borrow::Cow;
use std::cell::Cell;

use pool_core::Poolable;

use crate::Vec2;

/// Not `Clone`, so a `Vec` of them is handled element by element.
#[derive(Poolable)]
struct Engine(Vec<u8>);

fn engine(capacity: usize) -> Engine {
    Engine(Vec::with_capacity(capacity))
}

macro_rules! counts {
    ($($test:ident: $ty:ty = $value:expr => $bytes:expr;)*) => {$(
        #[test]
        fn $test() {
            #[derive(Poolable)]
            struct Holder(#[pool(default = $value)] $ty);
            assert_eq!(Holder::create().heap_bytes(), $bytes);
        }
    )*};
}

counts! {
    foreign_copy_type: Vec2 = Vec2::ONE => 0;
    cell: Cell<u64> = Cell::new(1) => 0;
    borrowed_text: Cow<'static, str> = Cow::Borrowed("boss") => 0;
    owned_text: Cow<'static, str> = Cow::Owned("boss".into()) => 4;
    boxed_slice: Box<[u32]> = [1, 2, 3].into() => 12;
    nested_object: Engine = engine(10) => 10;
    boxed_object: Box<Engine> = Box::new(engine(10)) => size_of::<Engine>() + 10;
    list_of_objects: Vec<Engine> = vec![engine(10), engine(7)] => 2 * size_of::<Engine>() + 17;
}
