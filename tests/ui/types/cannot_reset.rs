use pool_core::Poolable;

#[derive(Clone, Default)]
struct Path(Vec<f32>);

#[derive(Poolable)]
struct Enemy {
    log: Option<std::fs::File>,
    path: Path,
    #[pool(skip)]
    scratch: Vec<u8>,
}

fn main() {}
