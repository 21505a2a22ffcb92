//! `owns` finds every handle in a field.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use pool_core::{AnyHandle, Handle, Poolable, Registry};

#[derive(Poolable)]
struct Turret;

#[derive(Poolable)]
struct Mount<T>(#[pool(owns)] Option<Handle<T>>);

#[test]
fn owned_handles_go_with_their_owner() {
    #[derive(Poolable)]
    struct Boss {
        #[pool(owns)]
        any: VecDeque<AnyHandle>,
        #[pool(owns)]
        array: [Option<Handle<Turret>>; 2],
        #[pool(owns)]
        maps: (BTreeMap<u8, AnyHandle>, HashMap<u8, Vec<AnyHandle>>),
        #[pool(owns)]
        mounts: Vec<Mount<Turret>>,
        nested: Box<Mount<Turret>>,
        target: Option<Handle<Turret>>,
    }
    let mut pools = Registry::new();
    let [a, b, c, d, e, f, target] = [(); 7].map(|()| Turret::take(&mut pools).unwrap());
    let boss = Boss::take(&mut pools).unwrap();
    pools[boss] = Boss {
        any: [a.into()].into(),
        array: [None, Some(b)],
        maps: ([(0, c.into())].into(), [(0, vec![d.into()])].into()),
        mounts: vec![Mount(Some(e))],
        nested: Box::new(Mount(Some(f))),
        target: Some(target),
    };
    pools.release(boss).unwrap();
    assert_eq!(
        pools.pool::<Turret>().iter().map(|(handle, _)| handle).collect::<Vec<_>>(),
        [target]
    );
}

#[test]
fn hashing_does_not_decide_the_order() {
    #[derive(Poolable)]
    struct Swarm(#[pool(owns)] HashSet<Handle<Turret>>);

    let mut pools = Registry::new();
    for count in [0, 1, 64, 65, 300] {
        let mut handles: Vec<_> = (0..count).map(|_| Turret::take(&mut pools).unwrap()).collect();
        let mut visited = Vec::new();
        Swarm(handles.iter().copied().collect())
            .visit_owned(&mut |handle| visited.extend(handle.downcast::<Turret>()));
        handles.sort();
        assert_eq!(visited, handles);
    }
}

#[test]
fn a_type_that_owns_nothing_says_so() {
    #[derive(Poolable)]
    struct Label(String);
    #[derive(Poolable)]
    struct Watcher(Option<Handle<Turret>>, Turret, Option<Box<Label>>);
    #[derive(Poolable)]
    struct Deep(Option<Box<Mount<Turret>>>);
    #[derive(Poolable)]
    struct Deeper(Option<Box<Deep>>);
    assert_eq!([Watcher::OWNS, Deep::OWNS, Deeper::OWNS], [false, true, true]);
}

#[test]
fn a_boxed_slice_of_handles_is_owned() {
    #[derive(Poolable)]
    struct Battery(#[pool(owns)] Box<[Handle<Turret>]>);

    let mut pools = Registry::new();
    let turrets = [(); 2].map(|()| Turret::take(&mut pools).unwrap());
    let battery = Battery::take_with(&mut pools, |battery| battery.0 = turrets.into()).unwrap();
    pools.release(battery).unwrap();
    assert_eq!(pools.pool::<Turret>().iter().count(), 0);
}
