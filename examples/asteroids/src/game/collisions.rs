//! What hits what. A hit only releases both parties: the rest follows from the news.

use pool_core::{Pool, Poolable, Registry, Result};

use super::{Body, Bullet, Rock, Ship, Ufo};

pub(super) fn resolve(pools: &mut Registry) -> Result<()> {
    let (ships, rocks, ufos, ours, theirs) = pools.split((
        Ship::POOL,
        Rock::POOL,
        Ufo::POOL,
        Bullet::PLAYER_SHOTS,
        Bullet::UFO_SHOTS,
    ))?;

    let mut hits_enemy = |body: &Body, radius: f32| {
        strike(rocks, |rock| body.is_within(radius + rock.size.radius(), &rock.body))
            || strike(ufos, |ufo| body.is_within(radius + Ufo::RADIUS, &ufo.body))
    };
    ours.retain(|_, bullet| !hits_enemy(&bullet.body, 2.0));
    ships.retain(|_, ship| {
        ship.is_invulnerable()
            || !(hits_enemy(&ship.body, Ship::RADIUS)
                || strike(theirs, |bullet| ship.body.is_within(Ship::RADIUS, &bullet.body)))
    });
    Ok(())
}

/// Releases the first object that is hit, and returns whether there was one.
fn strike<T: Poolable>(pool: &mut Pool<T>, is_hit: impl Fn(&T) -> bool) -> bool {
    let hit = pool.iter().find(|(_, object)| is_hit(object));
    hit.map(|(handle, _)| handle).is_some_and(|handle| pool.release(handle).is_ok())
}
