//! The `Poolable` impl, and the `Reset` impl that lets the type nest in generic code.

use proc_macro2::TokenStream;
use quote::quote;

use super::fields::FieldCode;
use super::{bounds, call, columns, construct, overrides, settings, shared, strategies};
use crate::model::{Mode, Object, Stated};

pub fn implementation(object: &Object) -> TokenStream {
    let fields: Vec<_> = object.fields.iter().map(|field| FieldCode::new(object, field)).collect();
    let header = bounds::header(object, &quote!(__pool::Poolable for));
    let items = [
        settings::items(object),
        shared::kind(object).unwrap_or_default(),
        facts(object, &fields),
        building(object, &fields),
        copying(object, &fields),
        hooks(object, &fields),
        columns::poolable_items(object),
        overrides::items(object, &fields),
    ];
    quote!(#[automatically_derived] #header { #(#items)* })
}

fn facts(object: &Object, fields: &[FieldCode]) -> TokenStream {
    let strategies: Vec<_> = fields.iter().flat_map(|code| &code.strategy).collect();
    let only_copies = object
        .fields
        .iter()
        .all(|field| matches!(field.mode(), Mode::Copy) && field.options.max_capacity.is_none());
    let plain = only_copies.then(|| {
        quote! {
            const PLAIN: ::core::primitive::bool =
                !::core::mem::needs_drop::<Self>() #(&& __field::is_plain(#strategies))*;
        }
    });
    let owns = if object.fields.iter().any(|field| field.options.owns.is_some()) {
        quote!(
            const OWNS: ::core::primitive::bool = true;
        )
    } else {
        quote! {
            const OWNS: ::core::primitive::bool = false #(|| __field::owns(#strategies))*;
            const MAY_OWN: ::core::primitive::bool = false #(|| __field::may_own(#strategies))*;
        }
    };
    let uncopied =
        object.fields.iter().filter(|field| !field.is_copied()).map(|field| field.name());
    quote! {
        #plain
        #owns
        const UNCOPIED_FIELDS: &'static [__field::Text] = &[#(#uncopied),*];
    }
}

fn building(object: &Object, fields: &[FieldCode]) -> TokenStream {
    let needs_factory = object.options.factory.is_some();
    let create = construct::create(object);
    let defaults = fields.iter().filter_map(FieldCode::apply_default);
    let varying = fields.iter().filter_map(FieldCode::varying);
    quote! {
        const NEEDS_FACTORY: ::core::primitive::bool = #needs_factory;

        #[inline]
        fn create() -> Self {
            #create
        }

        #[inline]
        fn apply_defaults(&mut self) {
            #(#defaults)*
        }

        #[inline]
        fn varying_field(&self, __other: &Self) -> ::core::option::Option<__field::Text> {
            __field::first(&[#(#varying),*])
        }
    }
}

fn copying(object: &Object, fields: &[FieldCode]) -> TokenStream {
    let checks = strategies::late_checks(object);
    let fresh = fields.iter().any(FieldCode::needs_fresh);
    let fresh = fresh.then(|| quote!(let mut __fresh = <Self as __pool::Poolable>::create();));
    let resets = fields.iter().map(FieldCode::reset);
    let copies = fields.iter().map(FieldCode::copy_for_snapshot);
    let follows = fields.iter().filter_map(FieldCode::follow);
    let bytes = fields.iter().filter_map(FieldCode::heap_bytes);
    quote! {
        #[inline]
        fn reset(&mut self, __other: &Self) {
            #checks
            #fresh
            #(#resets)*
        }

        #[inline]
        fn copy_from(&mut self, __other: &Self) -> ::core::result::Result<(), __field::Text> {
            let mut __outcome = ::core::result::Result::Ok(());
            #(#copies)*
            __outcome
        }

        #[inline]
        fn follow_prototype(&mut self, __other: &Self) {
            #(#follows)*
        }

        #[inline]
        fn heap_bytes(&self) -> ::core::primitive::usize {
            __field::total(&[#(#bytes),*])
        }
    }
}

/// A part is ready before its whole on a take, and outlasts it on a release.
fn hooks(object: &Object, fields: &[FieldCode]) -> TokenStream {
    let own = |hook: &Option<Stated<_>>| {
        hook.as_ref().map(|hook| call(&hook.value, &quote!(Hook::<Self>), &quote!(self)))
    };
    let on_take = own(&object.options.on_take);
    let on_release = own(&object.options.on_release).into_iter();
    let nested_takes = fields.iter().filter_map(|field| field.hook(&quote!(on_take)));
    let nested_releases = fields.iter().filter_map(|field| field.hook(&quote!(on_release)));
    let owned = fields.iter().filter_map(FieldCode::visit_owned);
    quote! {
        #[inline]
        fn on_take(&mut self) {
            #(#nested_takes)*
            #on_take
        }

        #[inline]
        fn on_release(&mut self) {
            #(#on_release;)*
            #(#nested_releases)*
        }

        #[inline]
        fn visit_owned(&self, __visit: &mut dyn ::core::ops::FnMut(__pool::AnyHandle)) {
            #(#owned)*
        }
    }
}

/// A blanket impl in the runtime would rule out the one for `Box<T>`.
pub fn as_field(object: &Object) -> TokenStream {
    let header = bounds::header(object, &quote!(__pool::Reset for));
    quote! {
        #[automatically_derived]
        #header {
            #[inline]
            fn reset_to(&mut self, __other: &Self) {
                __pool::Poolable::reset(self, __other);
            }

            #[inline]
            fn duplicate(&self) -> Self {
                __field::duplicate::<Self, __field::Nested>(self)
            }

            #[inline]
            fn buffer_bytes(&self) -> ::core::primitive::usize {
                __pool::Poolable::heap_bytes(self)
            }

            #[inline]
            fn strategy() -> impl __field::Strategy<Self> {
                __field::Nested
            }
        }
    }
}
