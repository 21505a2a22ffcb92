//! System parameters that borrow the pools of one type.

use core::fmt;
use core::ops::{Deref, DerefMut};

use bevy_ecs::prelude::{Local, Res, ResMut};
use bevy_ecs::system::SystemParam;

use super::Lent;
use super::loans::Request;
use crate::{Pool, PoolKind};

/// Reads every [`Pool`] of `T`s, in a system of the [`PoolUpdate`](super::PoolUpdate) schedule.
/// [`Lent`] lists its calls.
///
/// `P` is the kind of pool, as in `Pools<Spark, ColumnPool<Spark>>`.
#[derive(SystemParam)]
pub struct Pools<'w, 's, T, P = Pool<T>>
where
    T: Send + Sync + 'static,
    P: PoolKind<Object = T> + Send + Sync,
{
    _request: Local<'s, Request<T, P>>,
    lent: Res<'w, Lent<P>>,
}

/// As [`Pools`], for changes. Systems that borrow different types run in parallel.
///
/// ```
/// use bevy_app::App;
/// use pool_core::bevy::{PoolPlugin, PoolUpdate, PoolsMut};
/// use pool_core::{Poolable, Registry};
///
/// #[derive(Poolable)]
/// struct Bullet {
///     height: f32,
/// }
///
/// fn fire(mut bullets: PoolsMut<Bullet>) {
///     bullets[Bullet::POOL].take().unwrap();
///     bullets.retain(|_, bullet| {
///         bullet.height += 1.0;
///         bullet.height < 100.0
///     });
/// }
///
/// let mut app = App::new();
/// app.add_plugins((bevy_time::TimePlugin, PoolPlugin::default())).add_systems(PoolUpdate, fire);
/// app.update();
/// assert_eq!(app.world().resource::<Registry>()[Bullet::POOL].len(), 1);
/// ```
#[derive(SystemParam)]
pub struct PoolsMut<'w, 's, T, P = Pool<T>>
where
    T: Send + Sync + 'static,
    P: PoolKind<Object = T> + Send + Sync,
{
    _request: Local<'s, Request<T, P>>,
    lent: ResMut<'w, Lent<P>>,
}

macro_rules! reads_as_lent {
    ($($param:ident),+) => {$(
        impl<T: Send + Sync, P: PoolKind<Object = T> + Send + Sync> Deref for $param<'_, '_, T, P> {
            type Target = Lent<P>;

            #[inline]
            fn deref(&self) -> &Lent<P> {
                &self.lent
            }
        }

        impl<T: Send + Sync, P: PoolKind<Object = T> + Send + Sync> fmt::Debug for $param<'_, '_, T, P> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                (**self).fmt(f)
            }
        }
    )+};
}

reads_as_lent!(Pools, PoolsMut);

impl<T: Send + Sync, P: PoolKind<Object = T> + Send + Sync> DerefMut for PoolsMut<'_, '_, T, P> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Lent<P> {
        &mut self.lent
    }
}
