//! What makes a type's pools known: `PoolId` constants for code, and an entry for lookups by name.

use proc_macro2::TokenStream;
use quote::quote;

use super::{bounds, located};
use crate::model::Object;

pub fn items(object: &Object) -> TokenStream {
    let (ident, constants) = (object.ident, constants(object));
    let pool = pool_type(object, &quote!(#ident));
    let entry = (!object.is_generic()).then(|| quote!(__pool::__private::submit!(#ident, #pool);));
    quote!(#constants #entry)
}

/// The kind of pool that the names of the type `ty` mean.
fn pool_type(_object: &Object, ty: &TokenStream) -> TokenStream {
    quote!(__pool::Pool<#ty>)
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
    let header = bounds::header(object, &TokenStream::new());
    (!object.options.named.is_empty()).then(|| quote!(#header { #(#constants)* }))
}
