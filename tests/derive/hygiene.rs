//! The derive takes ordinary Rust, however unusual its surroundings.

use pool_core::Poolable;

use crate::reused;

#[no_implicit_prelude]
#[expect(dead_code, non_camel_case_types, non_snake_case, unused_macros)]
mod shadowed {
    struct Some;
    struct None;
    struct Ok;
    struct Result;
    struct Default;
    struct Clone;
    struct Poolable;
    struct Reset;
    struct Settings;
    struct bool;
    struct usize;
    struct str;
    struct prototype;
    fn FnMut() {}
    mod core {}
    mod pool_core {}
    macro_rules! panic {
        () => {};
    }

    /// Spelled like std's, and nothing like it.
    #[derive(::pool_core::Poolable)]
    pub struct Option<T>(#[pool(keep)] pub T, pub u8);

    #[derive(::pool_core::Poolable)]
    #[pool(size = 2, max = 4, named(spare), on_take = |_| ())]
    pub struct Bullet {
        pub lookalike: Option<u8>,
        #[pool(rebuild)]
        pub rebuilt: u8,
    }
}

#[test]
fn shadowed_names_and_no_prelude() {
    let bullet = reused(|bullet: &mut shadowed::Bullet| bullet.lookalike = shadowed::Option(1, 1));
    assert_eq!((bullet.lookalike.0, bullet.lookalike.1), (1, 0));
}

/// Compiles only if generated code trips no lint and allows none.
#[forbid(unsafe_code, missing_docs, unused, unused_qualifications, unused_results, unreachable_pub)]
#[forbid(
    non_snake_case,
    non_camel_case_types,
    rust_2018_idioms,
    trivial_casts,
    clippy::pedantic,
    clippy::nursery
)]
#[forbid(single_use_lifetimes)]
mod strict {
    #[derive(pool_core::Poolable)]
    #[pool(size = 2, policy = fixed, named(unused, other(new = Self::create)))]
    struct Strict(Vec<u8>, #[pool(rebuild)] u8, #[pool(reset = Option::take)] Option<u8>);

    #[derive(pool_core::Poolable)]
    struct Unit;

    #[derive(pool_core::Poolable)]
    #[pool(factory)]
    struct Generic<'a, T>(&'a T, [T; 2]);

    use pool_core::Poolable;

    #[test]
    fn strict_lints() {
        assert_eq!([Strict::NAME, Unit::NAME, Generic::<u8>::NAME], ["Strict", "Unit", "Generic"]);
    }
}

#[test]
fn everything_can_arrive_through_macro_rules() {
    macro_rules! pooled {
        ($name:ident, $field:ident: $ty:ty = $value:expr, $size:expr, $policy:expr, $text:literal, $hook:path, $option:meta) => {
            #[derive(Poolable)]
            #[pool(size = 2 * $size, policy = $policy, name = $text, on_take = $hook, $option)]
            struct $name {
                #[pool(default = $value)]
                $field: $ty,
            }
        };
    }
    fn count(rock: &mut Rock) {
        rock.mass.1.push(1);
    }
    pooled!(Rock, mass: (crate::Vec2, Vec<u8>) = (crate::Vec2::X, vec![5]), 1 + 2, fixed, "rocks", count, max_idle = 3);

    assert_eq!(
        (Rock::NAME, Rock::SETTINGS.cap(), Rock::SETTINGS.max_idle),
        ("rocks", Some(6), Some(3))
    );
    assert_eq!(reused(|rock: &mut Rock| rock.mass.1.clear()).mass.1, [5, 1]);
}

#[test]
fn an_expression_keeps_its_precedence_through_macro_rules() {
    macro_rules! sized {
        ($size:expr) => {
            #[derive(Poolable)]
            #[pool(size = $size)]
            struct Sized([u8; 2 * $size]);
        };
    }
    sized!(1 + 2);
    assert_eq!((Sized::SETTINGS.size, Sized::create().0.len()), (3, 6));
}

#[test]
fn cfg_and_raw_identifiers() {
    #[derive(Poolable)]
    #[cfg_attr(test, pool(named(r#loop)))]
    #[expect(non_camel_case_types)]
    struct r#struct {
        #[cfg(not(test))]
        missing: DoesNotExist,
        #[cfg_attr(test, pool(keep))]
        r#type: u8,
        r#fn: u8,
    }
    let object = reused(|object: &mut r#struct| *object = r#struct { r#type: 1, r#fn: 1 });
    assert_eq!((r#struct::NAME, object.r#type, object.r#fn), ("struct", 1, 0));
    assert_eq!(pool_core::Registry::new().by_id(r#struct::LOOP).unwrap().name(), "loop");
}

#[test]
fn packed_structs() {
    #[derive(Poolable)]
    #[repr(C, packed(1))]
    struct Header(
        u8,
        u64,
        #[pool(keep)] u32,
        #[pool(rebuild)] u32,
        #[pool(reset = |n| *n = 7)] u16,
    );
    let header = reused(|header: &mut Header| *header = Header(1, 1, 1, 1, 1));
    assert_eq!((header.0, header.1, header.2, header.3, header.4), (0, 0, 1, 0, 7));
}

#[test]
fn a_re_exported_runtime() {
    mod engine {
        pub use pool_core as pooling;
    }
    #[derive(engine::pooling::Poolable)]
    #[pool(crate = engine::pooling)]
    struct Spark(u8);
    assert_eq!(reused(|spark: &mut Spark| spark.0 = 1).0, 0);
}
