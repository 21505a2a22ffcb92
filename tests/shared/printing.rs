//! `Debug` and `Display`.

use std::fmt;

use pool_core::{Poolable, SharedPool};

#[derive(Debug, Poolable)]
struct Score(u32);

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[test]
fn a_guard_prints_as_its_object_and_a_pool_as_its_name_and_counters() {
    let pool = SharedPool::<Score>::new();
    let mut score = pool.take().unwrap();
    score.0 = 7;
    assert_eq!(format!("{score:?} {score:03}"), "Score(7) 007");
    let text = format!("{pool:?}");
    assert!(text.contains("\"Score\"") && text.contains("live: 1"), "{text}");
}
