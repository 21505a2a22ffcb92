//! Contenders taking turns at the same work.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::outcome::{Role, Times};

/// How long a row is given, unless its fewest rounds take longer.
const BUDGET: Duration = Duration::from_millis(500);

/// How many rounds a row has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rounds {
    warm_up: usize,
    fewest: usize,
    most: usize,
}

impl Rounds {
    pub(crate) const USUAL: Self = Self { warm_up: 2, fewest: 7, most: 101 };
    pub(crate) const FEW: Self = Self { warm_up: 1, fewest: 3, most: 3 };
}

/// Adds up the parts of one turn that count.
#[derive(Debug, Default)]
pub struct Timer {
    elapsed: Duration,
}

impl Timer {
    /// Counts the time that `work` takes.
    pub fn time<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = black_box(black_box(work)());
        self.add(start.elapsed());
        result
    }

    /// Counts a time that the contender measured itself.
    pub fn add(&mut self, elapsed: Duration) {
        self.elapsed += elapsed;
    }
}

type Turn<'a> = Box<dyn FnMut(&mut Timer) -> u64 + 'a>;

/// The contenders of one row.
///
/// Each is a closure that does one turn of work, best a millisecond or more, and returns a checksum
/// of it. Only what it gives to the [`Timer`] counts. A round in which checksums differ panics.
#[derive(Default)]
pub struct Race<'a> {
    contenders: Vec<(Times, Turn<'a>)>,
}

impl<'a> Race<'a> {
    /// Enters the contender that the row is about.
    pub fn ours(&mut self, name: &str, turn: impl FnMut(&mut Timer) -> u64 + 'a) {
        self.enter(Role::Ours, name, turn);
    }

    /// Enters a contender that we are measured against, if it is the fastest.
    pub fn peer(&mut self, name: &str, turn: impl FnMut(&mut Timer) -> u64 + 'a) {
        self.enter(Role::Peer, name, turn);
    }

    /// Enters a contender that is only shown, such as one that does an easier job.
    pub fn reference(&mut self, name: &str, turn: impl FnMut(&mut Timer) -> u64 + 'a) {
        self.enter(Role::Reference, name, turn);
    }

    fn enter(&mut self, role: Role, name: &str, turn: impl FnMut(&mut Timer) -> u64 + 'a) {
        let times = Times { role, name: name.to_owned(), nanos: Vec::new() };
        self.contenders.push((times, Box::new(turn)));
    }

    /// Returns each round's nanoseconds for each of a turn's `operations`.
    pub(crate) fn run(mut self, row: &str, operations: usize, rounds: Rounds) -> Vec<Times> {
        let start = Instant::now();
        for round in 0..rounds.warm_up + rounds.most {
            if round >= rounds.warm_up + rounds.fewest && start.elapsed() > BUDGET {
                break;
            }
            let mut agreed = None;
            for (times, turn) in &mut self.contenders {
                let mut timer = Timer::default();
                let checksum = turn(&mut timer);
                let name = &times.name;
                let expected = *agreed.get_or_insert(checksum);
                assert_eq!(checksum, expected, "{row}: {name} did other work in round {round}");
                assert!(!timer.elapsed.is_zero(), "{row}: {name} timed nothing");
                if round >= rounds.warm_up {
                    times.nanos.push(timer.elapsed.as_secs_f64() * 1e9 / operations as f64);
                }
            }
            // Nobody always goes first.
            self.contenders.rotate_left(1);
        }
        self.contenders.into_iter().map(|(times, _)| times).collect()
    }
}

impl fmt::Debug for Race<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.contenders.iter().map(|(times, _)| &times.name)).finish()
    }
}
