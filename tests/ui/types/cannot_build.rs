use pool_core::Poolable;

#[derive(Poolable)]
struct Timer {
    started: std::time::Instant,
}

// Building it field by field would silently differ from this `Default`.
#[derive(Poolable)]
struct Scaled<T>(u32, std::marker::PhantomData<T>);

impl Default for Scaled<f32> {
    fn default() -> Self {
        Self(7, std::marker::PhantomData)
    }
}

fn main() {}
