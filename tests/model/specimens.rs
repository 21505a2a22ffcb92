//! The objects that the tests put in pools.

use pool_core::{AnyHandle, Poolable};

use crate::ledger::{Census, Ledger, Parcel, Site};

/// All that a test can tell about an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub value: u32,
    /// Follows the prototype's.
    pub tuning: u32,
}

impl State {
    /// How many parcels an object with drop glue holds in this state.
    pub fn parcels(self) -> usize {
        self.value as usize % 4
    }
}

pub trait Specimen: Poolable + Send + Sync + 'static {
    /// Whether the ledger sees these objects come and go.
    const COUNTED: bool = true;

    /// Panics if the fields disagree, as they would after half a reset.
    fn state(&self) -> State;

    fn set(&mut self, value: u32);

    fn tune(&mut self, tuning: u32);

    fn with(value: u32) -> Self {
        let mut object = Self::create();
        object.set(value);
        object
    }
}

/// Owns a buffer, and is reset on release.
#[derive(Debug, Poolable)]
#[pool(on_take = count_take, on_release = count_release)]
pub struct Buffered {
    value: u32,
    #[pool(reset = pass_reset)]
    _midway: u8,
    #[pool(clone)]
    parcels: Vec<Parcel>,
    #[pool(follow)]
    tuning: u32,
    #[pool(keep)]
    _census: Census,
}

/// Has no drop glue, and is reset on take.
#[derive(Clone, Copy, Debug, Poolable)]
#[pool(on_take = count_take, on_release = count_release)]
pub struct Plain {
    values: [u32; 2],
    #[pool(follow)]
    tuning: u32,
}

/// Lives in columns.
#[derive(Clone, Copy, Debug, Poolable)]
#[pool(columns, on_take = count_take, on_release = count_release)]
pub struct Flat {
    value: u32,
    low_byte: u8,
    #[pool(follow)]
    tuning: u32,
}

/// Takes other objects with it. Its hooks are those of its body.
#[derive(Debug, Poolable)]
#[pool(size = 2, named(ring(size = 3, policy = recycle)))]
pub struct Owner {
    body: Buffered,
    #[pool(owns)]
    pub owned: Vec<AnyHandle>,
}

const _: () = assert!(Plain::PLAIN && !Buffered::PLAIN && Owner::OWNS);

fn count_take<T>(_: &mut T) {
    Site::OnTake.pass();
    Ledger::edit(|ledger| ledger.on_take += 1);
}

fn count_release<T>(_: &mut T) {
    Site::OnRelease.pass();
    Ledger::edit(|ledger| ledger.on_release += 1);
}

fn pass_reset(_: &mut u8) {
    Site::Reset.pass();
}

impl Specimen for Buffered {
    fn state(&self) -> State {
        let state = State { value: self.value, tuning: self.tuning };
        assert_eq!(self.parcels.len(), state.parcels(), "{self:?}");
        assert!(self.parcels.iter().all(|parcel| parcel.0 == self.value), "{self:?}");
        state
    }

    fn set(&mut self, value: u32) {
        let parcels = (0..State { value, tuning: 0 }.parcels()).map(|_| Parcel::new(value));
        self.value = value;
        // The old parcels go last, so that a panic in their `Drop` leaves the object whole.
        drop(std::mem::replace(&mut self.parcels, parcels.collect()));
    }

    fn tune(&mut self, tuning: u32) {
        self.tuning = tuning;
    }
}

impl Specimen for Plain {
    const COUNTED: bool = false;

    fn state(&self) -> State {
        assert_eq!(self.values[0], self.values[1]);
        State { value: self.values[0], tuning: self.tuning }
    }

    fn set(&mut self, value: u32) {
        self.values = [value; 2];
    }

    fn tune(&mut self, tuning: u32) {
        self.tuning = tuning;
    }
}

impl Specimen for Flat {
    const COUNTED: bool = false;

    fn state(&self) -> State {
        assert_eq!(self.low_byte, self.value as u8);
        State { value: self.value, tuning: self.tuning }
    }

    fn set(&mut self, value: u32) {
        (self.value, self.low_byte) = (value, value as u8);
    }

    fn tune(&mut self, tuning: u32) {
        self.tuning = tuning;
    }
}

impl Specimen for Owner {
    fn state(&self) -> State {
        self.body.state()
    }

    fn set(&mut self, value: u32) {
        self.body.set(value);
    }

    fn tune(&mut self, tuning: u32) {
        self.body.tune(tuning);
    }
}
