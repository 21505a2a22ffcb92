//! The `Poolable` impl.

use proc_macro2::TokenStream;
use quote::quote;

use super::settings;
use crate::model::{Mode, Object};

pub fn implementation(object: &Object) -> TokenStream {
    let (ident, options) = (object.ident, &object.options);
    let (parameters, arguments, bounds) = object.generics.split_for_impl();
    let settings = settings::items(object);
    let factory = options.factory.is_some();
    let defaults: Vec<_> = object
        .fields
        .iter()
        .filter_map(|field| {
            let (member, value) = (&field.member, &field.options.default.as_ref()?.value);
            Some(quote!(self.#member = #value;))
        })
        .collect();
    let construct = if let Some(new) = &options.pool.new {
        let new = &new.value;
        quote!((#new)())
    } else if factory {
        quote!(::core::panic!("this type needs a factory"))
    } else {
        let fields = object.fields.iter().map(|field| {
            let member = &field.member;
            match &field.options.default {
                Some(default) => {
                    let value = &default.value;
                    quote!(#member: #value)
                }
                None => quote!(#member: ::core::default::Default::default()),
            }
        });
        quote!(Self { #(#fields),* })
    };
    let resets = object.fields.iter().map(|field| {
        let member = &field.member;
        match (field.mode(), &field.options.default) {
            (Mode::Copy | Mode::Clone, _) => {
                quote!(::core::clone::Clone::clone_from(&mut self.#member, &_prototype.#member);)
            }
            (Mode::Keep, _) => quote!(),
            (Mode::Rebuild, Some(default)) => {
                let value = &default.value;
                quote!(self.#member = #value;)
            }
            (Mode::Rebuild, None) => {
                quote!(self.#member = <Self as __pool::Poolable>::create().#member;)
            }
            (Mode::Reset(reset), _) => quote!((#reset)(&mut self.#member);),
        }
    });
    let on_take = options.on_take.iter().map(|hook| &hook.value);
    let on_release = options.on_release.iter().map(|hook| &hook.value);
    let create = if options.pool.new.is_some() {
        quote!(let mut object: Self = #construct; __pool::Poolable::apply_defaults(&mut object); object)
    } else {
        construct
    };
    quote! {
        #[automatically_derived]
        impl #parameters __pool::Poolable for #ident #arguments #bounds {
            #settings
            const NEEDS_FACTORY: bool = #factory;
            fn create() -> Self { #create }
            fn apply_defaults(&mut self) { #(#defaults)* }
            #[inline]
            fn reset(&mut self, _prototype: &Self) { #(#resets)* }
            #(#[inline] fn on_take(&mut self) { (#on_take)(self) })*
            #(#[inline] fn on_release(&mut self) { (#on_release)(self) })*
        }
    }
}
