//! The calls that differ between the kinds of pool.

use fastrand::Rng;
use pool_core::{
    AnyHandle, ColumnPool, Columnar, Columns, ErrorKind, Handle, Others, Pool, Reason, Rows,
    SlotPool, Storage,
};

use crate::calls::{agree, delay, init, rewrite, sieve};
use crate::reference::Reference;
use crate::specimens::{Specimen, State};

pub trait Layout<T: Specimen>: Storage<T> + 'static {
    fn read(pool: &SlotPool<T, Self>, handle: Handle<T>) -> Option<State>;

    fn retain(pool: &mut SlotPool<T, Self>, keep: impl FnMut(Handle<T>, &mut T) -> bool);

    /// Makes a random call that only this kind has.
    fn own_call(pool: &mut SlotPool<T, Self>, reference: &mut Reference, rng: &mut Rng);

    /// Compares what only this kind shows.
    fn check(pool: &SlotPool<T, Self>, reference: &Reference);
}

impl<T: Specimen> Layout<T> for Rows<T> {
    fn read(pool: &Pool<T>, handle: Handle<T>) -> Option<State> {
        pool.get(handle).map(T::state)
    }

    fn retain(pool: &mut Pool<T>, keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        pool.retain(keep);
    }

    fn own_call(pool: &mut Pool<T>, reference: &mut Reference, rng: &mut Rng) {
        match rng.u8(..4) {
            0 => {
                pool.iter_mut().for_each(|(handle, object)| rewrite(reference, rng, handle, object))
            }
            1 => borrow_two(pool, reference, rng),
            _ => update(pool, reference, rng),
        }
    }

    fn check(pool: &Pool<T>, reference: &Reference) {
        assert_eq!(pool.iter().len(), reference.live.len());
        assert_eq!(listed(pool.iter()), expected(reference));
        assert_eq!(pool.peek().map(T::state), next(reference));
    }
}

impl<T: Specimen + Columnar> Layout<T> for Columns<T> {
    fn read(pool: &ColumnPool<T>, handle: Handle<T>) -> Option<State> {
        pool.get(handle).map(|object| object.state())
    }

    fn retain(pool: &mut ColumnPool<T>, keep: impl FnMut(Handle<T>, &mut T) -> bool) {
        pool.retain(keep);
    }

    fn own_call(pool: &mut ColumnPool<T>, reference: &mut Reference, rng: &mut Rng) {
        let handle = reference.pick(rng).unwrap().downcast().unwrap();
        match pool.get_mut(handle) {
            Some(mut object) => rewrite(reference, rng, handle, &mut *object),
            None => assert!(reference.get(handle).is_none()),
        }
    }

    fn check(pool: &ColumnPool<T>, reference: &Reference) {
        let copies = pool.iter().map(|(handle, object)| (handle.into(), object.state()));
        assert_eq!(copies.collect::<Vec<_>>(), expected(reference));
        let mut states = Vec::new();
        pool.map_into(&mut states, T::state);
        assert!(states.iter().eq(reference.live.values().map(|live| &live.state)));
        assert_eq!(pool.peek().map(|object| object.state()), next(reference));
    }
}

/// What `peek` shows.
fn next(reference: &Reference) -> Option<State> {
    (reference.stats().idle > 0).then_some(reference.prototype)
}

pub fn listed<'a, T: Specimen>(
    objects: impl Iterator<Item = (Handle<T>, &'a T)>,
) -> Vec<(AnyHandle, State)> {
    objects.map(|(handle, object)| (handle.into(), object.state())).collect()
}

/// The live objects, but for one that `update` is visiting.
pub fn expected(reference: &Reference) -> Vec<(AnyHandle, State)> {
    let others = reference.live.values().filter(|live| Some(live.handle) != reference.visiting);
    others.map(|live| (live.handle, live.state)).collect()
}

fn borrow_two<T: Specimen>(pool: &mut Pool<T>, reference: &mut Reference, rng: &mut Rng) {
    let handles = [(); 2].map(|()| reference.pick(rng).unwrap().downcast::<T>().unwrap());
    let outcome = pool.get_disjoint_mut(handles).map_err(|error| error.kind());
    if handles.iter().any(|handle| reference.get(*handle).is_none()) {
        assert_eq!(outcome.err(), Some(ErrorKind::DeadHandle));
    } else if handles[0] == handles[1] {
        assert_eq!(outcome.err(), Some(ErrorKind::Overlap));
    } else {
        for (handle, object) in handles.into_iter().zip(outcome.unwrap()) {
            rewrite(reference, rng, handle, object);
        }
    }
}

fn update<T: Specimen>(pool: &mut Pool<T>, reference: &mut Reference, rng: &mut Rng) {
    let mut waiting = reference.handles().into_iter();
    pool.update(|handle, object, others| {
        reference.visiting = waiting.find(|next| reference.get(*next).is_some());
        assert_eq!(Some(handle.into()), reference.visiting);
        rewrite(reference, rng, handle, object);
        let mut released = false;
        for _ in 0..rng.u8(..3) {
            call_others(handle, &mut released, others, reference, rng);
        }
        assert_eq!(others.len(), reference.live.len() - 1);
        if released {
            reference.release(handle, Reason::Released);
        }
    });
    reference.visiting = None;
    assert!(waiting.all(|handle| reference.get(handle).is_none()), "an object missed its update");
}

fn call_others<T: Specimen>(
    current: Handle<T>,
    released: &mut bool,
    others: &mut Others<'_, T>,
    reference: &mut Reference,
    rng: &mut Rng,
) {
    let any = reference.pick(rng).unwrap().downcast().unwrap();
    let handle = if rng.u8(..3) == 0 { current } else { any };
    let live = reference.get(handle).filter(|_| handle != current || !*released).cloned();
    assert_eq!(others.time_left(handle), live.as_ref().and_then(|live| live.time_left));
    let other = live.as_ref().filter(|_| handle != current);
    assert_eq!(others.get(handle).map(T::state), other.map(|live| live.state));
    match rng.u8(..24) {
        0..9 => {
            let (ready, state) = init(reference, rng);
            reference.take(others.take_with(ready), state);
        }
        9..18 => {
            agree(others.release(handle), live.map(drop));
            if handle == current {
                *released = true;
            } else {
                reference.release(handle, Reason::Released);
            }
        }
        18..21 => {
            let delay = delay(rng);
            let live = live.and_then(|_| reference.get_mut(handle));
            agree(
                others.release_after(handle, delay),
                live.map(|live| live.time_left = Some(delay)),
            );
        }
        21 => others.retain(|handle, object| sieve(reference, rng, handle, object)),
        22 => {
            others.iter_mut().for_each(|(handle, object)| rewrite(reference, rng, handle, object))
        }
        _ => assert_eq!(listed(others.iter()), expected(reference)),
    }
}
