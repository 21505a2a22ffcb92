//! Hooks run once each, and reach nested objects.

use std::cell::RefCell;

use pool_core::{Pool, Poolable};

thread_local!(static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

fn log(entry: String) {
    LOG.with_borrow_mut(|log| log.push(entry));
}

#[derive(Clone, Copy, Default, Poolable)]
#[pool(on_take = Self::start, on_release = |part| log(format!("stop {}", part.0)))]
struct Part(u8);

impl Part {
    fn start(&mut self) {
        log(format!("start {}", self.0));
    }
}

fn one_use<T: Poolable>() -> String {
    let mut pool = Pool::<T>::new();
    let object = pool.take().unwrap();
    pool.release(object).unwrap();
    LOG.take().join(", ")
}

#[test]
fn parts_start_before_the_whole_and_stop_after_it() {
    #[derive(Poolable)]
    #[pool(on_take = |_| log("start".into()), on_release = |_| log("stop".into()))]
    struct Whole(Part);
    assert_eq!(one_use::<Whole>(), "start 0, start, stop, stop 0");
}

#[test]
fn hooks_reach_through_containers_aliases_and_parameters() {
    type Aliased = Option<Box<Part>>;
    #[derive(Poolable)]
    struct Whole<T>(
        #[pool(default = Some(Part(1)))] Option<Part>,
        #[pool(default = [Part(2)])] [Part; 1],
        #[pool(default = (crate::Vec2::ONE, Part(3)))] (crate::Vec2, Part),
        #[pool(default = Some(Box::new(Part(4))))] Aliased,
        #[pool(keep, default = Part(5))] Part,
        T,
    );
    let each = |verb| [1, 2, 3, 4, 5, 0].map(|part| format!("{verb} {part}")).join(", ");
    assert_eq!(one_use::<Whole<Part>>(), format!("{}, {}", each("start"), each("stop")));
}
