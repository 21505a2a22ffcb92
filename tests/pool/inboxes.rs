//! Where a subscription's messages wait.

use std::sync::Arc;

use allocation_counter::measure;
use pool_core::{Policy, Pool};

use crate::fixtures::{fire, sized};

#[test]
fn an_inbox_is_empty_until_an_event_and_again_once_it_is_read() {
    let mut pool = Pool::new();
    let inbox = pool.subscribe(|_| Some(()));
    assert!(inbox.is_empty());
    fire(&mut pool, [1]);
    assert!(!inbox.is_empty());
    inbox.pop().unwrap();
    assert!(inbox.is_empty());
}

#[test]
fn reserved_room_takes_messages_without_allocating() {
    let mut pool = sized(50, Policy::Fixed).build().unwrap();
    let inbox = pool.subscribe(|_| Some(1_u64));
    inbox.reserve(50);
    assert_eq!(measure(|| _ = fire(&mut pool, [0; 50])).count_total, 0);
    assert_eq!(inbox.len(), 50);
}

#[test]
fn dropping_an_inbox_drops_its_unread_messages_at_once() {
    let (mut pool, sound) = (Pool::new(), Arc::new(()));
    let weak = Arc::downgrade(&sound);
    let inbox = pool.subscribe(move |_| weak.upgrade());
    fire(&mut pool, [1, 2]);
    assert_eq!(Arc::strong_count(&sound), 3);
    drop(inbox);
    assert_eq!(Arc::strong_count(&sound), 1);
}
