//! The one error type of every pool, registry and level.

use alloc::string::{String, ToString};
use alloc::sync::Arc;
use core::fmt;

/// The result of a fallible pool call.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// What went wrong, and in which pool.
///
/// The errors that a running game meets, a refused take and a dead handle, do not allocate.
///
/// ```
/// # use pool_core::{ErrorKind, Pool, Poolable};
/// # #[derive(Poolable)] struct Bullet { speed: f32 }
/// let mut bullets = Pool::<Bullet>::builder().max(1).build()?;
/// bullets.take()?;
/// let error = bullets.take().unwrap_err();
/// assert_eq!((error.kind(), error.pool()), (ErrorKind::Exhausted, Some("Bullet")));
/// # Ok::<(), pool_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    pool: Option<Arc<str>>,
    detail: Option<Arc<Detail>>,
}

/// What only errors off the hot path have.
#[derive(Clone, Default, PartialEq, Eq)]
struct Detail {
    cause: Option<String>,
    file: Option<Arc<str>>,
    line: Option<usize>,
}

/// The cause of an [`Error`], for code that reacts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Every object that the pool may have is live, or too many for `take_many`.
    Exhausted,
    /// The handle's object was released.
    DeadHandle,
    /// The handle came from another pool.
    ForeignHandle,
    /// One object or pool was asked for twice in a single borrow.
    Overlap,
    /// The settings contradict each other or do not suit this kind of pool.
    InvalidSettings,
    /// A limit on objects or pools was passed.
    Limit,
    /// The pool's storage could not be allocated.
    OutOfMemory,
    /// The type is marked `factory`, and the pool was given none.
    NoFactory,
    /// The constructor varies a field that reset would overwrite.
    VaryingField,
    /// No pool has this name or id.
    UnknownPool,
    /// Several pools answer to this name.
    AmbiguousName,
    /// A pool with this name exists already.
    DuplicateName,
    /// The pool holds another type, or is another kind of pool.
    WrongType,
    /// The pool is borrowed, or has live objects that the call would strand.
    InUse,
    /// A level is malformed, or sets a field that it cannot.
    InvalidLevel,
    /// A file could not be read.
    Io,
    /// No object was released in the time allowed.
    TimedOut,
    /// A snapshot or save cannot copy the pool's objects.
    Uncopyable,
    /// The snapshot or save is damaged, or does not fit this pool or registry.
    InvalidSave,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind) -> Self {
        Self { kind, pool: None, detail: None }
    }

    /// Names the pool at fault, without allocating.
    #[inline]
    pub(crate) fn in_pool(kind: ErrorKind, pool: &Arc<str>) -> Self {
        Self { kind, pool: Some(Arc::clone(pool)), detail: None }
    }

    /// Replaces the kind's stock message.
    #[cold]
    pub(crate) fn because(mut self, detail: impl fmt::Display) -> Self {
        Arc::make_mut(self.detail.get_or_insert_default()).cause = Some(detail.to_string());
        self
    }

    /// Says where in a level the cause is, unless that is known already.
    #[cold]
    pub(crate) fn located(mut self, file: Option<&Arc<str>>, line: Option<usize>) -> Self {
        if file.is_some() && self.file().is_none() {
            let detail = Arc::make_mut(self.detail.get_or_insert_default());
            (detail.file, detail.line) = (file.cloned(), line);
        }
        self
    }

    /// For indexing, which cannot return an error.
    #[cold]
    #[inline(never)]
    #[track_caller]
    pub(crate) fn panic(self) -> ! {
        panic!("{self}")
    }

    /// The cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The name of the pool at fault, if there is one.
    pub fn pool(&self) -> Option<&str> {
        self.pool.as_deref()
    }

    /// The level file at fault, if there is one.
    pub fn file(&self) -> Option<&str> {
        self.detail.as_ref()?.file.as_deref()
    }

    /// The line of that file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.detail.as_ref()?.line
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exhausted => "too few objects are free; release some, or raise `size` or `max`",
            Self::DeadHandle => "the handle is dead: its object was already released",
            Self::ForeignHandle => "the handle belongs to another pool",
            Self::Overlap => "the same object or pool cannot be borrowed twice at once",
            Self::InvalidSettings => "the settings are invalid",
            Self::Limit => "a limit was passed",
            Self::OutOfMemory => "its storage could not be allocated",
            Self::NoFactory => {
                "its type is marked `factory`; build the pool with `builder().factory(..)`"
            }
            Self::VaryingField => "the constructor varies a field that reset would overwrite",
            Self::UnknownPool => "this registry has no such pool",
            Self::AmbiguousName => "several pools have this name",
            Self::DuplicateName => "a pool with this name is already registered",
            Self::WrongType => "it holds another type",
            Self::InUse => "it is in use",
            Self::InvalidLevel => "the level is invalid",
            Self::Io => "the file could not be read",
            Self::TimedOut => "no object was released in time",
            Self::Uncopyable => "its objects cannot be copied",
            Self::InvalidSave => "the snapshot or save is invalid",
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file().map(crate::text::Printable), self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        if let Some(pool) = &self.pool {
            write!(f, "pool `{}`: ", crate::text::Printable(pool))?;
        }
        match self.detail.as_ref().and_then(|detail| detail.cause.as_ref()) {
            Some(detail) => f.write_str(detail),
            None => self.kind.fmt(f),
        }
    }
}

// `unwrap` and `main` print this form, so it carries the whole message.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind)
    }
}

impl core::error::Error for Error {}
