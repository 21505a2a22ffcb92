use pool_core::Poolable;

mod engine {}

#[derive(Poolable)]
#[pool(crate = engine::pools)]
struct Bullet;

fn main() {}
