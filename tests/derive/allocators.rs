//! A buffer with an allocator of its own is treated as any other.

use std::alloc::System;

use pool_core::{Handle, Poolable, Registry};
use smallvec::SmallVec;

use crate::reused;

#[derive(Poolable)]
struct Waypoint(#[pool(default = 3)] u32);

#[derive(Poolable)]
struct Route {
    #[pool(default = Vec::new_in(System))]
    costs: Vec<u32, System>,
    #[pool(default = Vec::new_in(System), max_capacity = 8)]
    scratch: Vec<u32, System>,
    #[pool(default = SmallVec::new_in(System))]
    turns: SmallVec<u32, 2, System>,
    #[pool(default = one(Waypoint::create()))]
    waypoints: Vec<Waypoint, System>,
    #[pool(default = one(5).into_boxed_slice())]
    weights: Box<[u8], System>,
    #[pool(default = Vec::new_in(System), owns)]
    markers: Vec<Handle<Waypoint>, System>,
}

fn one<T>(element: T) -> Vec<T, System> {
    let mut list = Vec::new_in(System);
    list.push(element);
    list
}

#[test]
fn it_is_refilled_in_place() {
    let route = reused(|route: &mut Route| {
        route.costs.extend(0..100);
        route.scratch.extend(0..100);
        route.turns.extend(0..100);
        route.waypoints[0].0 = 9;
        route.waypoints.extend((0..100).map(Waypoint));
        route.weights[0] = 9;
    });
    assert!(route.costs.is_empty() && route.costs.capacity() >= 100);
    assert!(route.scratch.is_empty() && route.scratch.capacity() == 8);
    assert!(route.turns.is_empty() && route.turns.capacity() >= 100);
    assert!(matches!(route.waypoints[..], [Waypoint(3)]) && route.waypoints.capacity() > 100);
    assert_eq!(*route.weights, [5]);
    assert!(route.heap_bytes() >= 3 * 100 * size_of::<u32>());
}

#[test]
fn its_handles_can_be_owned() {
    let mut pools = Registry::new();
    let marker = Waypoint::take(&mut pools).unwrap();
    let route = Route::take(&mut pools).unwrap();
    pools[route].markers.push(marker);
    pools.release(route).unwrap();
    assert!(pools.get(marker).is_none());
}
