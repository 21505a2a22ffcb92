use pool_core::Poolable;

#[derive(Poolable)]
#[pool(sise = 8, colour = red, policy = recylce, order = random)]
struct Bullet {
    #[pool(kepe)]
    file: std::fs::File,
}

// The type is still `Poolable`, so its uses add no errors.
fn main() {
    let _ = Bullet::take(&mut pool_core::Registry::new());
}
