//! The bounds that a generic struct's impls need, on just the field types that need them.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Ident, Type, TypeParamBound, WherePredicate};

use super::shape::{Mentions, Shape, is_primitive};
use super::{at, columns, construct};
use crate::model::{Field, Mode, Object};

/// `impl<..> #implemented Type<..> where ..`, for a type that is `Poolable` under those bounds.
/// `implemented` is empty, or a trait and `for`.
pub fn header(object: &Object, implemented: &TokenStream) -> TokenStream {
    let ident = object.ident;
    let (parameters, arguments, declared) = object.generics.split_for_impl();
    let declared = declared.iter().flat_map(|clause| &clause.predicates);
    let added = if object.is_generic() { added(object) } else { Vec::new() };
    quote!(impl #parameters #implemented #ident #arguments where #(#declared,)* #(#added,)*)
}

fn added(object: &Object) -> Vec<TokenStream> {
    let mut bounds: Vec<_> = match &object.options.bound {
        Some(stated) => stated.value.iter().map(|predicate| quote!(#predicate)).collect(),
        None => object.fields.iter().flat_map(|field| to_reset(object, field)).collect(),
    };
    bounds.extend(columns::bounds(object));
    // These ask for nothing, but keep `single_use_lifetimes` from blaming the struct.
    let lifetimes = object.generics.lifetimes().map(|parameter| &parameter.lifetime);
    bounds.extend(lifetimes.map(|lifetime| quote!(#lifetime:)));
    if construct::uses_defaults(object) {
        bounds.push(quote!(Self: __field::FromDefault<__POOL_HAS_DEFAULT>));
        let unset = object.fields.iter().filter(|field| construct::first_value(field).is_none());
        for ty in unset.flat_map(|field| generic_parts(object, field.ty, false)) {
            bounds
                .push(quote_spanned!(at(ty)=> #ty: __field::FromFieldDefault<__POOL_HAS_DEFAULT>));
        }
    }
    bounds
}

fn to_reset(object: &Object, field: &Field) -> Vec<TokenStream> {
    let ty = field.ty;
    let parameters = Mentions::of(ty, object.generics).parameters;
    if parameters.is_empty() {
        return Vec::new();
    }
    let mut bounds = match field.mode() {
        Mode::Copy => generic_parts(object, ty, true)
            .into_iter()
            .map(|part| quote_spanned!(at(part)=> #part: __pool::Reset))
            .collect(),
        Mode::Clone => vec![quote!(#ty: ::core::clone::Clone)],
        Mode::Keep | Mode::Rebuild | Mode::Reset(_) => Vec::new(),
    };
    if field.options.max_capacity.is_some() {
        bounds.push(quote!(#ty: __pool::Shrink));
    }
    if field.options.owns.is_some() {
        // An `AnyHandle` holds a `TypeId`.
        let types = object.generics.type_params().map(|parameter| &parameter.ident);
        bounds.extend(types.filter(|ty| parameters.contains(ty)).map(|ty| quote!(#ty: 'static)));
    }
    if object.packed {
        bounds.push(quote!(#ty: ::core::marker::Copy));
    }
    bounds
}

/// The parts of `ty` whose traits depend on a parameter.
fn generic_parts<'a>(object: &Object, ty: &'a Type, unwrap: bool) -> Vec<&'a Type> {
    let parts = match Shape::of(ty) {
        Shape::Array(element) => vec![element],
        Shape::Tuple(elements) => elements,
        Shape::Wrapper(inner) if unwrap => vec![inner],
        // The runtime builds a boxed array of any length.
        Shape::Wrapper(inner) if is_primitive(inner) => Vec::new(),
        Shape::Wrapper(_) => return needs_bound(object, ty).then_some(ty).into_iter().collect(),
        Shape::Whole(ty) => return needs_bound(object, ty).then_some(ty).into_iter().collect(),
    };
    parts.into_iter().flat_map(|part| generic_parts(object, part, unwrap)).collect()
}

fn needs_bound(object: &Object, ty: &Type) -> bool {
    let settled = match ty {
        // The struct itself would be a bound that needs itself.
        Type::Path(path) if path.qself.is_none() && path.path.segments.len() == 1 => {
            let ident = &path.path.segments[0].ident;
            ident == object.ident || declared_bounds(object, ident).any(|name| name == "Poolable")
        }
        Type::Reference(_) | Type::Ptr(_) | Type::FnPtr(_) => true,
        _ => false,
    };
    !settled && !Mentions::of(ty, object.generics).parameters.is_empty()
}

/// The names of the traits that the struct asks of the type parameter `parameter`.
fn declared_bounds<'a>(
    object: &'a Object,
    parameter: &'a Ident,
) -> impl Iterator<Item = &'a Ident> {
    let inline = object.generics.type_params().filter(move |other| other.ident == *parameter);
    let predicates = object.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let in_clause = predicates.filter_map(move |predicate| match predicate {
        WherePredicate::Type(predicate) => match &predicate.bounded_ty {
            Type::Path(ty) if ty.path.is_ident(parameter) => Some(&predicate.bounds),
            _ => None,
        },
        _ => None,
    });
    inline.map(|parameter| &parameter.bounds).chain(in_clause).flatten().filter_map(trait_name)
}

pub fn trait_name(bound: &TypeParamBound) -> Option<&Ident> {
    match bound {
        TypeParamBound::Trait(bound) => bound.path.segments.last().map(|last| &last.ident),
        _ => None,
    }
}
