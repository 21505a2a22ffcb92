//! The `Poolable` items that follow serde's attributes: for levels' overrides, and for loading.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

use super::fields::FieldCode;
use crate::model::{Field, Mode, Object};

pub fn items(object: &Object, fields: &[FieldCode]) -> TokenStream {
    let names = object.fields.iter().map(serde_name);
    let arms = fields.iter().filter(|code| code.field.is_copied()).map(|code| {
        let (position, copy) = (code.field.position, code.override_from_other());
        quote!(#position => { #copy ::core::result::Result::Ok(()) })
    });
    // Method lookup sees only declared bounds, so a generic type has to be opted in.
    let tuner = (!object.is_generic()).then(|| quote!(Self));
    let unsaved = unsaved(fields);
    quote! {
        #unsaved
        __pool::__private::overrides! {
            [#(#names),*] [#tuner] (self, __other, __overrides) { #(#arms)* }
        }
    }
}

/// The methods that carry the fields that serde skips across a load.
fn unsaved(fields: &[FieldCode]) -> Option<TokenStream> {
    let unsaved: Vec<_> = fields.iter().filter(|code| is_unsaved(code.field)).collect();
    let swaps = unsaved.iter().map(|code| code.swap_with_other());
    let resets = unsaved.iter().filter(|code| code.field.is_copied()).map(|code| code.reset());
    (!unsaved.is_empty()).then(|| {
        quote! {
            fn swap_unsaved(&mut self, __other: &mut Self) {
                #(#swaps)*
            }

            fn reset_unsaved(&mut self, __other: &Self) {
                #(#resets)*
            }
        }
    })
}

/// Whether serde skips the field, and the pool has a better value for it than serde's default.
fn is_unsaved(field: &Field) -> bool {
    (has_option(field, "skip") || has_option(field, "skip_deserializing"))
        && match field.mode() {
            Mode::Keep => true,
            Mode::Copy | Mode::Clone => !has_option(field, "default"),
            Mode::Rebuild | Mode::Reset(_) => false,
        }
}

fn options(field: &Field) -> impl Iterator<Item = Meta> {
    let serde = |attribute: &&Attribute| attribute.path().is_ident("serde");
    field.attributes.iter().filter(serde).flat_map(|serde| inner(&serde.meta))
}

fn has_option(field: &Field, name: &str) -> bool {
    options(field).any(|option| option.path().is_ident(name))
}

/// The name that serde reads the field by, apart from any `rename_all`. A flattened one has none.
fn serde_name(field: &Field) -> String {
    if has_option(field, "flatten") {
        return String::new();
    }
    let renames = options(field).filter(|option| option.path().is_ident("rename"));
    let mut names = renames.filter_map(|rename| {
        let mut directions = inner(&rename).into_iter();
        text(&directions.find(|way| way.path().is_ident("deserialize")).unwrap_or(rename))
    });
    names.next().unwrap_or_else(|| field.name())
}

/// Serde reports its own malformed attributes.
fn inner(meta: &Meta) -> Punctuated<Meta, Token![,]> {
    let list = meta.require_list();
    list.and_then(|list| list.parse_args_with(Punctuated::parse_terminated)).unwrap_or_default()
}

fn text(meta: &Meta) -> Option<String> {
    let mut value = &meta.require_name_value().ok()?.value;
    while let Expr::Group(group) = value {
        value = &group.expr;
    }
    match value {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}
