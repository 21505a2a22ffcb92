//! Splits `#[pool(..)]` into `key`, `key = value` and `key(..)` entries.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::ext::IdentExt as _;
use syn::parse::discouraged::Speculative as _;
use syn::parse::{Parse, ParseStream, Parser as _};
use syn::visit_mut::VisitMut as _;
use syn::{Attribute, Expr, Ident, Meta, Token, WherePredicate, parenthesized, token};

use super::Ungroup;
use crate::errors::Errors;

pub struct Entry {
    pub key: Ident,
    pub value: Value,
}

pub enum Value {
    Absent,
    Expr(Box<Expr>),
    List(TokenStream),
    Predicates(Vec<WherePredicate>),
    /// Something that the key's own message will explain better than a syntax error.
    Malformed,
}

/// The entries of every `#[pool]` attribute, so that split and combined attributes read alike.
pub fn in_attributes(attributes: &[Attribute], errors: &mut Errors) -> Vec<Entry> {
    let mut entries = Vec::new();
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("pool")) {
        match &attribute.meta {
            Meta::List(list) => entries.extend(in_list(list.tokens.clone(), errors)),
            other => errors.on(other, "options go in parentheses, as in `#[pool(size = 64)]`"),
        }
    }
    entries
}

pub fn in_list(tokens: TokenStream, errors: &mut Errors) -> Vec<Entry> {
    let mut entries = Vec::new();
    let read_all = |input: ParseStream| {
        while !input.is_empty() {
            let span = input.span();
            match input.call(Ident::parse_any) {
                Ok(key) => {
                    let value = value(&key, input);
                    entries.push(Entry { key, value });
                    if input.peek(Ident::peek_any) {
                        errors.at(input.span(), "put a comma before this option");
                        continue;
                    }
                }
                Err(_) => errors.at(span, "expected an option's name, as in `size = 64`"),
            }
            skip_to_comma(input);
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(())
    };
    if let Err(error) = read_all.parse2(tokens) {
        errors.at(Span::call_site(), error);
    }
    entries
}

fn value(key: &Ident, input: ParseStream) -> Value {
    let value = if input.peek(token::Paren) {
        list(input).map_or(Value::Malformed, Value::List)
    } else if attempt::<Token![=]>(input).is_none() {
        Value::Absent
    } else if key == "bound" {
        Value::Predicates(predicates(input))
    } else {
        attempt(input).map_or(Value::Malformed, |expr| Value::Expr(Box::new(ungroup(expr))))
    };
    let ends = input.is_empty() || input.peek(Token![,]) || input.peek(Ident::peek_any);
    if ends && !matches!(value, Value::Malformed) {
        return value;
    }
    skip_to_comma(input);
    Value::Malformed
}

fn list(input: ParseStream) -> syn::Result<TokenStream> {
    let content;
    parenthesized!(content in input);
    content.parse()
}

/// Predicates share the comma with options, but no option has a colon after its name.
fn predicates(input: ParseStream) -> Vec<WherePredicate> {
    struct Next(WherePredicate);
    impl Parse for Next {
        fn parse(input: ParseStream) -> syn::Result<Self> {
            input.parse::<Token![,]>()?;
            input.parse().map(Self)
        }
    }
    std::iter::successors(attempt(input), |_| attempt(input).map(|Next(next)| next)).collect()
}

/// Consumes nothing on failure.
fn attempt<T: Parse>(input: ParseStream) -> Option<T> {
    let fork = input.fork();
    let parsed = fork.parse().ok()?;
    input.advance_to(&fork);
    Some(parsed)
}

fn skip_to_comma(input: ParseStream) {
    while !input.peek(Token![,]) && input.parse::<TokenTree>().is_ok() {}
}

fn ungroup(mut expr: Expr) -> Expr {
    Ungroup.visit_expr_mut(&mut expr);
    expr
}
