use pool_core::Poolable;

#[derive(Poolable)]
#[pool(size = 8, named(player, enemy))]
#[pool(size = 9, named(Player))]
struct Bullet {
    #[pool(keep, keep)]
    scratch: Vec<u8>,
}

fn main() {}
