//! The functions that options name, as traits whose errors spell out the signature.

/// What a hook returns.
pub trait Unit {}

impl Unit for () {}

#[diagnostic::on_unimplemented(
    message = "this hook has the wrong signature",
    label = "expected `fn(&mut {T})`",
    note = "a hook takes only `&mut self` and returns nothing"
)]
pub trait Hook<T> {
    fn run(self, object: &mut T);
}

#[diagnostic::do_not_recommend]
impl<T, R: Unit, F: FnOnce(&mut T) -> R> Hook<T> for F {
    #[inline(always)]
    fn run(self, object: &mut T) {
        self(object);
    }
}

#[diagnostic::on_unimplemented(
    message = "this `reset` function has the wrong signature",
    label = "expected `fn(&mut {T})`",
    note = "it takes only the field, by `&mut`; to give the field a new value, write \
            `#[pool(rebuild, default = value)]`"
)]
pub trait Resetter<T> {
    fn run(self, field: &mut T);
}

// The result is dropped, so that `Option::take` will do.
#[diagnostic::do_not_recommend]
impl<T, R, F: FnOnce(&mut T) -> R> Resetter<T> for F {
    #[inline(always)]
    fn run(self, field: &mut T) {
        self(field);
    }
}

/// What a constructor of `T` returns.
pub trait Is<T> {
    fn itself(self) -> T;
}

impl<T> Is<T> for T {
    #[inline(always)]
    fn itself(self) -> T {
        self
    }
}

#[diagnostic::on_unimplemented(
    message = "this constructor has the wrong signature",
    label = "expected `fn() -> {T}`",
    note = "`new` takes no arguments and cannot fail; if objects need a context, write \
            `#[pool(factory)]` and give the pool's builder a closure"
)]
pub trait Constructor<T> {
    fn run(self) -> T;
}

#[diagnostic::do_not_recommend]
impl<T, R: Is<T>, F: FnOnce() -> R> Constructor<T> for F {
    #[inline(always)]
    fn run(self) -> T {
        self().itself()
    }
}

#[inline(always)]
pub fn run_closure<T, R>(argument: &mut T, closure: impl FnOnce(&mut T) -> R) {
    closure(argument);
}
