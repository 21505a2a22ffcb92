use pool_core::Poolable;

#[derive(Poolable)]
#[pool(size, max(8), name = bullets, max_idle = 4 order = fifo, 64, named(player = 8))]
struct Bullet {
    #[pool(default)]
    speed: f32,
    #[pool]
    life: f32,
}

#[derive(Poolable)]
#[pool(name = " ", named(settings))]
struct Spark;

fn main() {}
