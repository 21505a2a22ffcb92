use pool_core::Poolable;

#[derive(Poolable)]
struct Bullet;

#[derive(Poolable)]
struct Rock;

fn main() {
    let mut pools = pool_core::Registry::new();
    let rock = Rock::take(&mut pools).unwrap();
    let _ = Bullet::release(&mut pools, rock);
}
