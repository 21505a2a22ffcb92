//! Counts what user code does on this thread, and makes it panic on request.

use std::cell::Cell;
use std::iter::Sum;
use std::ops::{AddAssign, Sub};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// What exists, and which hooks have run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    pub objects: isize,
    pub parcels: isize,
    pub on_take: isize,
    pub on_release: isize,
}

/// A place where a pool runs user code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Site {
    Constructor,
    Closure,
    OnTake,
    OnRelease,
    Reset,
    Drop,
    Listener,
}

thread_local! {
    static LEDGER: Cell<Ledger> = Cell::default();
    static FUSE: Cell<Option<usize>> = const { Cell::new(None) };
}

impl Ledger {
    pub fn read() -> Self {
        LEDGER.get()
    }

    pub fn edit(edit: impl FnOnce(&mut Self)) {
        let mut ledger = Self::read();
        edit(&mut ledger);
        LEDGER.set(ledger);
    }

    /// What `run` adds to the ledger.
    pub fn of(run: impl FnOnce()) -> Self {
        let before = Self::read();
        run();
        Self::read() - before
    }

    fn combine(self, other: Self, sign: isize) -> Self {
        Self {
            objects: self.objects + sign * other.objects,
            parcels: self.parcels + sign * other.parcels,
            on_take: self.on_take + sign * other.on_take,
            on_release: self.on_release + sign * other.on_release,
        }
    }
}

impl Sub for Ledger {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, -1)
    }
}

impl AddAssign for Ledger {
    fn add_assign(&mut self, other: Self) {
        *self = self.combine(other, 1);
    }
}

impl Sum for Ledger {
    fn sum<I: Iterator<Item = Self>>(ledgers: I) -> Self {
        ledgers.fold(Self::default(), |sum, ledger| sum.combine(ledger, 1))
    }
}

impl Site {
    /// Panics if the fuse has burnt down to this call.
    pub fn pass(self) {
        let left = FUSE.get();
        FUSE.set(left.and_then(|left| left.checked_sub(1)));
        if left == Some(0) {
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(self));
        }
    }
}

/// Lets `run` pass this many sites, panics at the next, and returns it if `run` got that far.
pub fn sabotage(passes: usize, run: impl FnOnce()) -> Option<Site> {
    FUSE.set(Some(passes));
    let outcome = catch_unwind(AssertUnwindSafe(run));
    let burnt = FUSE.take().is_none();
    let site =
        outcome.err().map(|panic| *panic.downcast().unwrap_or_else(|other| resume_unwind(other)));
    assert_eq!(site.is_some(), burnt, "the panic was swallowed");
    site
}

/// A part of an object that lasts as long as the object does.
#[derive(Debug)]
pub struct Census(());

impl Default for Census {
    fn default() -> Self {
        Site::Constructor.pass();
        Ledger::edit(|ledger| ledger.objects += 1);
        Self(())
    }
}

impl Drop for Census {
    fn drop(&mut self) {
        Ledger::edit(|ledger| ledger.objects -= 1);
        Site::Drop.pass();
    }
}

/// Something that an object holds for one owner.
#[derive(Debug, PartialEq)]
pub struct Parcel(pub u32);

impl Parcel {
    pub fn new(label: u32) -> Self {
        Ledger::edit(|ledger| ledger.parcels += 1);
        Self(label)
    }
}

impl Clone for Parcel {
    fn clone(&self) -> Self {
        Site::Reset.pass();
        Self::new(self.0)
    }
}

impl Drop for Parcel {
    fn drop(&mut self) {
        Ledger::edit(|ledger| ledger.parcels -= 1);
        Site::Drop.pass();
    }
}
