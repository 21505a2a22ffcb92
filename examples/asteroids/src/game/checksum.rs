//! One number that tells two runs apart.

use core::hash::{Hash, Hasher};

use fnv::FnvHasher;
use glam::Vec2;
use pool_core::Handle;

use super::{Body, Bullet, Cue, Debris, FloatingScore, Game, Rock, Ship, Ufo};

impl Game {
    /// A hash of the progress, and of every object's handle, order, timer and motion. It is the
    /// same on every little-endian platform.
    pub fn checksum(&self) -> u64 {
        let mut hasher = FnvHasher::default();
        self.progress.hash(&mut hasher);
        let (pools, hasher) = (&self.pools, &mut hasher);
        let motion = |body: &Body| [body.position, body.velocity];
        self.mix(hasher, pools.iter::<Ship>(), |ship| [ship.body.position, ship.forward()]);
        self.mix(hasher, pools.iter::<Rock>(), |rock| motion(&rock.body));
        self.mix(hasher, pools.iter::<Ufo>(), |ufo| motion(&ufo.body));
        self.mix(hasher, pools.iter::<Bullet>(), |bullet| motion(&bullet.body));
        self.mix(hasher, pools[Debris::POOL].iter(), |spark| [spark.position, spark.velocity]);
        self.mix(hasher, pools.iter::<FloatingScore>(), |score| [score.position]);
        self.mix(hasher, pools.iter::<Cue>(), |_| []);
        hasher.finish()
    }

    fn mix<T: 'static, Object, const N: usize>(
        &self,
        hasher: &mut FnvHasher,
        objects: impl Iterator<Item = (Handle<T>, Object)>,
        vectors: impl Fn(Object) -> [Vec2; N],
    ) {
        for (handle, object) in objects {
            (handle, self.pools.time_left(handle).unwrap_or_default()).hash(hasher);
            for vector in vectors(object) {
                (vector.x.to_bits(), vector.y.to_bits()).hash(hasher);
            }
        }
    }
}
