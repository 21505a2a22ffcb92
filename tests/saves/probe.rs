//! An object that counts its copies and can panic wherever user code runs.

use std::cell::Cell;

use pool_core::Poolable;
use serde::{Deserialize, Serialize};

thread_local! {
    pub static ALIVE: Cell<isize> = const { Cell::new(0) };
    pub static HOOKS: Cell<usize> = const { Cell::new(0) };
    /// The call of user code that panics, counted from the next.
    pub static FUSE: Cell<Option<usize>> = const { Cell::new(None) };
}

fn user_code() {
    let fuse = FUSE.get();
    FUSE.set(fuse.and_then(|calls| calls.checked_sub(1)));
    if fuse == Some(0) {
        std::panic::resume_unwind(Box::new("the fuse ran out"));
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Probe {
    pub marks: Vec<u32>,
    #[serde(skip)]
    _token: Token,
}

#[derive(Debug)]
struct Token(());

impl Default for Token {
    fn default() -> Self {
        user_code();
        ALIVE.set(ALIVE.get() + 1);
        Self(())
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        ALIVE.set(ALIVE.get() - 1);
        user_code();
    }
}

impl Poolable for Probe {
    const NAME: &'static str = "Probe";

    fn create() -> Self {
        Self { marks: Vec::new(), _token: Token::default() }
    }

    fn reset(&mut self, prototype: &Self) {
        user_code();
        self.marks.clone_from(&prototype.marks);
    }

    fn copy_from(&mut self, source: &Self) -> Result<(), &'static str> {
        self.reset(source);
        Ok(())
    }

    fn on_take(&mut self) {
        HOOKS.set(HOOKS.get() + 1);
    }

    fn on_release(&mut self) {
        HOOKS.set(HOOKS.get() + 1);
    }
}
