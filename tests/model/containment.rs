//! Objects stay on their thread, and handles reach only their own pool.

use std::cell::Cell;
use std::marker::PhantomData;
use std::rc::Rc;

use pool_core::{
    Builder, ErrorKind, Iter, IterMut, Local, LocalRegistry, Others, Pool, PoolSnapshot, Poolable,
    Registry, Snapshot,
};

use crate::specimens::Plain;

/// Whether a type has a trait: an inherent constant wins over a trait's, if its bound holds.
macro_rules! has {
    ($bound:ident: $($subject:ty),+) => {{
        struct Probe<T>(PhantomData<T>);
        trait Otherwise {
            const HAS: bool = false;
        }
        impl<T> Otherwise for Probe<T> {}
        impl<T: $bound> Probe<T> {
            const HAS: bool = true;
        }
        [$(Probe::<$subject>::HAS),+]
    }};
}

/// Crosses threads as an `M` does.
#[derive(Poolable)]
struct Like<M>(PhantomData<M>);

#[test]
fn nothing_that_holds_objects_crosses_threads_unless_they_do() {
    type Bound = Like<Rc<()>>;
    let [free, bound @ ..] = has!(Send:
        (Pool<Like<()>>, PoolSnapshot<Like<()>>, Registry, Snapshot),
        Pool<Bound>, PoolSnapshot<Bound>, Builder<Bound, Pool<Bound>>,
        Iter<'_, Bound>, IterMut<'_, Bound>, Others<'_, Bound>, LocalRegistry, Snapshot<Local>
    );
    assert_eq!((free, bound), (true, [false; 8]));

    type Unshared = Like<Cell<()>>;
    let [free, bound @ ..] = has!(Sync:
        (Pool<Like<()>>, PoolSnapshot<Like<()>>, Registry, Snapshot),
        Pool<Unshared>, PoolSnapshot<Unshared>, LocalRegistry
    );
    assert_eq!((free, bound), (true, [false; 3]));
}

#[test]
fn a_handle_from_a_larger_pool_is_refused_by_every_call() {
    let mut pools = Registry::new();
    let id =
        pools.register(Pool::<Plain>::builder().name("large").lazy().build().unwrap()).unwrap();
    let strangers: Vec<_> = (0..200).map(|_| pools[id].take().unwrap()).collect();
    let pool = pools.pool::<Plain>();
    let own = pool.take().unwrap();
    for stranger in strangers {
        let errors = [
            pool.get_disjoint_mut([own, stranger]).err(),
            pool.release(stranger).err(),
            pool.detach(stranger).err(),
            pool.release_after(stranger, Default::default()).err(),
        ];
        assert_eq!(errors.map(|error| error.unwrap().kind()), [ErrorKind::ForeignHandle; 4]);
        assert!(pool.get_mut(stranger).is_none() && !pool.cancel_timer(stranger));
    }
    assert!(pool.handles().eq([own]));
}
