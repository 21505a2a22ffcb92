//! The options that change how one field is reset.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use pool_core::{Pool, Poolable};

use crate::{Vec2, reused};

#[derive(Poolable)]
struct Marked {
    copied: u8,
    #[pool(keep)]
    kept: u8,
    #[pool(rebuild, default = Rc::new(Cell::new(1)))]
    from_default: Rc<Cell<u8>>,
    #[pool(rebuild)]
    from_create: Rc<Cell<u8>>,
    #[pool(reset = Vec::clear)]
    tasks: Vec<Box<dyn Fn()>>,
    #[pool(reset = Option::take)]
    callback: Option<Box<dyn Fn()>>,
    #[pool(reset = |uses| *uses += 1)]
    uses: u8,
    #[pool(clone)]
    shared: Rc<Cell<u8>>,
}

impl Drop for Marked {
    fn drop(&mut self) {}
}

#[test]
fn each_option_resets_in_its_own_way() {
    let (mut object, prototype) = (Marked::create(), Marked::create());
    (object.copied, object.kept) = (5, 5);
    object.from_default.set(5);
    object.from_create.set(5);
    object.tasks.push(Box::new(|| {}));
    object.callback = Some(Box::new(|| {}));
    object.reset(&prototype);

    assert_eq!((object.copied, object.kept, object.uses), (0, 5, 1));
    assert_eq!((object.from_default.get(), object.from_create.get()), (1, 0));
    assert!(!Rc::ptr_eq(&object.from_create, &prototype.from_create));
    assert!(object.tasks.is_empty() && object.callback.is_none());
    assert!(Rc::ptr_eq(&object.shared, &prototype.shared));
}

#[test]
fn uncopied_fields_are_listed() {
    let expected = ["kept", "from_default", "from_create", "tasks", "callback", "uses"];
    assert_eq!(Marked::UNCOPIED_FIELDS, expected);
}

#[test]
fn max_capacity_shrinks_only_what_grew_past_it() {
    #[derive(Poolable)]
    struct Buffers {
        #[pool(max_capacity = 64)]
        huge: Vec<u8>,
        #[pool(max_capacity = 64)]
        modest: Vec<u8>,
        #[pool(max_capacity = 16)]
        table: HashMap<u8, u8>,
        #[pool(keep, max_capacity = 8)]
        scratch: smallvec::SmallVec<u8, 2>,
    }
    let buffers = reused(|buffers: &mut Buffers| {
        buffers.huge.reserve(10_000);
        buffers.modest.reserve_exact(32);
        buffers.table.reserve(10_000);
        buffers.scratch.reserve(10_000);
        buffers.scratch.push(3);
    });
    assert_eq!((buffers.huge.capacity(), buffers.modest.capacity()), (64, 32));
    assert!((16..64).contains(&buffers.table.capacity()));
    assert_eq!((buffers.scratch.capacity(), &buffers.scratch[..]), (8, &[3][..]));
}

#[test]
fn follow_carries_a_prototype_edit_to_live_objects() {
    #[derive(Poolable)]
    struct Gun(#[pool(follow)] u8, u8);
    #[derive(Poolable)]
    struct Ship(#[pool(follow)] u8, u8, Gun);

    let mut pool = Pool::<Ship>::new();
    let ship = pool.take().unwrap();
    pool.edit_prototype(|prototype| *prototype = Ship(1, 1, Gun(1, 1)));
    let ship = &pool[ship];
    assert_eq!((ship.0, ship.1, ship.2.0, ship.2.1), (1, 0, 1, 0));
}

#[test]
fn only_a_reset_that_copies_bytes_is_plain() {
    #[derive(Clone, Copy, Default)]
    enum State {
        #[default]
        Idle,
    }
    #[derive(Poolable)]
    struct Inner(u8);
    #[derive(Poolable)]
    struct Plain(
        [f32; 3],
        Vec2,
        Option<Vec2>,
        [Vec2; 2],
        State,
        Option<pool_core::Handle<Self>>,
        Inner,
    );

    struct ByHand;
    impl Poolable for ByHand {
        const NAME: &'static str = "ByHand";
        fn create() -> Self {
            Self
        }
        fn reset(&mut self, _: &Self) {}
    }
    #[derive(Clone, Default)]
    struct OnlyClone;
    #[derive(Poolable)]
    struct Keeps(#[pool(keep)] u8);
    #[derive(Poolable)]
    #[pool(new = || Self(None))]
    struct Holds<T: Poolable>(Option<T>);
    #[derive(Poolable)]
    struct Clones(OnlyClone);
    #[derive(Poolable)]
    struct Owns(Vec<u8>);

    assert_eq!([Plain::PLAIN, Holds::<Plain>::PLAIN], [true; 2]);
    let others =
        [Keeps::PLAIN, Holds::<Keeps>::PLAIN, Holds::<ByHand>::PLAIN, Clones::PLAIN, Owns::PLAIN];
    assert_eq!(others, [false; 5]);
}
