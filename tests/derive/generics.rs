//! Generic structs get the bounds that they need and no others.

use std::cell::Cell;
use std::marker::PhantomData;
use std::rc::Rc;

use pool_core::{ErrorKind, Handle, Pool, Poolable};

use crate::{Vec2, reused};

/// Has no traits at all.
struct Bare;

#[derive(Default, Poolable)]
struct Slot<T> {
    value: T,
}

#[test]
fn phantom_parameters_need_nothing() {
    #[derive(Poolable)]
    struct Tagged<'a, T, U: ?Sized>(u8, PhantomData<&'a U>, Option<Handle<T>>, Option<&'a T>);
    let tagged = reused(|tagged: &mut Tagged<Bare, str>| {
        tagged.0 = 1;
        tagged.3 = Some(&Bare);
    });
    assert!(tagged.0 == 0 && tagged.3.is_none());
}

#[test]
fn elements_need_no_default() {
    #[derive(Clone)]
    struct Item;
    #[derive(Poolable)]
    struct Ring<T = Item, const N: usize = 40>(Vec<T>, [u8; N], Box<[f32; N]>);
    let ring = reused(|ring: &mut Ring| {
        ring.0.push(Item);
        ring.1[39] = 1;
    });
    assert!(ring.0.is_empty() && ring.0.capacity() > 0 && ring.1[39] == 0);
}

#[test]
fn a_parameter_is_reset_as_its_argument_would_be() {
    #[derive(Clone, Copy, Default, Poolable)]
    struct Counter(#[pool(keep)] u8, u8);

    let slot = reused(|slot: &mut Slot<Counter>| slot.value = Counter(1, 1));
    assert_eq!((slot.value.0, slot.value.1), (1, 0));
    let slot = reused(|slot: &mut Slot<Box<(u8, Vec<u8>)>>| slot.value.1.resize(99, 0));
    assert!(slot.value.1.is_empty() && slot.value.1.capacity() >= 99);
}

#[test]
fn a_parameter_is_built_as_its_argument_would_be() {
    #[derive(Default, Poolable)]
    struct Health(#[pool(default = 100)] u8);
    #[derive(Poolable)]
    struct Holder<T>(T);
    assert_eq!(Holder::<Health>::create().0.0, 100);
}

#[test]
fn a_shared_cell_behind_a_parameter_fails_the_build() {
    fn refusal<T: Poolable>() -> Option<ErrorKind> {
        Pool::<T>::builder().build().err().map(|error| error.kind())
    }
    use std::sync::{Arc, Mutex, atomic::AtomicU8};
    assert_eq!(refusal::<Slot<Rc<Cell<u8>>>>(), Some(ErrorKind::VaryingField));
    assert_eq!(refusal::<Slot<Arc<Mutex<u8>>>>(), Some(ErrorKind::VaryingField));
    assert_eq!(refusal::<Slot<Arc<AtomicU8>>>(), Some(ErrorKind::VaryingField));
    assert_eq!(refusal::<Slot<Rc<u8>>>(), None);
}

#[test]
fn a_conditional_default_is_used() {
    #[derive(Poolable)]
    struct Scaled<T>(u8, PhantomData<T>);
    impl<T: Copy> Default for Scaled<T> {
        fn default() -> Self {
            Self(7, PhantomData)
        }
    }
    assert_eq!(Scaled::<u8>::create().0, 7);
}

#[test]
fn associated_types_and_where_clauses() {
    trait Game {
        type Score;
    }
    impl Game for Bare {
        type Score = u32;
    }
    #[derive(Poolable)]
    #[pool(new = Self::new)]
    struct Board<G>(Vec<G::Score>, Option<<G as Game>::Score>)
    where
        G: Game;
    impl<G: Game> Board<G> {
        fn new() -> Self {
            Self(Vec::new(), None)
        }
    }
    let board = reused(|board: &mut Board<Bare>| *board = Board(vec![1], Some(1)));
    assert!(board.0.is_empty() && board.1.is_none());
}

#[test]
fn recursion() {
    #[derive(Poolable)]
    struct Node<T>(T, Option<Box<Node<T>>>, Option<Box<Self>>);
    let node = reused(|node: &mut Node<u8>| *node = Node(1, Some(Box::new(Node::create())), None));
    assert!(node.0 == 0 && node.1.is_none());
}

#[test]
fn bound_replaces_the_generated_bounds() {
    #[derive(Poolable)]
    #[pool(bound = P: Copy, V: Copy, size = N, named(spare(size = 2 * N)))]
    struct Particle<P, V, const N: usize>(P, V);
    type Flat = Particle<Vec2, Vec2, 3>;

    assert_eq!(reused(|particle: &mut Flat| particle.0 = Vec2::ONE).0, Vec2::ZERO);
    assert_eq!(pool_core::Registry::new().by_id(Flat::SPARE).unwrap().stats().idle, 6);
}
