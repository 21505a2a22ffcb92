//! The rows in which peers allocate, with a faster allocator.

#[allow(dead_code, unused_imports, reason = "the main benchmark uses the rest")]
mod scenes;
#[allow(dead_code, unused_imports, reason = "the main benchmark uses the rest")]
mod stores;
mod tables {
    pub mod buffers;
}

use pool_benches::Suite;
use tables::buffers::{self, Targets};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let mut suite = Suite::from_args();
    suite.section("Objects with buffers, with mimalloc");
    buffers::rows(&mut suite, Targets { frame_1k: 2.0, frame_100k: 2.0, churn: None });
    suite.finish();
}
