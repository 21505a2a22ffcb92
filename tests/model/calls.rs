//! Random calls on one pool and its reference, and the check that they still agree.

use std::rc::Rc;
use std::time::Duration;

use fastrand::Rng;
use pool_core::{
    AnyHandle, AnyPool, ErrorKind, Event, EventKind, Handle, Order, Policy, Reason, Result,
    Settings, SlotPool, Stats,
};

use crate::layouts::Layout;
use crate::reference::{Heard, Reference};
use crate::specimens::{Specimen, State};

/// Small, so that caps are met, or past 64, so that the bit sets have several words.
fn size(rng: &mut Rng) -> usize {
    if rng.u8(..8) == 0 { rng.usize(60..140) } else { rng.usize(..7) }
}

pub fn delay(rng: &mut Rng) -> Duration {
    Duration::from_millis(rng.u64(..12) * 300)
}

/// Any settings that do not conflict.
pub fn settings(rng: &mut Rng) -> Settings {
    let (mut settings, size) = (Settings::DEFAULT, size(rng));
    (settings.policy, settings.size, settings.max) = match rng.u8(..4) {
        0 => (Policy::Grow, size, None),
        1 => (Policy::Grow, size, Some(size + rng.usize(1..4))),
        2 => (Policy::Fixed, size + 1, None),
        _ => (Policy::Recycle, size + 1, None),
    };
    settings.order = if rng.u8(..3) == 0 { Order::Fifo } else { Order::Lifo };
    settings.max_idle = (rng.u8(..3) == 0).then(|| rng.usize(..4));
    (settings.hooks, settings.persistent) = (rng.u8(..4) > 0, rng.u8(..4) == 0);
    settings
}

/// States every setting, on a builder or in a level.
macro_rules! state {
    ($target:expr, $settings:ident) => {
        $target
            .size($settings.size)
            .policy($settings.policy)
            .max($settings.max)
            .max_idle($settings.max_idle)
            .order($settings.order)
            .hooks($settings.hooks)
            .persistent($settings.persistent)
    };
}
pub(crate) use state;

/// A pool with any settings and prototype and no objects yet, and its reference.
pub fn any_pool<T: Specimen, S: Layout<T>>(
    name: &str,
    rng: &mut Rng,
) -> (SlotPool<T, S>, Reference) {
    let (settings, value) = (settings(rng), rng.u32(..8));
    let builder = SlotPool::builder().name(name).lazy().prototype(T::with(value));
    let pool = state!(builder, settings).build().unwrap();
    (pool, Reference::new::<T>(settings, State { value, tuning: 0 }))
}

pub fn hear<T: Specimen>(event: Event<'_, T>) -> Option<Heard> {
    let (kind, handle, object) = match event {
        Event::Taken { handle, object } => (EventKind::Taken, handle, object),
        Event::Released { handle, object, reason } => (EventKind::Released(reason), handle, object),
        Event::Refused => return Some((EventKind::Refused, None)),
    };
    Some((kind, Some((handle.into(), object.state()))))
}

/// Checks that a call on a handle found its object exactly if the reference did.
#[track_caller]
pub fn agree<T: PartialEq + std::fmt::Debug>(outcome: Result<T>, expected: Option<T>) {
    assert_eq!(outcome.map_err(|error| error.kind()), expected.ok_or(ErrorKind::DeadHandle));
}

/// A closure for a take, which checks that the object is clean, and the state that it leaves.
pub fn init<T: Specimen>(
    reference: &Reference,
    rng: &mut Rng,
) -> (impl FnOnce(&mut T) + use<T>, State) {
    let (prototype, value) = (reference.prototype, rng.u32(..));
    let init = move |object: &mut T| {
        assert_eq!(object.state(), prototype, "a taken object is dirty");
        object.set(value);
    };
    (init, State { value, ..prototype })
}

/// A closure for `retain`, which changes some objects and releases others.
pub fn sieve<T: Specimen>(
    reference: &mut Reference,
    rng: &mut Rng,
    handle: Handle<T>,
    object: &mut T,
) -> bool {
    rewrite(reference, rng, handle, object);
    rng.u8(..4) > 0 || reference.release(handle, Reason::Released).is_none()
}

/// Checks a live object, and gives it another value.
pub fn rewrite<T: Specimen>(
    reference: &mut Reference,
    rng: &mut Rng,
    handle: Handle<T>,
    object: &mut T,
) {
    let live = reference.get_mut(handle).expect("only live objects can be reached");
    assert_eq!(object.state(), live.state);
    live.state.value = rng.u32(..);
    object.set(live.state.value);
}

/// Makes one random call.
pub fn call<T: Specimen, S: Layout<T>>(
    pool: &mut SlotPool<T, S>,
    reference: &mut Reference,
    rng: &mut Rng,
) {
    let picked = reference.pick(rng).and_then(AnyHandle::downcast::<T>);
    match (rng.u8(..100), picked) {
        (0..36, _) | (_, None) => take(pool, reference, rng),
        (36..68, Some(handle)) => call_on(handle, pool, reference, rng),
        (68..72, _) => {
            let (expected, mut visited) = (reference.handles(), Vec::<AnyHandle>::new());
            S::retain(pool, |handle, object| {
                visited.push(handle.into());
                sieve(reference, rng, handle, object)
            });
            assert_eq!(visited, expected);
        }
        (72..80, _) => S::own_call(pool, reference, rng),
        (80..88, _) => {
            let elapsed = delay(rng) / 3;
            pool.tick(elapsed);
            reference.tick(elapsed);
        }
        _ => manage(pool, reference, rng),
    }
}

fn take<T: Specimen, S: Layout<T>>(
    pool: &mut SlotPool<T, S>,
    reference: &mut Reference,
    rng: &mut Rng,
) {
    let (ready, state) = init(reference, rng);
    match rng.u8(..12) {
        0 => reference.take(pool.take(), reference.prototype),
        1 => reference.take((pool as &mut dyn AnyPool).take(), reference.prototype),
        2 => reference.insert(pool.insert(T::with(state.value)), State { tuning: 0, ..state }),
        3 => {
            let (count, mut taken) = (size(rng), 0);
            let fits = reference.fits(count);
            let outcome = pool.take_many(count, |handle, object| {
                let (ready, state) = init(reference, rng);
                ready(object);
                reference.take(Ok(handle), state);
                taken += 1;
            });
            assert_eq!(taken, if fits { count } else { 0 });
            if fits { outcome.unwrap() } else { reference.refuse(outcome) }
        }
        _ => reference.take(pool.take_with(ready), state),
    }
}

fn call_on<T: Specimen, S: Layout<T>>(
    handle: Handle<T>,
    pool: &mut SlotPool<T, S>,
    reference: &mut Reference,
    rng: &mut Rng,
) {
    match rng.u8(..16) {
        0 => agree(
            pool.detach(handle).map(|object| object.state()),
            reference.release(handle, Reason::Detached),
        ),
        1..4 => {
            let delay = delay(rng);
            let expected = reference.get_mut(handle).map(|live| live.time_left = Some(delay));
            agree(pool.release_after(handle, delay), expected);
        }
        4 => {
            let timer = reference.get_mut(handle).and_then(|live| live.time_left.take());
            assert_eq!(pool.cancel_timer(handle), timer.is_some());
        }
        5 => agree(
            (pool as &mut dyn AnyPool).release(handle),
            reference.release(handle, Reason::Released).map(drop),
        ),
        _ => agree(pool.release(handle), reference.release(handle, Reason::Released).map(drop)),
    }
}

fn manage<T: Specimen, S: Layout<T>>(
    pool: &mut SlotPool<T, S>,
    reference: &mut Reference,
    rng: &mut Rng,
) {
    match rng.u8(..12) {
        0 => {
            pool.clear();
            reference.clear();
        }
        1 => {
            pool.release_all();
            reference.release_all();
        }
        2 | 3 => {
            pool.trim();
            reference.shrink_to(reference.settings.size);
        }
        4 => {
            let budget = size(rng);
            assert_eq!(pool.prewarm(budget), Ok(reference.prewarm(budget)));
        }
        5 | 6 => prepare(pool, reference, size(rng)),
        7 => {
            let state = State { value: rng.u32(..), tuning: rng.u32(..) };
            pool.edit_prototype(|prototype| {
                prototype.set(state.value);
                prototype.tune(state.tuning);
            });
            reference.edit_prototype(state);
        }
        8 => {
            pool.reset_stats();
            reference.stats = Stats::default();
            reference.stats.peak = reference.live.len();
        }
        9 => reference.inbox = Some((Rc::new(pool.subscribe(hear)), reference.events.len())),
        _ => reference.inbox = None,
    }
}

fn prepare<T: Specimen, S: Layout<T>>(
    pool: &mut SlotPool<T, S>,
    reference: &mut Reference,
    size: usize,
) {
    let resized = |mut settings: Settings| {
        settings.size = size;
        settings.cap().is_none_or(|cap| cap >= size.max(1)).then_some(settings)
    };
    let Some(settings) = resized(reference.settings) else {
        return assert_eq!(pool.prepare(size).unwrap_err().kind(), ErrorKind::InvalidSettings);
    };
    pool.prepare(size).unwrap();
    reference.own_settings = resized(reference.own_settings).unwrap_or(reference.own_settings);
    reference.configure(settings);
    reference.prewarm(usize::MAX);
}

/// Compares all that can be seen of a pool with its reference.
pub fn check<T: Specimen, S: Layout<T>>(pool: &SlotPool<T, S>, reference: &mut Reference) {
    assert_eq!(pool.stats(), reference.stats());
    assert_eq!(pool.settings(), reference.settings);
    assert_eq!(pool.prototype().state(), reference.prototype);
    assert_eq!((pool.len(), pool.is_empty()), (reference.live.len(), reference.live.is_empty()));
    assert_eq!(pool.handles().map(AnyHandle::from).collect::<Vec<_>>(), reference.handles());
    let recent =
        reference.issued.iter().rev().take(8).map(|handle| (*handle, reference.get(*handle)));
    for (handle, live) in
        reference.live.values().map(|live| (live.handle, Some(live))).chain(recent)
    {
        let handle = handle.downcast().unwrap();
        assert_eq!(pool.contains(handle), live.is_some());
        assert_eq!(S::read(pool, handle), live.map(|live| live.state));
        assert_eq!(pool.time_left(handle), live.and_then(|live| live.time_left));
    }
    S::check(pool, reference);
    if let Some((inbox, read)) = &mut reference.inbox {
        assert_eq!(inbox.drain().collect::<Vec<_>>(), reference.events[*read..]);
        *read = reference.events.len();
    }
}
