//! The `Poolable` items that let a level override fields. The runtime drops them without serde.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

use super::fields::FieldCode;
use crate::model::{Field, Object};

pub fn items(object: &Object, fields: &[FieldCode]) -> TokenStream {
    let names = object.fields.iter().map(serde_name);
    let arms = fields.iter().filter(|code| code.field.is_copied()).map(|code| {
        let (position, copy) = (code.field.position, code.override_from_other());
        quote!(#position => { #copy ::core::result::Result::Ok(()) })
    });
    // Method lookup sees only declared bounds, so a generic type has to be opted in.
    let tuner = (!object.is_generic()).then(|| quote!(Self));
    quote! {
        __pool::__private::overrides! {
            [#(#names),*] [#tuner] (self, __other, __overrides) { #(#arms)* }
        }
    }
}

/// The name that serde reads the field by, apart from any `rename_all`. A flattened one has none.
fn serde_name(field: &Field) -> String {
    let serde = |attribute: &&Attribute| attribute.path().is_ident("serde");
    let options = field.attributes.iter().filter(serde).flat_map(|serde| inner(&serde.meta));
    let options: Vec<_> = options.collect();
    if options.iter().any(|option| option.path().is_ident("flatten")) {
        return String::new();
    }
    let renames = options.into_iter().filter(|option| option.path().is_ident("rename"));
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
