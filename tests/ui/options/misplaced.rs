use pool_core::Poolable;

#[derive(Poolable)]
#[pool(keep, max_capacity = 8, named(player(shared)))]
struct Bullet {
    #[pool(size = 8)]
    trail: Vec<u8>,
}

fn main() {}
