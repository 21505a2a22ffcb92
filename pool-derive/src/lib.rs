//! The `Poolable` derive. Depend on `pool-core`, which re-exports it.

#![expect(dead_code, reason = "the generators do not read the whole model yet")]

mod errors;
mod generate;
mod model;
mod parse;

use syn::{DeriveInput, parse_macro_input};

/// Implements `Poolable` for a struct, from its fields and its `#[pool(..)]` options.
#[proc_macro_derive(Poolable, attributes(pool))]
pub fn derive_poolable(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let mut errors = errors::Errors::default();
    let object = parse::object(&input, &mut errors);
    if errors.count() > 0 {
        return errors.into_compile_errors().into();
    }
    generate::all(&object).into()
}
