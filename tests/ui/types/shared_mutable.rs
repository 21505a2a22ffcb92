use pool_core::Poolable;

use std::alloc::System;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::AtomicU32;
use std::sync::{Arc, Mutex};

type Hits = Option<Arc<AtomicU32>>;

#[derive(Poolable)]
struct Enemy<T: Default> {
    health: Rc<Cell<u32>>,
    hits: Hits,
    allies: Vec<Arc<Mutex<u32>>>,
    extra: T,
    #[pool(default = Vec::new_in(System))]
    rivals: Vec<Rc<Cell<u32>>, System>,
}

fn main() {}
