//! What a type's spelling suggests. The compiler has the last word on what the type is.

use syn::visit::{self, Visit};
use syn::{GenericArgument, Generics, Ident, Lifetime, Macro, Path, PathArguments, Type};

pub enum Shape<'a> {
    Array(&'a Type),
    Tuple(Vec<&'a Type>),
    /// Spelled `Option<T>` or `Box<T>`.
    Wrapper(&'a Type),
    Whole(&'a Type),
}

impl<'a> Shape<'a> {
    pub fn of(ty: &'a Type) -> Self {
        match ty {
            Type::Group(inner) => Self::of(&inner.elem),
            Type::Paren(inner) => Self::of(&inner.elem),
            Type::Array(array) => Self::Array(&array.elem),
            Type::Tuple(tuple) => Self::Tuple(tuple.elems.iter().collect()),
            Type::Path(path) => wrapped(&path.path).map_or(Self::Whole(ty), Self::Wrapper),
            _ => Self::Whole(ty),
        }
    }
}

const PRIMITIVES: &[&str] = &[
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
    "u64", "u128", "usize",
];

/// Spelled as a primitive, or an array of them.
pub fn is_primitive(ty: &Type) -> bool {
    match Shape::of(ty) {
        Shape::Array(element) => is_primitive(element),
        Shape::Whole(Type::Path(ty)) => PRIMITIVES.iter().any(|name| ty.path.is_ident(name)),
        _ => false,
    }
}

fn wrapped(path: &Path) -> Option<&Type> {
    let last = path.segments.last().filter(|last| last.ident == "Option" || last.ident == "Box")?;
    let PathArguments::AngleBracketed(arguments) = &last.arguments else { return None };
    match arguments.args.first()? {
        GenericArgument::Type(Type::Slice(_) | Type::TraitObject(_)) => None,
        GenericArgument::Type(inner) => Some(inner),
        _ => None,
    }
}

/// What a type takes from the struct around it.
#[derive(Default)]
pub struct Mentions {
    /// The type and const parameters.
    pub parameters: Vec<Ident>,
    /// A parameter of any kind, or `Self`, so the type means nothing outside an `impl`.
    pub needs_impl: bool,
}

impl Mentions {
    pub fn of(ty: &Type, generics: &Generics) -> Self {
        let types = generics.type_params().map(|parameter| &parameter.ident);
        let consts = generics.const_params().map(|parameter| &parameter.ident);
        let mut search = Search { declared: types.chain(consts).collect(), found: Self::default() };
        search.visit_type(ty);
        search.found
    }
}

struct Search<'a> {
    declared: Vec<&'a Ident>,
    found: Mentions,
}

impl Visit<'_> for Search<'_> {
    fn visit_path(&mut self, path: &Path) {
        if let Some(first) = path.segments.first().filter(|_| path.leading_colon.is_none()) {
            let is_parameter = self.declared.contains(&&first.ident);
            self.found.parameters.extend(is_parameter.then(|| first.ident.clone()));
            self.found.needs_impl |= is_parameter || first.ident == "Self";
        }
        visit::visit_path(self, path);
    }

    fn visit_lifetime(&mut self, lifetime: &Lifetime) {
        self.found.needs_impl |= lifetime.ident != "static";
    }

    /// A macro can expand to anything.
    fn visit_macro(&mut self, _: &Macro) {
        self.found.parameters.extend(self.declared.iter().copied().cloned());
        self.found.needs_impl = true;
    }
}
