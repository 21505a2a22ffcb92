//! One function per field, never called, whose return type says how that field is treated.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::{Ident, Type};

use super::shape::{Mentions, Shape, is_primitive};
use super::{at, bounds};
use crate::model::{Field, Mode, Object};

fn function(field: &Field) -> Ident {
    format_ident!("__pool_field_{}", field.position)
}

fn needs_impl(object: &Object, field: &Field) -> bool {
    Mentions::of(field.ty, object.generics).needs_impl
}

/// The path of the field's function, inside an `impl`.
///
/// A primitive has none. Most fields are primitives, and plain assignment compiles far sooner. The
/// compiler still confirms the type, in `varying_field`.
pub fn path(object: &Object, field: &Field) -> Option<TokenStream> {
    let function = function(field);
    let owner = needs_impl(object, field).then(|| quote!(Self::));
    has_function(field).then(|| quote!(#owner #function))
}

fn has_function(field: &Field) -> bool {
    !(matches!(field.mode(), Mode::Copy) && is_primitive(field.ty))
}

/// The functions, and the checks that refuse a field with no usable strategy.
pub fn definitions(object: &Object) -> TokenStream {
    let (mut free, mut associated) = (TokenStream::new(), TokenStream::new());
    for field in object.fields.iter().filter(|field| has_function(field)) {
        let (function, ty, choice) = (function(field), field.ty, choose(field.ty));
        let definition =
            quote!(#[inline] fn #function() -> impl __field::Strategy<#ty> { #choice });
        let owner = if needs_impl(object, field) {
            associated.extend(definition);
            Some(object.ident)
        } else {
            free.extend(definition);
            None
        };
        if owner.is_none() || !object.is_generic() {
            let owner = owner.iter();
            let check = refusal(field, &quote!(#(#owner::)* #function));
            free.extend(check.map(|check| quote!(const _: () = #check;)));
        }
    }
    if !associated.is_empty() {
        let header = bounds::header(object, &TokenStream::new());
        free.extend(quote!(#header { #associated }));
    }
    free
}

/// The checks that must wait for a generic struct's arguments, as statements of a method.
pub fn late_checks(object: &Object) -> TokenStream {
    let late =
        object.fields.iter().filter(|field| object.is_generic() && needs_impl(object, field));
    let checks = late.filter_map(|field| refusal(field, &path(object, field)?));
    quote!(#(const { #checks };)*)
}

fn refusal(field: &Field, function: &TokenStream) -> Option<TokenStream> {
    matches!(field.mode(), Mode::Copy).then(|| {
        let refuse = super::refuse(field.span(), &quote!(__why));
        quote!(if let ::core::option::Option::Some(__why) = __field::refusal(#function) { #refuse })
    })
}

fn choose(ty: &Type) -> TokenStream {
    let parts = match Shape::of(ty) {
        Shape::Array(part) | Shape::Wrapper(part) => choose(part),
        Shape::Tuple(parts) => {
            let parts = parts.into_iter().map(choose);
            quote!((#(#parts,)*))
        }
        Shape::Whole(_) => quote!(()),
    };
    quote_spanned!(at(ty)=> __field::Choose::<#ty, _>::with_parts(#parts).pool_strategy())
}
