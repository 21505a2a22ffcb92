//! Finds options that contradict each other.
//!
//! Whatever is at fault gets harmless stand-in options, so that the generated code adds no second
//! message about it and can still report what only the compiler can see in the rest. Sizes are
//! const expressions, so `generate::settings` leaves those to the compiler too.

use std::collections::HashSet;

use proc_macro2::Span;
use syn::parse_quote;

use crate::errors::Errors;
use crate::model::{Field, FieldOptions, Object, PoolOptions, Stated, TypeOptions};

pub fn object(object: &mut Object, errors: &mut Errors) {
    let has_factory = object.options.factory.is_some();
    let earlier = errors.count();
    type_options(object, errors);
    named_pools(object, errors);
    if object.options.faulty || errors.count() > earlier {
        stand_in_for_type(&mut object.options);
    }
    for field in &mut object.fields {
        let earlier = errors.count();
        field_options(field, has_factory, errors);
        if field.options.faulty || errors.count() > earlier {
            field.options = stand_in_for_field();
        }
    }
}

fn type_options(object: &Object, errors: &mut Errors) {
    let options = &object.options;
    policy(&options.pool, options, errors);
    if let (Some(factory), Some(_)) = (&options.factory, &options.pool.new) {
        errors.at(factory.key, "`factory` and `new` both say how objects are built; remove one");
    }
    if let (Some(columns), Some(_)) = (&options.columns, &options.shared) {
        errors.at(columns.key, "a pool is either `shared` or `columns`; remove one");
    }
    if let Some(shared) = options.shared.as_ref().filter(|_| object.is_generic()) {
        let message = "`shared` puts the pool in a static, which cannot be generic; remove it, and \
                       make a `SharedPool::new()` for each type you need";
        errors.at(shared.key, message);
    }
}

fn policy(pool: &PoolOptions, of_type: &TypeOptions, errors: &mut Errors) {
    let shared = of_type.shared.is_some();
    if let Some(span) = pool.policy_is("Recycle").filter(|_| shared) {
        let message = "a `shared` pool cannot `recycle`, as a guard cannot be revoked; use `fixed` \
                       or `wait`";
        return errors.at(span, message);
    }
    // A refused option may be the one that seems to be missing.
    if of_type.faulty {
        return;
    }
    if let Some(span) = pool.policy_is("Wait").filter(|_| !shared) {
        let message = "`wait` would deadlock on one thread; add `shared` to the struct, or use \
                       `policy = fixed`";
        return errors.at(span, message);
    }
    let capped = ["Fixed", "Recycle", "Wait"].into_iter().find_map(|name| pool.policy_is(name));
    if let Some(span) = capped.filter(|_| pool.size.is_none() && of_type.pool.size.is_none()) {
        errors.at(span, "this policy never grows, so say how many objects there are: `size = 64`");
    }
}

fn named_pools(object: &mut Object, errors: &mut Errors) {
    let mut names = HashSet::from([object.pool_name().to_lowercase()]);
    let mut constants = HashSet::new();
    object.options.named.retain(|pool| {
        let (name, constant) = (pool.pool_name(), pool.constant());
        let new_constant = constants.insert(constant.to_string());
        if !(names.insert(name.to_lowercase()) && new_constant) {
            let message = "this type already has a pool of this name, letter case aside; rename one";
            errors.at(pool.ident.span(), message);
        } else if ["NAME", "SETTINGS", "POOL"].iter().any(|taken| constant == taken) {
            let message = format!(
                "this pool's constant would hide `Poolable::{constant}`; rename it, and keep its name \
                 in levels with `name = \"{name}\"`"
            );
            errors.at(pool.ident.span(), message);
        }
        new_constant
    });
    for pool in &object.options.named {
        policy(&pool.options, &object.options, errors);
    }
}

fn field_options(field: &Field, has_factory: bool, errors: &mut Errors) {
    let options = &field.options;
    let modes = [
        ("keep", key(&options.keep)),
        ("rebuild", key(&options.rebuild)),
        ("reset", key(&options.reset)),
        ("clone", key(&options.clone)),
    ];
    let mut modes = modes.into_iter().filter_map(|(name, span)| Some((name, span?)));
    let mode = modes.next().map_or("", |(name, _)| name);
    for (other, span) in modes {
        errors
            .at(span, format!("`{mode}` and `{other}` both say how this field is reset; pick one"));
    }
    if let Some(follow) = key(&options.follow) {
        if !field.is_copied() {
            let message = format!(
                "`follow` copies this field from the prototype, and `{mode}` says not to; remove one"
            );
            errors.at(follow, message);
        } else if options.owns.is_some() {
            let message =
                "`follow` would overwrite the handles that each object `owns`; remove one";
            errors.at(follow, message);
        }
    }
    let needs_create = options.default.is_none() && !options.faulty;
    if let Some(rebuild) = key(&options.rebuild).filter(|_| has_factory && needs_create) {
        let message = "a reset cannot reach the `factory`, so say what to rebuild this field from: \
                       `#[pool(rebuild, default = value)]`";
        errors.at(rebuild, message);
    }
}

fn key<T>(option: &Option<Stated<T>>) -> Option<Span> {
    option.as_ref().map(|stated| stated.key)
}

fn implied<T>(value: T) -> Option<Stated<T>> {
    Some(Stated { key: Span::call_site(), value })
}

fn stand_in_for_type(options: &mut TypeOptions) {
    options.pool = PoolOptions::default();
    options.named.iter_mut().for_each(|pool| pool.options = PoolOptions::default());
    options.factory = implied(());
    options.shared = None;
    options.columns = None;
}

fn stand_in_for_field() -> FieldOptions {
    let default = implied(parse_quote!(::core::option::Option::None.unwrap()));
    FieldOptions { keep: implied(()), default, ..FieldOptions::default() }
}
