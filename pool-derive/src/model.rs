//! A struct and its `#[pool(..)]` options, as the checks and the generators see them.

use proc_macro2::Span;
use syn::ext::IdentExt as _;
use syn::spanned::Spanned as _;
use syn::{Expr, Generics, Ident, LitStr, Member, Type, Visibility, WherePredicate};

/// The struct that derives `Poolable`.
pub struct Object<'a> {
    pub ident: &'a Ident,
    pub vis: &'a Visibility,
    pub generics: &'a Generics,
    /// `#[repr(packed)]`, so fields cannot be borrowed.
    pub packed: bool,
    pub options: TypeOptions,
    pub fields: Vec<Field<'a>>,
}

/// An option's value, and where its key was written. Flags are `Stated<()>`.
pub struct Stated<T> {
    pub key: Span,
    pub value: T,
}

/// The options on the type.
#[derive(Default)]
pub struct TypeOptions {
    pub pool: PoolOptions,
    pub named: Vec<NamedPool>,
    pub factory: Option<Stated<()>>,
    pub on_take: Option<Stated<Expr>>,
    pub on_release: Option<Stated<Expr>>,
    pub shared: Option<Stated<()>>,
    pub columns: Option<Stated<()>>,
    pub runtime: Option<Stated<Expr>>,
    pub bound: Option<Stated<Vec<WherePredicate>>>,
    /// An option was refused, so the rest may not say what was meant.
    pub faulty: bool,
}

/// The options that the type's own pool and its named pools have in common.
#[derive(Default)]
pub struct PoolOptions {
    pub name: Option<Stated<LitStr>>,
    pub new: Option<Stated<Expr>>,
    pub size: Option<Stated<Expr>>,
    pub max: Option<Stated<Expr>>,
    pub max_idle: Option<Stated<Expr>>,
    /// A variant of `Policy`.
    pub policy: Option<Stated<Ident>>,
    /// A variant of `Order`.
    pub order: Option<Stated<Ident>>,
    pub persistent: Option<Stated<()>>,
}

/// One entry of `named(..)`.
pub struct NamedPool {
    pub ident: Ident,
    pub options: PoolOptions,
}

pub struct Field<'a> {
    pub member: Member,
    pub position: usize,
    pub ty: &'a Type,
    pub attributes: &'a [syn::Attribute],
    /// The `expr` of `field: T = expr`.
    pub initializer: Option<&'a Expr>,
    pub options: FieldOptions,
}

/// The options on a field. At most one of `keep`, `rebuild`, `reset` and `clone` passes the checks.
#[derive(Default)]
pub struct FieldOptions {
    pub default: Option<Stated<Expr>>,
    pub keep: Option<Stated<()>>,
    pub rebuild: Option<Stated<()>>,
    pub reset: Option<Stated<Expr>>,
    pub clone: Option<Stated<()>>,
    pub max_capacity: Option<Stated<Expr>>,
    pub follow: Option<Stated<()>>,
    pub owns: Option<Stated<()>>,
    /// An option was refused, so the rest may not say what was meant.
    pub faulty: bool,
}

/// What a reset does to a field.
#[derive(Clone, Copy)]
pub enum Mode<'a> {
    /// Copies the prototype's in the way that suits the type.
    Copy,
    Clone,
    Keep,
    Rebuild,
    Reset(&'a Expr),
}

impl Object<'_> {
    /// Whether the struct has lifetime, type or const parameters.
    pub fn is_generic(&self) -> bool {
        !self.generics.params.is_empty()
    }

    /// The name of the type's own pool.
    pub fn pool_name(&self) -> String {
        self.options.pool.name_or(self.ident)
    }
}

impl PoolOptions {
    /// Where `policy` is written, if it is the variant called `variant`.
    pub fn policy_is(&self, variant: &str) -> Option<Span> {
        self.policy
            .as_ref()
            .filter(|policy| policy.value == variant)
            .map(|policy| policy.value.span())
    }

    fn name_or(&self, ident: &Ident) -> String {
        self.name.as_ref().map_or_else(|| ident.unraw().to_string(), |name| name.value.value())
    }
}

impl NamedPool {
    pub fn pool_name(&self) -> String {
        self.options.name_or(&self.ident)
    }

    /// The name of its `PoolId` constant.
    pub fn constant(&self) -> Ident {
        Ident::new(&self.ident.unraw().to_string().to_uppercase(), self.ident.span())
    }
}

impl Field<'_> {
    /// The name as serde and error messages spell it.
    pub fn name(&self) -> String {
        match &self.member {
            Member::Named(ident) => ident.unraw().to_string(),
            Member::Unnamed(position) => position.index.to_string(),
        }
    }

    /// Where to point an error about the field as a whole.
    pub fn span(&self) -> Span {
        match &self.member {
            Member::Named(ident) => ident.span(),
            Member::Unnamed(_) => self.ty.span(),
        }
    }

    pub fn mode(&self) -> Mode<'_> {
        match &self.options {
            FieldOptions { keep: Some(_), .. } => Mode::Keep,
            FieldOptions { rebuild: Some(_), .. } => Mode::Rebuild,
            FieldOptions { reset: Some(reset), .. } => Mode::Reset(&reset.value),
            FieldOptions { clone: Some(_), .. } => Mode::Clone,
            _ => Mode::Copy,
        }
    }

    /// Whether a reset makes the field equal to the prototype's.
    pub fn is_copied(&self) -> bool {
        matches!(self.mode(), Mode::Copy | Mode::Clone)
    }
}
