//! A field's reset follows its type, however that is spelled.

use pool_core::Poolable;

use crate::{Vec2, reused};

/// `Copy`, so a derive that missed its `Poolable` would compile and overwrite `kept`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Poolable)]
struct Part {
    #[pool(keep)]
    kept: u8,
    copied: u8,
}

const USED: Part = Part { kept: 1, copied: 1 };
const RESET: Part = Part { kept: 1, copied: 0 };

#[test]
fn a_nested_object_is_reset_by_its_own_options() {
    type Aliased = ([Part; 1], Box<Part>);
    #[derive(Poolable)]
    struct Whole(
        Part,
        #[pool(default = Some(Part::default()))] Option<Part>,
        (Vec2, [Part; 2]),
        Aliased,
    );

    let whole = reused(|whole| {
        *whole = Whole(USED, Some(USED), (Vec2::ONE, [USED; 2]), ([USED], Box::new(USED)));
    });
    assert_eq!([whole.0, whole.1.unwrap(), whole.2.1[1], whole.3.0[0], *whole.3.1], [RESET; 5]);
    assert_eq!(whole.2.0, Vec2::ZERO);
}

#[test]
fn nested_objects_need_not_be_clone() {
    #[derive(Poolable)]
    struct Engine(Vec<u8>);
    #[derive(Poolable)]
    struct Ship(
        #[pool(default = Some(Engine(vec![1])))] Option<Engine>,
        #[pool(default = vec![Engine(vec![2]), Engine(vec![3])])] Vec<Engine>,
    );
    let ship = reused(|ship| *ship = Ship(None, vec![Engine(vec![9])]));
    assert_eq!(ship.0.unwrap().0, [1]);
    assert_eq!(ship.1.iter().map(|engine| engine.0[0]).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn types_that_own_nothing_need_no_option() {
    #[derive(Clone, Debug, Default, PartialEq)]
    enum State {
        #[default]
        Idle,
        Chasing(u8),
    }
    #[derive(Default, Poolable)]
    struct Enemy(State, Box<Vec2>, std::ops::Range<u8>, Option<fn(u8) -> u8>, &'static str);

    let enemy = reused(|enemy| {
        *enemy = Enemy(State::Chasing(1), Box::new(Vec2::ONE), 1..2, Some(|n| n), "used");
    });
    assert_eq!((enemy.0, *enemy.1, enemy.2, enemy.4), (State::Idle, Vec2::ZERO, 0..0, ""));
    assert!(enemy.3.is_none());
}

#[test]
fn types_that_contain_each_other() {
    #[derive(Poolable)]
    struct Branch(Option<Box<Leaf>>, Vec<Branch>);
    #[derive(Poolable)]
    struct Leaf(Option<Box<Branch>>);

    let branch =
        reused(|branch| *branch = Branch(Some(Box::new(Leaf(None))), vec![Branch::create()]));
    assert!(branch.0.is_none() && branch.1.is_empty());
}

#[test]
fn a_type_is_plain_only_if_every_part_is_copied_whole() {
    #[derive(Poolable)]
    struct Spark(Vec2, Option<u8>);
    #[derive(Poolable)]
    struct Trail([Spark; 2]);
    #[derive(Poolable)]
    struct Machine(Part);
    assert_eq!([Spark::PLAIN, Trail::PLAIN, Machine::PLAIN], [true, true, false]);
}
