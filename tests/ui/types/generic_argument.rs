use pool_core::Poolable;

#[derive(Clone, Default)]
struct Path(Vec<f32>);

#[derive(Poolable)]
struct Slot<T>(T);

fn main() {
    let _ = pool_core::Pool::<Slot<Path>>::new();
}
