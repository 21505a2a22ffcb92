use pool_core::Poolable;

#[derive(Poolable)]
#[pool(size = 10 000, persistent: false)]
struct Bullet;

fn main() {}
