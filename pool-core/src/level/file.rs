//! Levels as TOML files.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;
use std::fs::File;
use std::io::Read as _;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Mistake;
use super::data::{Node, Value};
use crate::{Error, ErrorKind, Level, Result};

/// The longest level that is read.
const MAX_BYTES: usize = 4 << 20;

impl Level {
    /// Reads a TOML file with a table for each pool. Names are checked when the level is applied.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or is not UTF-8, and otherwise as for [`parse`](Self::parse).
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = Arc::from(path.to_string_lossy());
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::new(ErrorKind::Io).because(cause).located(Some(&name), None))?;
        let source = Source::new(&bytes, &name)?;
        source.level(str::from_utf8(&bytes).map_err(|error| {
            let cause = "this is not UTF-8 text; save the file with the UTF-8 encoding";
            source.error(cause, Some(error.valid_up_to()..bytes.len()))
        })?)
    }

    /// Reads TOML text that did not come from [`load`](Self::load), as on the web. Errors from
    /// here and from `apply` call it `file_name`.
    ///
    /// # Errors
    ///
    /// If the text is not TOML or is longer than 4 MiB, or a setting is unknown or has the wrong
    /// type.
    pub fn parse(text: &str, file_name: &str) -> Result<Self> {
        Source::new(text.as_bytes(), &file_name.into())?.level(text)
    }

    /// The text of a file that reads back as this level.
    ///
    /// # Errors
    ///
    /// If a prototype's field was set to a value that TOML cannot hold, such as `None`.
    pub fn to_toml(&self) -> Result<String> {
        toml::to_string(self).map_err(|cause| {
            Mistake::new(format_args!("the level cannot be written as TOML: {cause}"))
                .into_error(None, None)
        })
    }
}

/// A file's name, and where its lines end.
struct Source {
    name: Arc<str>,
    breaks: Vec<usize>,
}

impl Source {
    fn new(bytes: &[u8], name: &Arc<str>) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            let error = Error::new(ErrorKind::Limit).because("a level can be at most 4 MiB long");
            return Err(error.located(Some(name), None));
        }
        let breaks = (0..bytes.len()).filter(|place| bytes[*place] == b'\n').collect();
        Ok(Self { name: Arc::clone(name), breaks })
    }

    fn line(&self, span: Range<usize>) -> usize {
        self.breaks.partition_point(|end| *end < span.start) + 1
    }

    fn error(&self, cause: impl fmt::Display, span: Option<Range<usize>>) -> Error {
        Mistake::new(cause).at(span.map(|span| self.line(span))).into_error(Some(&self.name), None)
    }

    fn level(&self, text: &str) -> Result<Level> {
        let root = DeTable::parse(text).map_err(|error| self.syntax_error(text, &error))?;
        Level::from_node(&self.table(root.get_ref())?.into(), Some(Arc::clone(&self.name)))
    }

    fn syntax_error(&self, text: &str, error: &toml::de::Error) -> Error {
        let (cause, span) = (error.message(), error.span().unwrap_or_default());
        let found = text.get(span.clone()).filter(|found| (1..=60).contains(&found.len()));
        let is_value =
            text.get(..span.start).is_some_and(|before| before.trim_end().ends_with('='));
        let cause = match found {
            // The parser takes `fixed` for a misspelt `false`.
            Some(word) if is_value && word.starts_with(char::is_alphabetic) => format!(
                "`{word}` is not a value; put text in quotes, and write `true` and `false` in lower case"
            ),
            Some(found) => format!("at `{found}`: {cause}"),
            None => cause.into(),
        };
        self.error(cause, error.span())
    }

    fn table(&self, table: &DeTable<'_>) -> Result<Value> {
        // The map's own order depends on which of its features another crate turns on.
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let entries = entries.into_iter().map(|(key, value)| {
            let key = Node { line: Some(self.line(key.span())), ..Node::text(key.get_ref()) };
            Ok((key, self.node(value)?))
        });
        entries.collect::<Result<_>>().map(Value::Table)
    }

    fn node(&self, spanned: &Spanned<DeValue<'_>>) -> Result<Node> {
        let too_large = || self.error("this number is too large", Some(spanned.span()));
        let value = match spanned.get_ref() {
            DeValue::String(text) => Value::Text(String::from(&**text)),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map(Value::signed)
                .map_err(|_| too_large())?,
            DeValue::Float(number) => {
                let parsed = number.as_str().parse::<f64>().ok();
                let fits = |parsed: &f64| !parsed.is_infinite() || number.as_str().contains("inf");
                Value::Float(parsed.filter(fits).ok_or_else(too_large)?)
            }
            DeValue::Boolean(flag) => Value::Bool(*flag),
            DeValue::Datetime(time) => Value::Text(format!("{time}")),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| self.node(item)).collect::<Result<_>>()?)
            }
            DeValue::Table(table) => self.table(table)?,
        };
        Ok(Node { value, line: Some(self.line(spanned.span())) })
    }
}
