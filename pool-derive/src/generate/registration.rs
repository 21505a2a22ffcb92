//! What makes a type's pools known: `PoolId` constants for code, and an entry for lookups by name.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{bounds, located, shared};
use crate::model::Object;

pub fn items(object: &Object) -> TokenStream {
    let (ident, constants) = (object.ident, constants(object));
    let pool = pool_type(object, &quote!(#ident));
    let arguments = match object.options.shared {
        Some(_) => quote!(@threaded #pool),
        None => quote!(#ident, #pool),
    };
    let entry = (!object.is_generic()).then(|| quote!(__pool::__private::submit!(#arguments);));
    quote!(#constants #entry)
}

/// The kind of pool that the names of the type `ty` mean.
fn pool_type(object: &Object, ty: &TokenStream) -> TokenStream {
    if object.options.columns.is_some() {
        return quote!(__pool::ColumnPool<#ty>);
    }
    shared::pool_type(object).unwrap_or_else(|| quote!(__pool::Pool<#ty>))
}

fn constants(object: &Object) -> Option<TokenStream> {
    let (vis, kind) = (object.vis, pool_type(object, &quote!(Self)));
    let constants = object.options.named.iter().zip(1_u16..).map(|(pool, ordinal)| {
        let mut constant = pool.constant();
        // A pool that only levels use is not dead code.
        constant.set_span(located(constant.span()));
        let doc = format!("The id of the `{}` pool, in any registry.", pool.ident);
        quote! {
            #[doc = #doc]
            #vis const #constant: __pool::PoolId<Self, #kind> =
                __pool::__private::declared_id(#ordinal);
        }
    });
    // It hides `Poolable::POOL`, which is the id of a `Pool`.
    let own = object.options.columns.as_ref().map(|columns| {
        let constant = Ident::new("POOL", located(columns.key));
        quote! {
            /// The id of this type's own pool, in any registry.
            #vis const #constant: __pool::PoolId<Self, #kind> = __pool::__private::declared_id(0);
        }
    });
    let constants: Vec<_> = own.into_iter().chain(constants).collect();
    let header = bounds::header(object, &TokenStream::new());
    (!constants.is_empty()).then(|| quote!(#header { #(#constants)* }))
}
