use pool_core::Poolable;

#[derive(Clone, Default)]
struct Path(Vec<f32>);

#[derive(Poolable)]
struct Slot<T>(T);

fn pooled<T: Poolable>() {}

fn main() {
    pooled::<Slot<Path>>();
}
