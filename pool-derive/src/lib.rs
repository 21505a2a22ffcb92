//! The `Poolable` derive. Depend on `pool-core`, which re-exports it.
//!
//! The input is parsed to a model, the model is checked, and code is generated from it.

mod check;
mod errors;
mod generate;
mod model;
mod parse;

use syn::visit_mut::VisitMut as _;
use syn::{DeriveInput, parse_macro_input};

/// Implements `Poolable` for a struct: how to build it, how to reset it, and its pool's settings.
///
/// | On the struct | Meaning |
/// |---|---|
/// | `size = N` | objects built up front; 5 by default |
/// | `policy = grow`, `fixed`, `recycle` or `wait` | what a take does when every object is live |
/// | `max = N` | the cap on live objects under `grow` |
/// | `max_idle = N` | drop released objects past this many |
/// | `order = lifo` or `fifo` | which idle object is next |
/// | `name = "..."` | the pool's name; the type's by default |
/// | `named(player(size = 64), ..)` | more pools of this type, as constants such as `Bullet::PLAYER` |
/// | `new = path` | the constructor; else `Default`, else each field's default |
/// | `factory` | objects come only from a builder's `factory` |
/// | `on_take = path`, `on_release = path` | hooks, `fn(&mut Self)` |
/// | `persistent` | survives `end_level` |
/// | `shared` | adds `shared()`, a pool for every thread |
/// | `columns` | lets a `Copy` type live in a `ColumnPool` |
/// | `crate = path` | where `pool_core` is, if renamed or re-exported |
/// | `bound = T: Trait, ..` | replaces the `Reset` bounds on generic fields |
///
/// | On a field | Meaning |
/// |---|---|
/// | nothing | copied from the prototype, keeping its buffers |
/// | `default = expr` | its value in a new object, whatever the constructor says |
/// | `keep` | never reset |
/// | `rebuild` | made anew on every reset |
/// | `reset = path` | reset by `fn(&mut Field)` |
/// | `clone` | copied with `clone_from` |
/// | `max_capacity = N` | shrink a buffer that grew past this |
/// | `follow` | an edit to the prototype reaches live objects |
/// | `owns` | its handles are released with their owner |
#[proc_macro_derive(Poolable, attributes(pool))]
pub fn derive_poolable(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let mut input = parse_macro_input!(input as DeriveInput);
    parse::Ungroup.visit_derive_input_mut(&mut input);
    let mut errors = errors::Errors::default();
    let mut object = parse::object(&input, &mut errors);
    check::object(&mut object, &mut errors);
    let mut output = errors.into_compile_errors();
    output.extend(generate::all(&object));
    output.into()
}
