use pool_core::Poolable;

#[derive(Poolable)]
#[pool(factory, new = Self::new)]
struct Mesh {
    #[pool(keep, clone)]
    vertices: Vec<f32>,
    #[pool(keep, follow)]
    scale: f32,
    #[pool(follow, owns)]
    child: Option<pool_core::AnyHandle>,
    #[pool(rebuild)]
    seed: u64,
}

#[derive(Poolable)]
#[pool(shared)]
struct Ring<T>(Vec<T>);

#[derive(Clone, Copy, Poolable)]
#[pool(shared, columns)]
struct Spark(f32);

fn main() {}
