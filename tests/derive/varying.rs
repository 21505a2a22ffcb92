//! A pool refuses a factory whose objects differ in a field that every reset would overwrite.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pool_core::{ErrorKind, Pool, Poolable};

use crate::Vec2;

/// Whether a factory that alternates between `make(false)` and `make(true)` is refused.
fn is_refused<T: Poolable + 'static>(make: fn(bool) -> T) -> bool {
    let odd = AtomicBool::new(false);
    let built = Pool::builder().factory(move || make(odd.fetch_xor(true, Relaxed))).build();
    built.is_err_and(|error| error.kind() == ErrorKind::VaryingField)
}

/// Not `PartialEq`, so only its fields can be compared.
#[derive(Poolable)]
struct Part(bool);

macro_rules! differ {
    ($($test:ident: $ty:ty = $even:expr, $odd:expr;)*) => {$(
        #[test]
        fn $test() {
            #[derive(Poolable)]
            struct Holder($ty);
            assert!(is_refused(|odd| Holder(if odd { $odd } else { $even })));
            assert!(!is_refused(|_| Holder($even)) && !is_refused(|_| Holder($odd)));
        }
    )*};
}

differ! {
    array_of_numbers: [u8; 3] = [1, 2, 3], [1, 2, 4];
    array_of_objects: [Part; 2] = [Part(true), Part(true)], [Part(true), Part(false)];
    present_objects: Option<Part> = Some(Part(false)), Some(Part(true));
    present_and_absent: Option<Part> = None, Some(Part(true));
    number_and_nan: Vec2 = Vec2::ONE, Vec2::NAN;
}
