//! How a new object is built: by `new`, else by the type's `Default`, else field by field.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Expr, GenericParam, Type, TypeParamBound, WherePredicate};

use super::bounds::trait_name;
use super::shape::{Shape, is_primitive};
use super::{at, call};
use crate::model::{Field, Object};

/// Traits that `()` has, so that it can stand for a type parameter with only these bounds.
const TRAITS_OF_UNIT: &[&str] = &[
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Eq",
    "Hash",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Reset",
    "Send",
    "Sized",
    "Sync",
    "Unpin",
];

pub fn uses_defaults(object: &Object) -> bool {
    object.options.pool.new.is_none()
        && object.options.factory.is_none()
        && object.fields.iter().any(|field| field.options.default.is_none())
}

pub fn first_value<'a>(field: &'a Field) -> Option<&'a Expr> {
    field.options.default.as_ref().map(|default| &default.value).or(field.initializer)
}

/// Defines `__POOL_HAS_DEFAULT`, which decides whether the type or its fields need a `Default`.
///
/// A generic type is asked with sample arguments. Where there are none to be had, it must have a
/// `Default`. A wrong "no" cannot pass in silence: see `Whole::matching` in the runtime.
pub fn has_default(object: &Object) -> TokenStream {
    if !uses_defaults(object) {
        return TokenStream::new();
    }
    let ident = object.ident;
    let answer = sample_arguments(object).map_or_else(
        || quote!(true),
        |arguments| {
            quote!({
                use __field::NoDefault as _;
                __field::HasDefault::<#ident<#(#arguments),*>>::POOL_ANSWER
            })
        },
    );
    quote!(const __POOL_HAS_DEFAULT: ::core::primitive::bool = #answer;)
}

fn sample_arguments(object: &Object) -> Option<Vec<TokenStream>> {
    let suits_unit = |bound: &TypeParamBound| match bound {
        TypeParamBound::Trait(with)
            if !with.path.segments.iter().all(|s| s.arguments.is_none()) =>
        {
            false
        }
        _ => trait_name(bound).is_none_or(|name| TRAITS_OF_UNIT.iter().any(|known| name == known)),
    };
    let mut predicates = object.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let clause_suits = predicates.all(|predicate| match predicate {
        WherePredicate::Type(predicate) => predicate.bounds.iter().all(suits_unit),
        _ => true,
    });
    let sample = |parameter: &GenericParam| match parameter {
        GenericParam::Lifetime(_) => Some(quote!('static)),
        GenericParam::Type(ty) => ty.bounds.iter().all(suits_unit).then(|| quote!(())),
        GenericParam::Const(constant) => Some(match &constant.ty {
            Type::Path(ty) if ty.path.is_ident("bool") => quote!(true),
            Type::Path(ty) if ty.path.is_ident("char") => quote!('a'),
            _ => quote!(1),
        }),
    };
    object.generics.params.iter().map(sample).collect::<Option<_>>().filter(|_| clause_suits)
}

/// The body of `create`.
pub fn create(object: &Object) -> TokenStream {
    let with_defaults = quote!({
        __pool::Poolable::apply_defaults(&mut __object);
        __object
    });
    if let Some(new) = &object.options.pool.new {
        let new = constructor(&new.value);
        return quote!(let mut __object = #new; #with_defaults);
    }
    if object.options.factory.is_some() {
        let message = format!("a `{}` can only be built by a pool's `factory`", object.ident);
        return quote!(::core::panic!(#message));
    }
    let members = object.fields.iter().map(|field| &field.member);
    let values = object.fields.iter().map(|field| match first_value(field) {
        Some(value) => quote!(#value),
        None => default_of(field.ty),
    });
    let by_fields = quote!(Self { #(#members: #values),* });
    if !uses_defaults(object) {
        return by_fields;
    }
    let ident = object.ident;
    let whole = if object.is_generic() {
        quote_spanned! {at(ident)=>
            __field::Found::<Self>::found(
                __field::Whole::matching(|#ident { .. }| ()).pool_default(),
            )
        }
    } else {
        quote!(<Self as __field::FromDefault<__POOL_HAS_DEFAULT>>::from_default())
    };
    quote_spanned! {at(ident)=>
        match #whole {
            ::core::option::Option::Some(mut __object) => #with_defaults,
            ::core::option::Option::None => #by_fields,
        }
    }
}

/// Calls the function of a `new` option.
pub fn constructor(new: &Expr) -> TokenStream {
    call(new, &quote!(Constructor::<Self>), &TokenStream::new())
}

fn default_of(ty: &Type) -> TokenStream {
    match Shape::of(ty) {
        _ if is_primitive(ty) => quote!(__field::Primitive::zero()),
        Shape::Array(element) => {
            let element = default_of(element);
            quote!(::core::array::from_fn(|_| #element))
        }
        Shape::Tuple(elements) => {
            let elements = elements.into_iter().map(default_of);
            quote!((#(#elements,)*))
        }
        Shape::Wrapper(_) | Shape::Whole(_) => {
            quote_spanned!(at(ty)=> __field::Make::<#ty>::NEW.pool_make::<__POOL_HAS_DEFAULT>())
        }
    }
}
