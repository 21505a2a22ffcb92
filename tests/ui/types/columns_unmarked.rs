use pool_core::{Poolable, Registry};

#[derive(Clone, Copy, Poolable)]
struct Spark {
    life: f32,
}

fn main() {
    Registry::new().columns::<Spark>();
}
