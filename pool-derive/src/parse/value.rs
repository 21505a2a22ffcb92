//! Reads one entry's value as the kind that its option needs.

use quote::ToTokens as _;
use syn::spanned::Spanned as _;
use syn::{Expr, ExprLit, Ident, Lit, LitStr, WherePredicate};

use super::entry::{Entry, Value};
use super::vocabulary::{suggest, usage};
use crate::errors::Errors;
use crate::model::Stated;

impl Entry {
    /// Fills `slot` with what `read` makes of the value, unless the option is a repeat.
    pub fn store<T>(
        &self,
        slot: &mut Option<Stated<T>>,
        errors: &mut Errors,
        read: impl FnOnce(&Self, &mut Errors) -> Option<T>,
    ) {
        let key = self.key.span();
        if slot.is_some() {
            errors.at(key, format!("`{}` is given twice; remove one", self.key));
        } else {
            *slot = read(self, errors).map(|value| Stated { key, value });
        }
    }

    /// Reports a value of the wrong shape, with an example of the right one.
    pub fn misshapen<T>(&self, errors: &mut Errors) -> Option<T> {
        let key = self.key.to_string();
        errors.at(self.key.span(), format!("`{key}` is written like this: `{}`", usage(&key)));
        None
    }

    pub fn flag(&self, errors: &mut Errors) -> Option<()> {
        if matches!(self.value, Value::Absent) {
            return Some(());
        }
        let key = &self.key;
        errors.at(key.span(), format!("`{key}` takes no value; write it alone, or leave it out"));
        None
    }

    pub fn expr(&self, errors: &mut Errors) -> Option<Expr> {
        match &self.value {
            Value::Expr(expr) => Some(Expr::clone(expr)),
            _ => self.misshapen(errors),
        }
    }

    /// An expression that can never be a string, so quotes are a habit from elsewhere.
    pub fn unquoted(&self, errors: &mut Errors) -> Option<Expr> {
        let expr = self.expr(errors)?;
        let Some(text) = string(&expr) else { return Some(expr) };
        errors.on(text, format!("remove the quotes: `{} = {}`", self.key, text.value()));
        None
    }

    pub fn path(&self, errors: &mut Errors) -> Option<Expr> {
        match self.unquoted(errors)? {
            path @ Expr::Path(_) => Some(path),
            _ => self.misshapen(errors),
        }
    }

    pub fn function(&self, errors: &mut Errors) -> Option<Expr> {
        match self.unquoted(errors)? {
            Expr::Call(call) if call.args.is_empty() => {
                errors.on(call, "name the function without calling it: remove the `()`");
                None
            }
            Expr::Lit(_) => self.misshapen(errors),
            function => Some(function),
        }
    }

    pub fn name(&self, errors: &mut Errors) -> Option<LitStr> {
        match string(&self.expr(errors)?) {
            Some(name) if name.value().trim().is_empty() => {
                errors.on(name, "a pool's name cannot be blank; fill it in, or remove `name`");
                None
            }
            Some(name) => Some(name.clone()),
            None => self.misshapen(errors),
        }
    }

    /// One of `words`, capitalised to name its enum variant.
    pub fn variant(&self, words: &[&str], errors: &mut Errors) -> Option<Ident> {
        let expr = self.unquoted(errors)?;
        let written = expr.to_token_stream().to_string();
        if words.contains(&written.as_str()) {
            let (initial, rest) = written.split_at(1);
            return Some(Ident::new(&(initial.to_uppercase() + rest), expr.span()));
        }
        let word = written.rsplit(':').next().unwrap_or_default().trim();
        errors.on(&expr, format!("there is no such `{}`; {}", self.key, suggest(word, words)));
        None
    }

    pub fn predicates(&self, errors: &mut Errors) -> Option<Vec<WherePredicate>> {
        match &self.value {
            Value::Predicates(predicates) => Some(predicates.clone()),
            _ => self.misshapen(errors),
        }
    }
}

fn string(expr: &Expr) -> Option<&LitStr> {
    match expr {
        Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text),
        _ => None,
    }
}
