use pool_core::Poolable;

// The misspelt size is not also reported as missing.
#[derive(Poolable)]
#[pool(sise = 8, policy = fixed)]
struct Bullet;

// Nor is a field with faulty options blamed for having no `Default`.
#[derive(Poolable)]
struct Recorder {
    #[pool(keep, rebuild)]
    log: std::fs::File,
}

fn main() {}
