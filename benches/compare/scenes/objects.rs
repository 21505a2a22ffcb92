//! What the contenders hold. All of them run this same code on each object.

use pool_core::Poolable;

/// One frame, in seconds.
pub const FRAME: f32 = 1.0 / 60.0;

pub type Point = [f32; 3];

/// What makes one new object differ from the next.
#[derive(Clone, Copy)]
pub struct Seed {
    /// From 0 to 1.
    pub angle: f32,
    /// In seconds.
    pub life: f32,
    /// How many points a trail starts with.
    pub points: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Motion {
    pub position: Point,
    pub velocity: Point,
    pub life: f32,
}

impl Motion {
    #[inline]
    pub fn new(seed: Seed) -> Self {
        Self { position: [0.0; 3], velocity: [seed.angle, 1.0 - seed.angle, 2.0], life: seed.life }
    }

    pub fn digest(&self) -> u64 {
        mix(self.position.iter().chain(&self.velocity).chain([&self.life]))
    }
}

/// Moves an object, and returns whether it lives on.
#[inline]
pub fn fly(position: &mut Point, velocity: &mut Point, life: &mut f32, elapsed: f32) -> bool {
    velocity[1] -= 9.8 * elapsed;
    position[0] += velocity[0] * elapsed;
    position[1] += velocity[1] * elapsed;
    position[2] += velocity[2] * elapsed;
    *life -= elapsed;
    *life > 0.0
}

fn mix<'a>(values: impl IntoIterator<Item = &'a f32>) -> u64 {
    values.into_iter().fold(1, |mix, value| mix.wrapping_mul(31) ^ u64::from(value.to_bits()))
}

/// The part of an object that is not its motion.
pub trait Cargo: Send + Sync + 'static {
    /// Whether a frame calls `trace`.
    const TRACES: bool;

    /// Sets up a new or cleared value.
    fn load(&mut self, seed: Seed);
    fn trace(&mut self, _position: Point) {}
    fn clear(&mut self) {}
    fn digest(&self) -> u64;
}

/// Data that only drawing would read.
impl<const N: usize> Cargo for [f32; N] {
    const TRACES: bool = false;

    #[inline]
    fn load(&mut self, seed: Seed) {
        *self = [seed.angle; N];
    }

    fn digest(&self) -> u64 {
        mix([&self[0], &self[N - 1]])
    }
}

/// A trail, which gains a point in each frame.
impl Cargo for Vec<Point> {
    const TRACES: bool = true;

    #[inline]
    fn load(&mut self, seed: Seed) {
        self.extend(std::iter::repeat_n([seed.angle; 3], seed.points));
    }

    #[inline]
    fn trace(&mut self, position: Point) {
        self.push(position);
    }

    #[inline]
    fn clear(&mut self) {
        Vec::clear(self);
    }

    fn digest(&self) -> u64 {
        self.len() as u64 ^ mix(self.last().into_iter().flatten())
    }
}

pub trait Object: Poolable + Default + Send + Sync + 'static {
    type Cargo: Cargo;

    fn parts(&mut self) -> (&mut Motion, &mut Self::Cargo);
    fn life(&self) -> f32;
    #[cfg(feature = "ecs")]
    fn into_parts(self) -> (Motion, Self::Cargo);

    #[inline]
    fn new(seed: Seed) -> Self {
        let mut object = Self::default();
        object.launch(seed);
        object
    }

    /// Sets up a new or reset object.
    #[inline]
    fn launch(&mut self, seed: Seed) {
        let (motion, cargo) = self.parts();
        *motion = Motion::new(seed);
        cargo.load(seed);
    }

    #[inline]
    fn step(&mut self, elapsed: f32) -> bool {
        let (motion, cargo) = self.parts();
        if Self::Cargo::TRACES {
            cargo.trace(motion.position);
        }
        fly(&mut motion.position, &mut motion.velocity, &mut motion.life, elapsed)
    }

    fn digest(&mut self) -> u64 {
        let (motion, cargo) = self.parts();
        motion.digest() ^ cargo.digest()
    }
}

/// Plain data, of 28 bytes and 4 for each of `N`.
#[derive(Clone, Copy, Poolable)]
pub struct Spark<const N: usize = 1> {
    pub motion: Motion,
    pub look: [f32; N],
}

impl<const N: usize> Default for Spark<N> {
    #[inline]
    fn default() -> Self {
        Self { motion: Motion::default(), look: [0.0; N] }
    }
}

/// A `Spark` for columns.
#[derive(Clone, Copy, Poolable)]
#[pool(columns)]
pub struct Mote<const N: usize = 1> {
    pub motion: Motion,
    pub look: [f32; N],
}

impl<const N: usize> Default for Mote<N> {
    #[inline]
    fn default() -> Self {
        Self { motion: Motion::default(), look: [0.0; N] }
    }
}

/// An object that owns a buffer, which starts with room for `RESERVED` points.
#[derive(Poolable)]
pub struct Bullet<const RESERVED: usize = 0> {
    pub motion: Motion,
    pub trail: Vec<Point>,
}

impl<const RESERVED: usize> Default for Bullet<RESERVED> {
    #[inline]
    fn default() -> Self {
        Self { motion: Motion::default(), trail: Vec::with_capacity(RESERVED) }
    }
}

macro_rules! object {
    ($name:ident, $field:ident: $cargo:ty) => {
        impl<const N: usize> Object for $name<N> {
            type Cargo = $cargo;

            #[inline]
            fn parts(&mut self) -> (&mut Motion, &mut $cargo) {
                (&mut self.motion, &mut self.$field)
            }

            #[inline]
            fn life(&self) -> f32 {
                self.motion.life
            }

            #[cfg(feature = "ecs")]
            #[inline]
            fn into_parts(self) -> (Motion, $cargo) {
                (self.motion, self.$field)
            }
        }
    };
}

object!(Spark, look: [f32; N]);
object!(Mote, look: [f32; N]);
object!(Bullet, trail: Vec<Point>);
