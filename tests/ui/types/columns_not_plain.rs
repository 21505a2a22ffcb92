use pool_core::Poolable;

#[derive(Clone, Poolable)]
#[pool(columns)]
struct NotCopy {
    life: f32,
}

#[derive(Poolable)]
#[pool(columns)]
struct OwnsABuffer {
    life: f32,
    trail: Vec<f32>,
}

fn main() {}
