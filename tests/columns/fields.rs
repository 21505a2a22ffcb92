//! Fields of every size and alignment come back as they went in.

use std::fmt::Debug;
use std::num::NonZeroU8;

use pool_core::{ColumnPool, Poolable};

#[derive(Clone, Copy, Debug, PartialEq, Poolable)]
#[pool(columns, factory)]
struct Between<F> {
    before: u8,
    #[pool(keep)]
    field: F,
    after: u16,
}

fn round_trip<F: Copy + Debug + PartialEq + Send + Sync + 'static>(make: fn(u8) -> F) {
    let object = move |number: u8| Between { before: number, field: make(number), after: !0 };
    let mut pool = ColumnPool::builder().factory(move || object(0)).build().unwrap();
    for number in 0..150 {
        pool.take_with(|taken| *taken = object(number)).unwrap();
    }
    pool.retain(|_, held| {
        assert_eq!(*held, object(held.before));
        *held = object(held.before + 100);
        true
    });
    assert_eq!(pool.values().collect::<Vec<_>>(), (100..250).map(object).collect::<Vec<_>>());
}

#[test]
fn numbers_and_arrays() {
    round_trip(|number| number);
    round_trip(|number| [number, 1, 2, 3]);
    round_trip(|number| [i16::from(number), -1, 2]);
    round_trip(|number| [[f32::from(number), 0.5]; 8]);
    round_trip(|number| [f64::from(number) / 7.0; 2]);
    round_trip(|number| u128::MAX - u128::from(number));
    round_trip(|number| std::array::from_fn::<_, 100, _>(|place| place as u32 * u32::from(number)));
}

#[test]
fn padding_niches_and_enums() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    enum Shape {
        Dot,
        Ring(f32),
        Line { length: u64, dashed: bool },
    }
    round_trip(|number| (number, u64::from(number) << 40, number % 2 == 0));
    round_trip(|number| NonZeroU8::new(number % 3));
    round_trip(|number| char::from_u32(0x1F600 + u32::from(number)));
    round_trip(|number| match number % 3 {
        0 => Shape::Dot,
        1 => Shape::Ring(number.into()),
        _ => Shape::Line { length: number.into(), dashed: number % 2 == 0 },
    });
}

#[test]
fn references_still_point_at_their_values() {
    round_trip(|number| &"a sentence to take slices of"[usize::from(number % 20)..]);
}

#[test]
fn empty_and_over_aligned_types() {
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[repr(align(128))]
    struct Wide(u8);
    round_trip(|_| ());
    round_trip(|_| [0_u64; 0]);
    round_trip(Wide);
}
