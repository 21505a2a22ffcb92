//! Strings and collections.

use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, VecDeque};
use alloc::string::String;
use alloc::vec::Vec;
use core::alloc::Allocator;
#[cfg(any(feature = "std", feature = "hashbrown", feature = "indexmap"))]
use core::hash::{BuildHasher, Hash};

use crate::{Reset, Shrink};

/// Most prototypes are empty. Keeping the other case out of a reset spares it from saving registers.
#[cold]
#[inline(never)]
fn out_of_line<T>(value: &mut T, source: &T, fill: impl FnOnce(&mut T, &T)) {
    fill(value, source);
}

/// Implements `Reset` as `clear` for an empty prototype, and as `$fill` for any other.
macro_rules! collection {
    ([$($parameter:tt)*] $ty:ty, $element:ty, $capacity:ident, |$value:ident, $source:ident| $fill:expr) => {
        impl<$($parameter)*> Reset for $ty {
            #[inline(always)]
            fn reset_to(&mut self, prototype: &Self) {
                if prototype.is_empty() {
                    self.clear();
                } else {
                    out_of_line(self, prototype, |$value, $source| {
                        $fill;
                    });
                }
            }

            #[inline]
            fn duplicate(&self) -> Self {
                self.clone()
            }

            #[inline]
            fn buffer_bytes(&self) -> usize {
                self.$capacity() * size_of::<$element>()
            }

            #[inline]
            fn differs(&self, other: &Self) -> bool {
                self.len() != other.len()
            }
        }
    };
}

macro_rules! shrink {
    ([$($parameter:tt)*] $ty:ty) => {
        impl<$($parameter)*> Shrink for $ty {
            #[inline]
            fn limit_capacity(&mut self, max: usize) {
                if self.capacity() > max {
                    self.shrink_to(max);
                }
            }
        }
    };
}

/// A collection whose `clone_from` keeps its buffer.
macro_rules! buffer {
    ([$($parameter:ident $(: $bound:ident)?),*] $ty:ty, $element:ty) => {
        collection!(
            [$($parameter: Clone $(+ $bound)?),*] $ty,
            $element,
            capacity,
            |value, source| value.clone_from(source)
        );
        shrink!([$($parameter $(: $bound)?),*] $ty);
    };
}

buffer!([] String, u8);
buffer!([T, A: Allocator] Vec<T, A>, T);
buffer!([T] VecDeque<T>, T);
buffer!([T] BinaryHeap<T>, T);
#[cfg(feature = "std")]
buffer!([] std::ffi::OsString, u8);

collection!([T: Clone] LinkedList<T>, T, len, |value, source| value.clone_from(source));
collection!([T: Clone] BTreeSet<T>, T, len, |value, source| value.clone_from(source));
collection!([K: Clone, V: Clone] BTreeMap<K, V>, (K, V), len, |value, source| value.clone_from(source));

/// A hash table's `clone_from` reallocates unless both tables have the same capacity.
#[cfg(any(feature = "std", feature = "hashbrown", feature = "indexmap"))]
macro_rules! tables {
    ($($module:ident)::+, $map:ident, $set:ident) => {
        collection!(
            [K: Clone + Eq + Hash, V: Clone, S: Clone + BuildHasher] $($module)::+::$map<K, V, S>,
            (K, V),
            capacity,
            |value, source| {
                value.clear();
                value.extend(source.iter().map(|(key, value)| (key.clone(), value.clone())));
            }
        );
        collection!(
            [T: Clone + Eq + Hash, S: Clone + BuildHasher] $($module)::+::$set<T, S>,
            T,
            capacity,
            |value, source| {
                value.clear();
                value.extend(source.iter().cloned());
            }
        );
        shrink!([K: Eq + Hash, V, S: BuildHasher] $($module)::+::$map<K, V, S>);
        shrink!([T: Eq + Hash, S: BuildHasher] $($module)::+::$set<T, S>);
    };
}

#[cfg(feature = "std")]
tables!(std::collections, HashMap, HashSet);
#[cfg(feature = "hashbrown")]
tables!(hashbrown, HashMap, HashSet);
#[cfg(feature = "indexmap")]
tables!(indexmap, IndexMap, IndexSet);

#[cfg(feature = "std")]
impl Reset for std::path::PathBuf {
    #[inline]
    fn reset_to(&mut self, prototype: &Self) {
        self.clear();
        self.as_mut_os_string().push(prototype);
    }

    fn duplicate(&self) -> Self {
        self.clone()
    }

    fn buffer_bytes(&self) -> usize {
        self.capacity()
    }
}

#[cfg(feature = "std")]
shrink!([] std::path::PathBuf);

#[cfg(feature = "smallvec")]
mod small {
    use core::alloc::Allocator;

    use smallvec::SmallVec;

    use super::out_of_line;
    use crate::{Reset, Shrink};

    trait HeapCapacity {
        fn heap_capacity(&self) -> usize;
    }

    impl<T, const N: usize, A: Allocator> HeapCapacity for SmallVec<T, N, A> {
        fn heap_capacity(&self) -> usize {
            if self.spilled() { self.capacity() } else { 0 }
        }
    }

    collection!(
        [T: Clone, const N: usize, A: Allocator + Clone] SmallVec<T, N, A>,
        T,
        heap_capacity,
        |value, source| value.clone_from(source)
    );
    shrink!([T, const N: usize, A: Allocator] SmallVec<T, N, A>);
}
