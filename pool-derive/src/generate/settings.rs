//! The settings of the type's own pool and of its named pools.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::{construct, refuse};
use crate::model::{Object, PoolOptions, Stated};

/// The `Poolable` items that describe pools.
pub fn items(object: &Object) -> TokenStream {
    let name = object.pool_name();
    let own = over(&object.options.pool, &quote!(__pool::Settings::DEFAULT));
    // A generic type has no settings to check until it has arguments.
    let check = object.is_generic().then(|| check(object, &object.options.pool));
    let named = named_pools(object);
    quote! {
        const NAME: __field::Text = #name;
        const SETTINGS: __pool::Settings = {
            let __settings = #own;
            #check
            __settings
        };
        #named
    }
}

fn named_pools(object: &Object) -> Option<TokenStream> {
    let arms = object.options.named.iter().zip(1_usize..).map(|(pool, ordinal)| {
        let name = pool.pool_name();
        let settings = over(&pool.options, &quote!(<Self as __pool::Poolable>::SETTINGS));
        let check = check(object, &pool.options);
        let new = pool.options.new.as_ref().map_or_else(
            || quote!(None),
            |new| {
                let new = construct::constructor(&new.value);
                quote!(Some(|| #new))
            },
        );
        quote! {
            #ordinal => ::core::option::Option::Some(__pool::__private::Declared {
                name: #name,
                settings: const {
                    let __settings = #settings;
                    #check
                    __settings
                },
                new: ::core::option::Option::#new,
            }),
        }
    });
    (!object.options.named.is_empty()).then(|| {
        quote! {
            fn named_pool(
                __ordinal: ::core::primitive::usize,
            ) -> ::core::option::Option<__pool::__private::Declared<Self>> {
                match __ordinal {
                    #(#arms)*
                    _ => ::core::option::Option::None,
                }
            }
        }
    })
}

/// Refuses impossible settings as early as `cargo check`.
pub fn checks(object: &Object) -> TokenStream {
    let ident = object.ident;
    let check = check(object, &object.options.pool);
    if object.is_generic() {
        return TokenStream::new();
    }
    quote!(const _: () = { let __settings = <#ident as __pool::Poolable>::SETTINGS; #check };)
}

/// A statement that fails const evaluation, at the option to change, if `__settings` conflict.
fn check(object: &Object, options: &PoolOptions) -> TokenStream {
    let shared = object.options.shared.is_some();
    let message = quote!(__conflict.message);
    let stated = [("size", &options.size), ("max", &options.max)];
    let stated = stated.into_iter().filter_map(|(name, option)| Some((name, option.as_ref()?.key)));
    let keys: Vec<_> = stated.chain(options.policy.iter().map(|it| ("policy", it.key))).collect();
    let Some(&(_, any_key)) = keys.first() else { return TokenStream::new() };
    let names = keys.iter().map(|(name, _)| Literal::byte_string(name.as_bytes()));
    let refusals = keys.iter().map(|&(_, key)| refuse(key, &message));
    let inherited = refuse(any_key, &message);
    quote! {
        if let ::core::option::Option::Some(__conflict) =
            __pool::__private::Conflict::find(&__settings, #shared)
        {
            match __conflict.setting.as_bytes() {
                #(#names => #refusals,)*
                _ => #inherited,
            }
        }
    }
}

/// A const expression for `base` with `options` laid over it.
fn over(options: &PoolOptions, base: &TokenStream) -> TokenStream {
    fn value<T: ToTokens>(option: &Option<Stated<T>>) -> impl Iterator<Item = &T> {
        option.iter().map(|stated| &stated.value)
    }
    let some = quote!(::core::option::Option::Some);
    let (size, max, max_idle) =
        (value(&options.size), value(&options.max), value(&options.max_idle));
    let (policy, order) = (value(&options.policy), value(&options.order));
    let persistent = options.persistent.as_ref().map(|_| quote!(persistent: #some(true),));
    quote! {
        __pool::__private::Overrides {
            #(size: #some(#size),)*
            #(max: #some(#some(#max)),)*
            #(max_idle: #some(#some(#max_idle)),)*
            #(policy: #some(__pool::Policy::#policy),)*
            #(order: #some(__pool::Order::#order),)*
            #persistent
            ..__pool::__private::Overrides::NONE
        }
        .over(#base)
    }
}
