//! A reset empties buffers and keeps their memory.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet, VecDeque};
use std::ffi::{CString, OsString};
use std::hash::RandomState;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use pool_core::{Poolable, Reset};

use crate::{Vec2, allocations, reused};

/// For each type: a small prototype and a way to fill it. Both that prototype and an empty one must
/// come back exactly, with no allocation once the buffer has peaked.
macro_rules! keeps_its_buffer {
    ($($test:ident: $ty:ty = $small:expr, |$value:ident, $n:ident| $fill:expr;)*) => {$(
        #[test]
        fn $test() {
            #[derive(Poolable)]
            struct Holder(#[pool(default = $small)] $ty);

            let fill = |$value: &mut $ty| (0..200_u32).for_each(|$n| { let _ = ($n, $fill); });
            for prototype in [Holder::create(), Holder(Default::default())] {
                let mut object = Holder::create();
                fill(&mut object.0);
                assert!(object.heap_bytes() >= 200);
                let count = allocations(|| {
                    object.reset(&prototype);
                    fill(&mut object.0);
                    object.reset(&prototype);
                });
                assert_eq!(count, 0);
                assert_eq!(format!("{:?}", object.0), format!("{:?}", prototype.0));
            }
        }
    )*};
}

keeps_its_buffer! {
    vec: Vec<u32> = vec![7], |v, n| v.push(n);
    deque: VecDeque<u32> = [7].into(), |v, n| v.push_front(n);
    heap: BinaryHeap<u32> = [7].into(), |v, n| v.push(n);
    string: String = "seven".into(), |v, n| v.push('x');
    os_string: OsString = "seven".into(), |v, n| v.push("x");
    path: PathBuf = "seven".into(), |v, n| v.push("x");
    hash_map: HashMap<u32, u32> = [(7, 7)].into(), |v, n| v.insert(n, n);
    hash_set: HashSet<u32> = [7].into(), |v, n| v.insert(n);
    hashbrown_map: hashbrown::HashMap<u32, u32> = [(7, 7)].into(), |v, n| v.insert(n, n);
    hashbrown_set: hashbrown::HashSet<u32, RandomState> = [7].into_iter().collect(), |v, n| v.insert(n);
    index_map: indexmap::IndexMap<u32, u32> = [(7, 7)].into(), |v, n| v.insert(n, n);
    index_set: indexmap::IndexSet<u32> = [7].into(), |v, n| v.insert(n);
    small_vec: smallvec::SmallVec<u32, 2> = [7, 7].into(), |v, n| v.push(n);
    boxed: Box<Vec<u32>> = Box::new(vec![7]), |v, n| v.push(n);
    array: [Vec<u32>; 2] = [vec![], vec![7]], |v, n| v[1].push(n);
    beside_a_foreign_type: (Vec2, Vec<u32>) = (Vec2::ONE, vec![7]), |v, n| v.1.push(n);
    ref_cell: RefCell<Vec<u32>> = vec![7].into(), |v, n| v.get_mut().push(n);
    mutex: Mutex<Vec<u32>> = vec![7].into(), |v, n| v.get_mut().unwrap().push(n);
}

#[test]
fn an_unchanged_value_that_cannot_grow_is_not_cloned_again() {
    #[derive(Poolable)]
    struct Label {
        #[pool(default = "boss".into())]
        boxed: Box<str>,
        #[pool(default = c"boss".into())]
        c_string: CString,
        #[pool(default = "boss".into())]
        cow: Cow<'static, str>,
        #[pool(default = vec![1; 64].into())]
        slice: Box<[u8]>,
    }
    let (mut label, prototype) = (Label::create(), Label::create());
    label.slice[3] = 9;
    assert_eq!(allocations(|| label.reset(&prototype)), 0);
    assert_eq!(label.slice[3], 1);

    label.boxed = "x".into();
    label.c_string = c"x".into();
    label.cow.to_mut().clear();
    label.reset(&prototype);
    assert_eq!((&*label.boxed, &*label.c_string, &*label.cow), ("boss", c"boss", "boss"));
}

#[test]
fn reset_lets_go_of_what_was_held() {
    #[derive(Poolable)]
    struct Holder {
        one: Option<Arc<u8>>,
        many: Vec<Arc<u8>>,
        by_key: BTreeMap<u8, Arc<u8>>,
        replaced: Arc<u8>,
    }
    let held = Arc::new(9);
    let holder = reused(|holder: &mut Holder| {
        holder.one = Some(held.clone());
        holder.many.push(held.clone());
        holder.by_key.insert(0, held.clone());
        holder.replaced = held.clone();
    });
    assert_eq!((Arc::strong_count(&held), *holder.replaced), (1, 0));
}

#[test]
fn a_type_can_be_taught() {
    #[derive(Default)]
    struct Mask(Vec<u64>);
    impl Reset for Mask {
        fn reset_to(&mut self, prototype: &Self) {
            self.0.reset_to(&prototype.0);
        }
        fn duplicate(&self) -> Self {
            Self(self.0.clone())
        }
    }
    #[derive(Poolable)]
    struct Sensor(Mask, #[pool(default = Some(Mask(vec![4])))] Option<Mask>);

    let sensor = reused(|sensor: &mut Sensor| {
        sensor.0.0.resize(50, 1);
        sensor.1 = None;
    });
    assert!(sensor.0.0.is_empty() && sensor.0.0.capacity() >= 50);
    assert_eq!(sensor.1.unwrap().0, [4]);
}
