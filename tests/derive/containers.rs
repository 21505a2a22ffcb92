//! Resets, snapshots, `follow` and `max_capacity` reach through options, boxes, arrays and lists.

use std::cell::Cell;
use std::ops::Range;
use std::path::PathBuf;

use pool_core::Poolable;

use crate::{Vec2, reused};

/// Not `Clone`, so a `Vec` of them is handled element by element.
#[derive(Debug, PartialEq, Poolable)]
struct Engine(u8);

macro_rules! comes_back_after_none {
    ($($test:ident: $ty:ty = $value:expr;)*) => {$(
        #[test]
        fn $test() {
            #[derive(Poolable)]
            struct Holder(#[pool(default = Some($value))] Option<$ty>);
            assert_eq!(reused(|holder: &mut Holder| holder.0 = None).0, Some($value));
        }
    )*};
}

comes_back_after_none! {
    a_taken_option_comes_back: Option<String> = Some("boss".to_owned());
    a_taken_array_comes_back: [Engine; 2] = [Engine(1), Engine(2)];
    a_taken_tuple_comes_back: (Vec2, Engine) = (Vec2::ONE, Engine(1));
    a_taken_range_comes_back: Range<u8> = 1..4;
    a_taken_list_comes_back: Vec<Engine> = vec![Engine(1), Engine(2)];
    a_taken_path_comes_back: PathBuf = PathBuf::from("boss.png");
    a_taken_slice_comes_back: Box<[u8]> = Box::from([1, 2]);
}

#[test]
fn a_cell_gets_its_first_value_back() {
    #[derive(Poolable)]
    struct Counter(#[pool(default = Cell::new(3))] Cell<u8>);
    assert_eq!(reused(|counter: &mut Counter| counter.0.set(9)).0.get(), 3);
}

#[test]
fn a_snapshot_copies_the_kept_fields_of_nested_objects() {
    #[derive(Debug, PartialEq, Poolable)]
    struct Part(#[pool(keep)] u8);
    #[derive(Debug, PartialEq, Poolable)]
    struct Ship([Part; 2], Box<Part>, Vec<Part>);

    let mut copy = Ship::create();
    for len in [2, 5, 1, 0] {
        let list = (0..len).map(|index| Part(len + index)).collect();
        let source = Ship([Part(len), Part(7)], Box::new(Part(len)), list);
        copy.copy_from(&source).unwrap();
        assert_eq!(copy, source);
    }
}

#[test]
fn a_snapshot_refuses_a_tuple_with_any_part_that_it_cannot_copy() {
    #[derive(Default)]
    struct Device;
    #[derive(Poolable)]
    struct First(#[pool(rebuild)] (Device, u8));
    #[derive(Poolable)]
    struct Last(#[pool(rebuild)] (u8, Device));

    let refusal = Err("its field `0` cannot be copied");
    assert_eq!(First::create().copy_from(&First::create()), refusal);
    assert_eq!(Last::create().copy_from(&Last::create()), refusal);
}

#[test]
fn a_boxed_object_follows_the_prototype() {
    #[derive(Debug, PartialEq, Poolable)]
    struct Gun(#[pool(follow)] u8, u8);
    #[derive(Poolable)]
    struct Ship(Box<Gun>);

    let mut ship = Ship(Box::new(Gun(1, 1)));
    ship.follow_prototype(&Ship(Box::new(Gun(2, 2))));
    assert_eq!(*ship.0, Gun(2, 1));
}

#[test]
fn max_capacity_shrinks_each_buffer_inside() {
    #[derive(Poolable)]
    struct Buffers(
        #[pool(max_capacity = 8, default = Some(Vec::new()))] Option<Vec<u8>>,
        #[pool(max_capacity = 8)] Box<Buffer>,
        #[pool(max_capacity = 8)] [Vec<u8>; 2],
    );
    type Buffer = Vec<u8>;

    let big = || vec![0; 100];
    let Buffers(optional, boxed, [first, second]) =
        reused(|buffers| *buffers = Buffers(Some(big()), Box::new(big()), [big(), big()]));
    assert_eq!([optional.unwrap(), *boxed, first, second].map(|buffer| buffer.capacity()), [8; 4]);
}

#[test]
fn a_nested_reset_function_runs_on_release_even_with_nothing_to_drop() {
    thread_local!(static CLOSED: Cell<u8> = const { Cell::new(0) });
    #[derive(Poolable)]
    struct Voice(#[pool(reset = |channel| CLOSED.set(*channel))] u8);
    #[derive(Poolable)]
    struct Speaker(Voice);

    let mut pool = pool_core::Pool::<Speaker>::new();
    let speaker = pool.take_with(|speaker| speaker.0.0 = 7).unwrap();
    pool.release(speaker).unwrap();
    assert_eq!(CLOSED.get(), 7);
}
