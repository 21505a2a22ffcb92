//! The ways to declare a parameter, and to use one in a field's type.

use std::marker::PhantomData;

use pool_core::Poolable;

use crate::reused;

trait Game {
    type Score;
}

/// Implemented by hand, so it has no `Reset`.
struct Chess(u8);

impl Poolable for Chess {
    const NAME: &'static str = "Chess";

    fn create() -> Self {
        Self(0)
    }

    fn reset(&mut self, prototype: &Self) {
        self.0 = prototype.0;
    }
}

impl Game for Chess {
    type Score = u32;
}

#[test]
fn a_poolable_bound_settles_only_its_own_parameter() {
    #[derive(Poolable)]
    #[pool(factory)]
    struct Match<G, Log>(G, G::Score, Log)
    where
        G: Poolable + Game;

    let mut used = Match(Chess(1), 1, vec![1]);
    used.reset(&Match(Chess(2), 3, Vec::<u8>::new()));
    assert_eq!((used.0.0, used.1, used.2), (2, 3, vec![]));
}

#[test]
fn a_default_is_found_under_any_bounds() {
    macro_rules! with_default {
        ($argument:ty, [$($inline:tt)*], [$($clause:tt)*]) => {{
            #[derive(Poolable)]
            struct Board<T: $($inline)*>(u8, PhantomData<T>) where $($clause)*;
            impl<T: $($inline)*> Default for Board<T> where $($clause)* {
                fn default() -> Self {
                    Self(7, PhantomData)
                }
            }
            Board::<$argument>::create().0
        }};
    }
    assert_eq!(with_default!(Chess, [Game], []), 7);
    assert_eq!(with_default!(Chess, [], [T: Game]), 7);
    assert_eq!(with_default!(u8, [PartialEq<u8>], []), 7);
}

#[test]
fn common_bounds_and_const_parameters_need_no_default() {
    #[derive(Poolable)]
    struct Tile<T: Copy + Send, const SOLID: bool, const GLYPH: char>(Vec<T>);
    let tile = reused(|tile: &mut Tile<u8, false, '#'>| tile.0.push(1));
    assert!(tile.0.is_empty());
}

#[test]
fn a_boxed_parameter_is_built_as_its_argument_would_be() {
    #[derive(Default, Poolable)]
    struct Health(#[pool(default = 100)] u8);
    #[derive(Poolable)]
    struct Boxed<T>(Box<T>);
    #[derive(Poolable)]
    struct Bare<T>(T);

    assert_eq!(Boxed::<Health>::create().0.0, 100);
    assert_eq!(Bare::<Box<Health>>::create().0.0, 100);
}

#[test]
fn pointers_to_a_parameter_ask_nothing_of_it() {
    #[derive(Poolable)]
    struct Callback<T>(Option<fn(T)>, Option<*const T>);
    let callback = reused(|callback: &mut Callback<Chess>| {
        *callback = Callback(Some(drop), Some(std::ptr::null()));
    });
    assert!(callback.0.is_none() && callback.1.is_none());
}

#[test]
fn a_boxed_slice_of_a_parameter() {
    #[derive(Poolable)]
    struct Row<T>(Box<[T]>);
    assert!(reused(|row: &mut Row<u8>| row.0 = [1].into()).0.is_empty());
}

#[test]
fn a_lifetime_alone() {
    #[derive(Poolable)]
    struct Words<'a>(Vec<&'a str>);
    let line = String::from("go north");
    assert!(reused(|words: &mut Words| words.0.extend(line.split(' '))).0.is_empty());
}

#[test]
fn a_macro_may_hide_a_parameter() {
    macro_rules! list {
        ($element:ty) => { Vec<$element> };
    }
    #[derive(Poolable)]
    struct Stack<T>(list!(T));
    let stack = reused(|stack: &mut Stack<u8>| stack.0.push(1));
    assert!(stack.0.is_empty() && stack.0.capacity() > 0);
}
