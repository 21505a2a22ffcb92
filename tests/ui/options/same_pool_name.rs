use pool_core::Poolable;

#[derive(Poolable)]
#[pool(named(bullet))]
struct Bullet;

#[derive(Poolable)]
#[pool(named(red(name = "sparks"), blue(name = "Sparks")))]
struct Spark;

#[derive(Poolable)]
#[pool(named(boss(name = "first"), boss(name = "second")))]
struct Enemy;

fn main() {}
