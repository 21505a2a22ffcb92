use pool_core::Poolable;

#[derive(Default)]
struct Device;

#[derive(Default, Poolable)]
struct Mesh {
    #[pool(clone)]
    device: Device,
    #[pool(max_capacity = 64)]
    count: u32,
    #[pool(owns)]
    children: Vec<u32>,
}

fn main() {}
