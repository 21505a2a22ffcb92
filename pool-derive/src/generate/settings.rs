//! The settings of the type's own pool and of its named pools.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::model::{Object, PoolOptions, Stated};

/// The `Poolable` items that describe pools.
pub fn items(object: &Object) -> TokenStream {
    let name = object.pool_name();
    let settings = over(&object.options.pool, &quote!(__pool::Settings::DEFAULT));
    quote! {
        const NAME: &'static ::core::primitive::str = #name;
        const SETTINGS: __pool::Settings = #settings;
    }
}

/// A const expression for `base` with `options` laid over it.
fn over(options: &PoolOptions, base: &TokenStream) -> TokenStream {
    let some = quote!(::core::option::Option::Some);
    fn value<T: ToTokens>(option: &Option<Stated<T>>) -> impl Iterator<Item = &T> {
        option.iter().map(|stated| &stated.value)
    }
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
