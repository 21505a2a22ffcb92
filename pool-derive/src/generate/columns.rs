//! What `columns` adds: the `Columnar` impl, and the struct of lanes behind it.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens as _, quote};
use syn::{Index, Type};

use super::bounds;
use super::shape::Mentions;
use crate::model::Object;

pub fn implementation(object: &Object) -> TokenStream {
    if object.options.columns.is_none() {
        return TokenStream::new();
    }
    let (ident, vis) = (object.ident, object.vis);
    let (generics, (parameters, arguments, declared)) =
        (object.generics, object.generics.split_for_impl());
    let own_type = quote!(#ident #arguments);
    let members: Vec<_> = object.fields.iter().map(|field| &field.member).collect();
    let places: Vec<_> = (0..members.len()).map(Index::from).collect();
    let types = object.fields.iter().map(|field| field.ty);
    // A struct, since a tuple would put private field types in a public interface.
    let fields = quote! {
        #vis struct __PoolColumns #generics (#(__pool::__private::Lanes<#types>),*) #declared;
    };
    let assumed = replace_self(assumptions(object), &own_type);
    let fields = replace_self(fields, &own_type);
    let columnar = bounds::header(object, &quote!(__pool::Columnar for));
    quote! {
        #[doc(hidden)]
        #fields

        #[automatically_derived]
        #columnar {
            const COLUMNS: __pool::PoolId<Self, __pool::ColumnPool<Self>> = Self::POOL;
            type Fields = __PoolColumns #arguments;
        }

        #[automatically_derived]
        impl #parameters __pool::__private::Fields<#own_type> for __PoolColumns #arguments
        where
            #assumed
        {
            fn splat(__object: #own_type) -> Self {
                Self(#(__pool::__private::Lanes::splat(__object.#members)),*)
            }

            #[inline(always)]
            fn gather(&self, __lane: ::core::primitive::usize) -> #own_type {
                #ident { #(#members: self.#places.get(__lane)),* }
            }

            #[inline(always)]
            fn scatter(&mut self, __lane: ::core::primitive::usize, __object: #own_type) {
                #(self.#places.set_early(__lane, __object.#members);)*
                #(self.#places.set_late(__lane, __object.#members);)*
            }
        }
    }
}

/// The bounds under which fields are copied. They are checked where `Fields` is named, so a field
/// that is not `Copy` is reported once. `for<'_>` lets a bound with no parameter be false.
fn assumptions(object: &Object) -> TokenStream {
    let declared = object.generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    let types = (object.fields.iter().map(|field| field.ty))
        .filter(|ty| !object.is_generic() || varies(object, ty));
    quote!(#(#declared,)* #(for<'__any> (#types): __pool::__private::ColumnField,)*)
}

/// Whether `ty` has a type parameter in it. A bound on `&'a str` would be taken for every `&str`'s.
fn varies(object: &Object, ty: &Type) -> bool {
    let mentioned = Mentions::of(ty, object.generics).parameters;
    object.generics.type_params().any(|parameter| mentioned.contains(&parameter.ident))
}

/// What columns ask of a generic type.
pub fn bounds(object: &Object) -> Vec<TokenStream> {
    let plain = quote!(::core::marker::Copy + ::core::marker::Send + ::core::marker::Sync);
    let fields = object
        .fields
        .iter()
        .map(|field| field.ty)
        .filter(|ty| varies(object, ty))
        .map(Type::to_token_stream);
    let types = fields.chain([quote!(Self)]).filter(|_| object.options.columns.is_some());
    types.map(|ty| quote!(#ty: #plain)).collect()
}

/// The items of the `Poolable` impl that send a registry to the column pool.
pub fn poolable_items(object: &Object) -> TokenStream {
    object.options.columns.iter().map(|_| quote!(__pool::__private::in_columns!();)).collect()
}

/// `Self` would mean the wrong type inside the struct of lanes.
fn replace_self(tokens: TokenStream, own_type: &TokenStream) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(ident) if ident == "Self" => own_type.clone(),
        TokenTree::Group(group) => {
            let mut replaced =
                Group::new(group.delimiter(), replace_self(group.stream(), own_type));
            replaced.set_span(group.span());
            replaced.into_token_stream()
        }
        other => other.into(),
    };
    tokens.into_iter().map(replace).collect()
}
