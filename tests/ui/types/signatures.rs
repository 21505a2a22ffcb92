use pool_core::Poolable;

#[derive(Poolable)]
#[pool(on_take = Self::by_value, on_release = Self::with_result, new = Self::with_speed)]
struct Bullet {
    #[pool(reset = Vec::new)]
    trail: Vec<f32>,
}

impl Bullet {
    fn by_value(self) {}

    fn with_result(&mut self) -> bool {
        true
    }

    fn with_speed(speed: f32) -> Self {
        Self { trail: vec![speed] }
    }
}

fn main() {}
