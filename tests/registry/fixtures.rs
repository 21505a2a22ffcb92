use pool_core::{ErrorKind, Pool, Poolable, Result};

#[derive(Debug, PartialEq, Poolable)]
#[pool(size = 4, named(player(size = 8), ufo(size = 2, policy = fixed, new = Self::slow)))]
pub struct Bullet {
    pub speed: u32,
    pub trail: Vec<u32>,
}

impl Bullet {
    fn slow() -> Self {
        Self { speed: 3, trail: Vec::new() }
    }
}

#[derive(Debug, PartialEq, Poolable)]
pub struct Rock {
    pub radius: u32,
}

pub fn rocks(name: &str) -> Pool<Rock> {
    Pool::builder().name(name).prototype(Rock { radius: 9 }).build().unwrap()
}

pub fn kind<T>(result: Result<T>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}
