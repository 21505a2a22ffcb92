//! The settings of the type's own pool and of its named pools.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Ident;

use super::{bounds, construct, refuse};
use crate::model::{Object, PoolOptions, Stated};

/// The `Poolable` items that describe pools.
pub fn items(object: &Object) -> TokenStream {
    let name = object.pool_name();
    let own = checked_if_generic(object, &object.options.pool, &quote!(__pool::Settings::DEFAULT));
    let named = named_pools(object);
    quote! {
        const NAME: __field::Text = #name;
        const SETTINGS: __pool::Settings = #own;
        #named
    }
}

fn named_pools(object: &Object) -> Option<TokenStream> {
    let named = || object.options.named.iter().zip(1_usize..);
    let pools = named().map(|(pool, ordinal)| {
        let (name, settings) = (pool.pool_name(), named_settings(ordinal));
        quote!(__pool::__private::Declared { name: #name, settings: Self::#settings })
    });
    let constructors = named().filter_map(|(pool, ordinal)| {
        let new = construct::constructor(&pool.options.new.as_ref()?.value);
        Some(quote!(#ordinal => ::core::option::Option::Some(|| #new),))
    });
    (!object.options.named.is_empty()).then(|| {
        quote! {
            const POOLS: &'static [__pool::__private::Declared] = &[
                __pool::__private::Declared {
                    name: <Self as __pool::Poolable>::NAME,
                    settings: <Self as __pool::Poolable>::SETTINGS,
                },
                #(#pools),*
            ];

            fn pool_constructor(
                __ordinal: ::core::primitive::usize,
            ) -> ::core::option::Option<fn() -> Self> {
                match __ordinal {
                    #(#constructors)*
                    _ => ::core::option::Option::None,
                }
            }
        }
    })
}

fn named_settings(ordinal: usize) -> Ident {
    format_ident!("__POOL_SETTINGS_{ordinal}")
}

/// The settings of the named pools, and checks that refuse impossible ones as early as `cargo check`.
pub fn definitions(object: &Object) -> TokenStream {
    let (ident, shared) = (object.ident, object.options.shared.is_some());
    let (mut constants, mut named_checks) = (TokenStream::new(), TokenStream::new());
    let own = quote!(<#ident as __pool::Poolable>::SETTINGS);
    for (pool, ordinal) in object.options.named.iter().zip(1..) {
        let (constant, check) = (named_settings(ordinal), check(object, &pool.options));
        let base = quote!(<Self as __pool::Poolable>::SETTINGS);
        let settings = checked_if_generic(object, &pool.options, &base);
        constants.extend(quote!(const #constant: __pool::Settings = #settings;));
        // A named pool inherits the type's mistakes, which have had their message.
        named_checks.extend(quote! {
            const _: () = if __pool::__private::Conflict::find(&#own, #shared).is_none() {
                let __settings = #ident::#constant;
                #check
            };
        });
    }
    let header = bounds::header(object, &TokenStream::new());
    let constants = (!constants.is_empty()).then(|| quote!(#header { #constants }));
    let check = check(object, &object.options.pool);
    let checks = quote!(const _: () = { let __settings = #own; #check }; #named_checks);
    let checks = (!object.is_generic()).then_some(checks);
    quote!(#constants #checks)
}

/// A generic type has no settings to check until it has arguments, so they check themselves.
fn checked_if_generic(object: &Object, options: &PoolOptions, base: &TokenStream) -> TokenStream {
    let (settings, check) = (over(options, base), check(object, options));
    if object.is_generic() {
        quote!({ let __settings = #settings; #check __settings })
    } else {
        settings
    }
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
