use pool_core::Poolable;

#[derive(Poolable)]
enum Shape {
    Circle(f32),
}

#[derive(Poolable)]
union Bits {
    float: f32,
    integer: u32,
}

fn main() {}
