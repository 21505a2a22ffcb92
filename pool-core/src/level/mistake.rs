//! What is wrong with a level, before it is known in which file and pool.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use crate::text::Printable;
use crate::{Error, ErrorKind};

/// A cause, and the keys that lead to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    cause: String,
    /// Innermost first.
    keys: Vec<String>,
    line: Option<usize>,
}

impl Mistake {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), keys: Vec::new(), line: None }
    }

    /// Gives it a line, unless it has a more exact one.
    pub(crate) fn at(mut self, line: Option<usize>) -> Self {
        self.line = self.line.or(line);
        self
    }

    /// Notes that it is in the value of `key`.
    pub(crate) fn within(mut self, key: impl fmt::Display, line: Option<usize>) -> Self {
        self.keys.push(key.to_string());
        self.at(line)
    }

    pub(crate) fn into_error(self, file: Option<&Arc<str>>, pool: Option<&Arc<str>>) -> Error {
        let kind = ErrorKind::InvalidLevel;
        let error = pool.map_or_else(|| Error::new(kind), |pool| Error::in_pool(kind, pool));
        error.because(&self).located(file, self.line)
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.keys.is_empty() {
            let keys: Vec<_> = self.keys.iter().rev().map(String::as_str).collect();
            write!(f, "`{}`: ", Printable(&keys.join(".")))?;
        }
        Printable(&self.cause).fmt(f)
    }
}

impl core::error::Error for Mistake {}
