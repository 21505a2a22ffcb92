//! Finds the handles in an `owns` field.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::vec::Vec;
use core::alloc::Allocator;

use super::{Nested, for_tuples};
use crate::{AnyHandle, Handle, Poolable};

/// A type that `owns` can be put on. `Via` is inferred; it keeps the impls from overlapping.
#[diagnostic::on_unimplemented(
    message = "`owns` needs handles, and cannot find them in `{Self}`",
    label = "holds something other than handles",
    note = "`owns` goes on a `Handle<T>` or `AnyHandle`, or on an option, box, array, tuple or \
            collection of them (for a map, its values); to keep other data beside a handle, put \
            both in a struct that derives `Poolable` and mark the handle there too"
)]
pub trait Handles<Via> {
    fn visit_handles(&self, visit: &mut dyn FnMut(AnyHandle));
}

#[diagnostic::do_not_recommend]
impl<T: 'static> Handles<()> for Handle<T> {
    fn visit_handles(&self, visit: &mut dyn FnMut(AnyHandle)) {
        visit((*self).into());
    }
}

#[diagnostic::do_not_recommend]
impl Handles<()> for AnyHandle {
    fn visit_handles(&self, visit: &mut dyn FnMut(AnyHandle)) {
        visit(*self);
    }
}

#[diagnostic::do_not_recommend]
impl<T: Poolable> Handles<Nested> for T {
    fn visit_handles(&self, visit: &mut dyn FnMut(AnyHandle)) {
        self.visit_owned(visit);
    }
}

#[diagnostic::do_not_recommend]
impl<Via, T: Handles<Via> + ?Sized, A: Allocator> Handles<[Via; 1]> for Box<T, A> {
    fn visit_handles(&self, visit: &mut dyn FnMut(AnyHandle)) {
        T::visit_handles(self, visit);
    }
}

/// Makes `each` visit its handles in ascending order, so that hashing never decides the order of
/// releases. It passes over them once per batch, since a warm pool may not allocate.
#[cfg(any(feature = "std", feature = "hashbrown"))]
fn ascending(each: impl Fn(&mut dyn FnMut(AnyHandle))) -> impl Fn(&mut dyn FnMut(AnyHandle)) {
    const BATCH: usize = 64;
    move |visit| {
        let mut done = None;
        loop {
            let (mut smallest, mut len) = ([None; BATCH + 1], 0);
            each(&mut |handle| {
                if let (true, Err(place)) =
                    (Some(handle) > done, smallest[..len].binary_search(&Some(handle)))
                {
                    smallest.copy_within(place..len, place + 1);
                    smallest[place] = Some(handle);
                    len = BATCH.min(len + 1);
                }
            });
            smallest[..len].iter().flatten().for_each(|handle| visit(*handle));
            if len < BATCH {
                return;
            }
            done = smallest[BATCH - 1];
        }
    }
}

macro_rules! collections {
    ($($(#[$cfg:meta])* [$($parameter:tt)*] $collection:ty => $elements:ident $(, $order:ident)?;)*) => {$(
        $(#[$cfg])*
        #[diagnostic::do_not_recommend]
        impl<Via, T: Handles<Via>, $($parameter)*> Handles<[Via; 1]> for $collection {
            fn visit_handles(&self, visit: &mut dyn FnMut(AnyHandle)) {
                let each = |visit: &mut dyn FnMut(AnyHandle)| {
                    self.$elements().for_each(|element| element.visit_handles(visit));
                };
                $(let each = $order(each);)?
                each(visit);
            }
        }
    )*};
}

collections! {
    [] Option<T> => iter;
    [] [T] => iter;
    [const N: usize] [T; N] => iter;
    [A: Allocator] Vec<T, A> => iter;
    [] VecDeque<T> => iter;
    [] LinkedList<T> => iter;
    [] BinaryHeap<T> => iter;
    [] BTreeSet<T> => iter;
    [K] BTreeMap<K, T> => values;
    #[cfg(feature = "std")] [S] std::collections::HashSet<T, S> => iter, ascending;
    #[cfg(feature = "std")] [K, S] std::collections::HashMap<K, T, S> => values, ascending;
    #[cfg(feature = "hashbrown")] [S] hashbrown::HashSet<T, S> => iter, ascending;
    #[cfg(feature = "hashbrown")] [K, S] hashbrown::HashMap<K, T, S> => values, ascending;
    #[cfg(feature = "indexmap")] [S] indexmap::IndexSet<T, S> => iter;
    #[cfg(feature = "indexmap")] [K, S] indexmap::IndexMap<K, T, S> => values;
    #[cfg(feature = "smallvec")] [const N: usize, A: Allocator] smallvec::SmallVec<T, N, A> => iter;
}

macro_rules! tuple {
    ($(($T:ident $Via:ident $i:tt))+) => {
        #[diagnostic::do_not_recommend]
        impl<$($Via, $T: Handles<$Via>),+> Handles<($($Via,)+)> for ($($T,)+) {
            fn visit_handles(&self, visit: &mut dyn FnMut(AnyHandle)) {
                $(self.$i.visit_handles(visit);)+
            }
        }
    };
}
for_tuples!(tuple);
