//! A ship fires from alternating cannons. Its bullets leave trails, and return to their pool when
//! they leave the screen. No display is needed:
//!
//! ```text
//! cargo run --release --example shooter
//! ```

use pool_core::{Poolable, Registry, Result};

const SCREEN: [f32; 2] = [640.0, 480.0];
const CANNONS: [f32; 2] = [-12.0, 12.0];
const WARM_UP_FRAMES: u32 = 600;
const WARM_FRAMES: u32 = 6000;

#[derive(Poolable)]
#[pool(size = 64, policy = grow)]
struct Bullet {
    pos: [f32; 2],
    #[pool(default = 6.0)]
    speed: f32,
    trail: Vec<[f32; 2]>,
}

/// The glow at a cannon's mouth. Nobody misses an old one, so a full pool reuses the oldest.
#[derive(Poolable)]
#[pool(size = 2, policy = recycle)]
struct Flash {
    pos: [f32; 2],
    #[pool(default = 1.0)]
    brightness: f32,
}

#[derive(Default)]
struct Ship {
    frame: u32,
    shots: usize,
}

impl Ship {
    fn play_frame(&mut self, pools: &mut Registry) -> Result<()> {
        self.frame += 1;
        if self.frame.is_multiple_of(2) {
            self.fire(pools)?;
        }
        pools.pool::<Bullet>().retain(|_, bullet| {
            bullet.trail.push(bullet.pos);
            bullet.pos[1] += bullet.speed;
            bullet.pos[1] < SCREEN[1]
        });
        pools.pool::<Flash>().retain(|_, flash| {
            flash.brightness *= 0.7;
            flash.brightness > 0.1
        });
        Ok(())
    }

    fn fire(&mut self, pools: &mut Registry) -> Result<()> {
        let sway = (self.frame as f32 / 50.0).sin() * 200.0;
        let muzzle = [SCREEN[0] / 2.0 + sway + CANNONS[self.shots % CANNONS.len()], 20.0];
        Bullet::take_with(pools, |bullet| bullet.pos = muzzle)?;
        Flash::take_with(pools, |flash| flash.pos = muzzle)?;
        self.shots += 1;
        Ok(())
    }

    fn play(&mut self, pools: &mut Registry, frames: u32) -> Result<()> {
        (0..frames).try_for_each(|_| self.play_frame(pools))
    }
}

fn main() -> Result<()> {
    let mut pools = Registry::new();
    let mut ship = Ship::default();
    ship.play(&mut pools, WARM_UP_FRAMES)?;

    let mut outcome = Ok(());
    let counted = allocation_counter::measure(|| outcome = ship.play(&mut pools, WARM_FRAMES));
    outcome?;

    println!("{} shots in {} frames\n", ship.shots, ship.frame);
    println!("{}\n", pools.report());
    println!("allocations in {WARM_FRAMES} warm frames: {}", counted.count_total);
    Ok(())
}
