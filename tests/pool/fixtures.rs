use pool_core::{Builder, ErrorKind, Handle, Policy, Pool, Poolable, Result};

#[derive(Debug, PartialEq, Poolable)]
#[pool(size = 4, policy = grow)]
pub struct Bullet {
    pub id: u32,
    pub trail: Vec<u32>,
}

/// Reset at the next take, not at the release.
#[derive(Debug, PartialEq, Poolable)]
pub struct Spark {
    pub heat: u32,
}

pub fn sized(size: usize, policy: Policy) -> Builder<Bullet, Pool<Bullet>> {
    Pool::builder().size(size).policy(policy)
}

/// Takes one bullet for each id.
pub fn fire<const N: usize>(pool: &mut Pool<Bullet>, ids: [u32; N]) -> [Handle<Bullet>; N] {
    ids.map(|id| pool.take_with(|bullet| bullet.id = id).unwrap())
}

pub fn ids(pool: &Pool<Bullet>) -> Vec<u32> {
    pool.values().map(|bullet| bullet.id).collect()
}

pub fn kind<T>(result: Result<T>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}
