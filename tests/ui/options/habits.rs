use pool_core::Poolable;

#[derive(Poolable)]
#[pool(capacity = 8, policy = "grow", new = "Self::new", fifo)]
struct Bullet {
    #[pool(skip)]
    scratch: Vec<u8>,
}

#[derive(Poolable)]
#[pool(policy = Policy::Fixed, new = Self::new(), shared = true, size = "8")]
struct Spark;

fn main() {}
