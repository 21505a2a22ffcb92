//! `copy_from` copies what a reset leaves alone.

use std::cell::Cell;
use std::rc::Rc;

use pool_core::Poolable;

use crate::allocations;

#[derive(Default)]
struct Device(u8);

#[test]
fn it_copies_every_field_that_it_can_and_reuses_buffers() {
    #[derive(Poolable)]
    struct Part(#[pool(keep)] u8);
    #[derive(Poolable)]
    struct Unit {
        #[pool(keep)]
        scratch: Vec<u8>,
        #[pool(rebuild)]
        seed: u8,
        #[pool(reset = String::clear)]
        log: String,
        #[pool(keep)]
        device: Device,
        part: Option<Part>,
    }
    let source =
        Unit { scratch: vec![1], seed: 2, log: "3".into(), device: Device(4), part: Some(Part(5)) };
    let mut copy = Unit::create();
    copy.copy_from(&source).unwrap();
    assert_eq!((&copy.scratch[..], copy.seed, &copy.log[..]), (&[1][..], 2, "3"));
    assert_eq!((copy.device.0, copy.part.as_ref().unwrap().0), (0, 5));
    assert_eq!(allocations(|| copy.copy_from(&source).unwrap()), 0);
}

#[test]
fn it_names_a_field_that_it_cannot_copy() {
    #[derive(Poolable)]
    struct Uncopyable {
        #[pool(rebuild)]
        device: Device,
    }
    #[derive(Poolable)]
    struct Outer(Uncopyable);
    #[derive(Poolable)]
    struct Sharing {
        #[pool(rebuild)]
        cell: Rc<Cell<u8>>,
    }
    assert_eq!(
        Outer::create().copy_from(&Outer::create()),
        Err("its field `device` cannot be copied")
    );
    assert_eq!(
        Sharing::create().copy_from(&Sharing::create()),
        Err("its field `cell` cannot be copied")
    );
}
