//! What each `Poolable` method does to one field.
//!
//! The method's other object, be it a prototype or a snapshot, is always called `__other`.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{at, call, strategies};
use crate::model::{Field, Mode, Object};

pub struct FieldCode<'a> {
    pub field: &'a Field<'a>,
    /// The path of the function that names the field's strategy; `None` for a primitive.
    pub strategy: Option<TokenStream>,
    packed: bool,
}

impl<'a> FieldCode<'a> {
    pub fn new(object: &Object, field: &'a Field<'a>) -> Self {
        Self { field, strategy: strategies::path(object, field), packed: object.packed }
    }

    /// A reference to the field of `owner`. A packed field cannot be borrowed, so it is copied out.
    fn read(&self, owner: &TokenStream) -> TokenStream {
        let member = &self.field.member;
        let span = at(self.field.ty);
        if self.packed {
            quote_spanned!(span=> &{ #owner.#member })
        } else {
            quote_spanned!(span=> &#owner.#member)
        }
    }

    fn own(&self) -> TokenStream {
        self.read(&quote_spanned!(at(self.field.ty)=> self))
    }

    fn other(&self) -> TokenStream {
        self.read(&quote_spanned!(at(self.field.ty)=> __other))
    }

    /// The statement that `edit` makes of a `&mut` to the field.
    fn write(&self, edit: impl FnOnce(&TokenStream) -> TokenStream) -> TokenStream {
        let (member, span) = (&self.field.member, at(self.field.ty));
        if self.packed {
            let edit = edit(&quote_spanned!(span=> &mut __copy));
            quote!({ let mut __copy = self.#member; #edit; self.#member = __copy; })
        } else {
            let edit = edit(&quote_spanned!(span=> &mut self.#member));
            quote!(#edit;)
        }
    }

    fn copy_from_other(&self) -> TokenStream {
        let (member, ty) = (&self.field.member, self.field.ty);
        let Some(strategy) = &self.strategy else { return quote!(self.#member = __other.#member;) };
        let other = self.other();
        self.write(|field| match self.field.mode() {
            Mode::Clone => quote!(<#ty as __field::CloneField>::clone_field(#field, #other)),
            _ => quote!(__field::reset(#strategy, #field, #other)),
        })
    }

    /// Copies as much of the field as a level's `__overrides` name.
    pub fn override_from_other(&self) -> TokenStream {
        let other = self.other();
        match (&self.strategy, self.field.mode()) {
            (None, _) | (_, Mode::Clone) => self.copy_from_other(),
            (Some(strategy), _) => {
                self.write(|field| quote!(__field::graft(#strategy, #field, #other, __overrides)?))
            }
        }
    }

    pub fn swap_with_other(&self) -> TokenStream {
        let member = &self.field.member;
        if self.packed {
            quote!((self.#member, __other.#member) = (__other.#member, self.#member);)
        } else {
            quote!(::core::mem::swap(&mut self.#member, &mut __other.#member);)
        }
    }

    pub fn apply_default(&self) -> Option<TokenStream> {
        let (member, value) = (&self.field.member, &self.field.options.default.as_ref()?.value);
        Some(quote!(self.#member = #value;))
    }

    /// Whether `reset` takes this field from a new object called `__fresh`.
    pub fn needs_fresh(&self) -> bool {
        matches!(self.field.mode(), Mode::Rebuild) && self.field.options.default.is_none()
    }

    pub fn reset(&self) -> TokenStream {
        let member = &self.field.member;
        let mut code = match self.field.mode() {
            Mode::Copy | Mode::Clone => self.copy_from_other(),
            Mode::Keep => TokenStream::new(),
            Mode::Reset(function) => self.write(|field| call(function, &quote!(Resetter), field)),
            Mode::Rebuild => self.apply_default().unwrap_or_else(|| {
                if self.packed {
                    quote!(self.#member = __fresh.#member;)
                } else {
                    // Nothing can be moved out of a type with `Drop`.
                    quote!(::core::mem::swap(&mut self.#member, &mut __fresh.#member);)
                }
            }),
        };
        if let Some(max) = &self.field.options.max_capacity {
            let (ty, max) = (self.field.ty, &max.value);
            code.extend(
                self.write(|field| quote!(<#ty as __pool::Shrink>::limit_capacity(#field, #max))),
            );
        }
        code
    }

    pub fn copy_for_snapshot(&self) -> TokenStream {
        let other = self.other();
        match (&self.strategy, self.field.mode()) {
            (None, _) | (_, Mode::Clone) => self.copy_from_other(),
            (Some(strategy), Mode::Keep) => {
                self.write(|field| quote!(__field::copy_kept(#strategy, #field, #other)))
            }
            (Some(strategy), _) => {
                let uncopyable = format!("its field `{}` cannot be copied", self.field.name());
                self.write(|field| quote!(__field::copy(#strategy, #field, #other, #uncopyable, &mut __outcome)))
            }
        }
    }

    pub fn heap_bytes(&self) -> Option<TokenStream> {
        let (strategy, own) = (self.strategy.as_ref()?, self.own());
        Some(quote!(__field::heap_bytes(#strategy, #own)))
    }

    /// An `Option` of the name of the field, or of one within it.
    pub fn varying(&self) -> Option<TokenStream> {
        let (own, other) = (self.own(), self.other());
        let (ty, name) = (self.field.ty, self.field.name());
        matches!(self.field.mode(), Mode::Copy).then(|| match &self.strategy {
            None => quote!(__field::varying_primitive(#own, #other, #name)),
            Some(strategy) => {
                let equal = quote!(__field::Compare::<#ty>::NEW.pool_comparison());
                quote!(__field::varying(#strategy, #own, #other, #equal, #name))
            }
        })
    }

    /// Passes the hook called `hook` on to a nested `Poolable`.
    pub fn hook(&self, hook: &TokenStream) -> Option<TokenStream> {
        let strategy = self.strategy.as_ref()?;
        Some(self.write(|field| quote!(__field::#hook(#strategy, #field))))
    }

    pub fn follow(&self) -> Option<TokenStream> {
        if self.field.options.follow.is_some() {
            return Some(self.copy_from_other());
        }
        let (strategy, other) = (self.strategy.as_ref()?, self.other());
        let nested = || self.write(|field| quote!(__field::follow(#strategy, #field, #other)));
        self.field.is_copied().then(nested)
    }

    pub fn visit_owned(&self) -> Option<TokenStream> {
        let (ty, own) = (self.field.ty, self.own());
        if self.field.options.owns.is_some() {
            return Some(quote!(<#ty as __field::Handles<_>>::visit_handles(#own, __visit);));
        }
        let strategy = self.strategy.as_ref()?;
        Some(quote!(__field::visit_owned(#strategy, #own, __visit);))
    }
}
