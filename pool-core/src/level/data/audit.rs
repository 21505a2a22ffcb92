//! Catches keys that a type passes over without a word.
//!
//! A struct tells the overlay its names. One with a `flatten`ed field or an enum with a `tag` does
//! not, and ignores what it does not know, so their keys are looked for in the value that was read.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::RefCell;

use super::{Node, Value, unknown};
use crate::level::Mistake;
use crate::text::lower_case;

/// The keys that a struct or enum recognised.
#[derive(Default)]
pub(crate) struct Audit(RefCell<BTreeSet<*const Node>>);

impl Audit {
    pub(super) fn recognise(&self, key: &Node) {
        self.0.borrow_mut().insert(key);
    }

    /// Fails for any other key of `stated` that `outcome` lacks.
    pub(crate) fn check(&self, stated: &Node, outcome: &Node) -> Result<(), Mistake> {
        match (&stated.value, &outcome.value) {
            (Value::Table(stated), Value::Table(outcome)) => self.check_table(stated, outcome),
            (Value::List(stated), Value::List(outcome)) => {
                stated.iter().zip(outcome).try_for_each(|(item, read)| self.check(item, read))
            }
            _ => Ok(()),
        }
    }

    fn check_table(
        &self,
        stated: &[(Node, Node)],
        outcome: &[(Node, Node)],
    ) -> Result<(), Mistake> {
        let keys = Keys::of(outcome);
        for (key, value) in stated {
            let typed = key.to_string();
            if let Some(place) = keys.find(&typed) {
                let checked = self.check(value, &outcome[place].1);
                checked.map_err(|mistake| mistake.within(key, key.line))?;
            } else if !self.0.borrow().contains(&core::ptr::from_ref(key)) {
                let names: Vec<_> = outcome.iter().filter_map(|(key, _)| key.as_text()).collect();
                return Err(unknown("key", &typed, &names).at(key.line));
            }
        }
        Ok(())
    }
}

/// The places of a table's keys.
pub(super) struct Keys {
    exact: BTreeMap<String, usize>,
    any_case: BTreeMap<String, usize>,
}

impl Keys {
    pub(super) fn of(table: &[(Node, Node)]) -> Self {
        let exact: BTreeMap<_, _> = table.iter().map(|(key, _)| key.to_string()).zip(0..).collect();
        Self { any_case: exact.iter().map(|(key, at)| (lower_case(key), *at)).collect(), exact }
    }

    /// The key that is spelled as `typed`, or else differs from it only in letter case.
    pub(super) fn find(&self, typed: &str) -> Option<usize> {
        self.exact.get(typed).or_else(|| self.any_case.get(&lower_case(typed))).copied()
    }
}
