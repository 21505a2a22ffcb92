use pool_core::Poolable;

#[derive(Poolable)]
#[pool(policy = fixed, named(player(policy = recycle)))]
struct NoSize;

#[derive(Poolable)]
#[pool(size = 8, policy = wait)]
struct OneThread;

#[derive(Poolable)]
#[pool(size = 8, policy = recycle, shared)]
struct Revoked;

fn main() {}
