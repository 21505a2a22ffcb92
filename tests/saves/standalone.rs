//! The handles of a pool outside any registry.

use std::collections::BTreeMap;
use std::time::Duration;

use pool_core::{ColumnPool, ErrorKind, Handle, MAX_POOLS, Pool, Poolable, Registry};
use serde::{Deserialize, Serialize};

use crate::game::Spark;
use crate::process::in_new_process;
use crate::through_json;

#[derive(Debug, Poolable, Serialize, Deserialize)]
struct Link {
    number: u32,
    next: Option<Handle<Link>>,
}

fn chain() -> (Pool<Link>, Handle<Link>) {
    let mut pool = Pool::new();
    let tail = pool.take_with(|link: &mut Link| link.number = 2).unwrap();
    let head = pool.take_with(|link| *link = Link { number: 1, next: Some(tail) }).unwrap();
    pool.release_after(tail, Duration::from_secs(3)).unwrap();
    (pool, head)
}

#[test]
fn a_copy_answers_to_the_handles_of_its_living_original() {
    let (mut original, head) = chain();
    let (mut copy, saved_head): (Pool<Link>, Handle<Link>) = through_json(&(&original, head));
    let tail = copy[saved_head].next.unwrap();
    assert_eq!((saved_head, copy[tail].number), (head, 2));
    assert_eq!(copy.time_left(tail), Some(Duration::from_secs(3)));
    assert_eq!(copy.take(), original.take());
    drop(original);
    assert_eq!(copy[head].number, 1);
}

#[test]
fn pools_made_between_saving_and_loading_refuse_the_saved_handles() {
    let (original, head) = chain();
    let text = serde_json::to_string(&original).unwrap();
    drop(original);
    let mut strangers: Vec<_> = (0..20).map(|_| chain().0).collect();
    let mut loaded: Pool<Link> = serde_json::from_str(&text).unwrap();
    strangers.extend((0..20).map(|_| chain().0));
    for _ in 0..4 {
        loaded.release_all();
        loaded.take_many(2, |_, _| {}).unwrap();
        for stranger in &strangers {
            assert!(!stranger.contains(head));
            assert!(stranger.handles().all(|link| !loaded.contains(link)));
        }
    }
}

#[test]
fn a_new_process_gives_a_loaded_pools_tag_to_no_other() {
    let name = "standalone::a_new_process_gives_a_loaded_pools_tag_to_no_other";
    in_new_process(name, chain, |(loaded, head): (Pool<Link>, Handle<Link>)| {
        assert_eq!(loaded[loaded[head].next.unwrap()].number, 2);
        let small = || Pool::<Link>::builder().size(1).build().ok();
        let mut strangers: Vec<_> = std::iter::from_fn(small).collect();
        assert_eq!(strangers.len(), MAX_POOLS - 1);
        assert!(strangers.iter_mut().all(|pool| !loaded.contains(pool.take().unwrap())));
    });
}

#[test]
fn a_saved_tag_is_reused_last_and_its_handles_stay_dead() {
    let name = "standalone::a_saved_tag_is_reused_last_and_its_handles_stay_dead";
    in_new_process(
        name,
        || (),
        |()| {
            let small = || Pool::<Link>::builder().size(1).build();
            let mut original = small().unwrap();
            let (snapshot, copy) =
                (original.snapshot().unwrap(), through_json::<Pool<Link>>(&original));
            let cycle = |pool: &mut Pool<Link>| {
                [(); 3].map(|()| pool.take().inspect(|link| pool.release(*link).unwrap()).unwrap())
            };
            let undone = cycle(&mut original);
            original.restore(&snapshot).unwrap();
            drop(original);

            let _strangers: Vec<_> = (1..MAX_POOLS).map(|_| small().unwrap()).collect();
            assert_eq!(small().unwrap_err().kind(), ErrorKind::Limit);
            drop(copy);
            assert!(cycle(&mut small().unwrap()).iter().all(|link| !undone.contains(link)));
        },
    );
}

#[test]
fn a_snapshot_moves_to_another_pool_and_kills_its_handles() {
    let ((original, head), (mut other, old_head)) = (chain(), chain());
    other.restore(&original.snapshot().unwrap()).unwrap();
    assert_eq!(other[head].number, 1);
    assert_eq!(other.release(old_head).unwrap_err().kind(), ErrorKind::ForeignHandle);
}

#[test]
fn a_pool_in_a_registry_takes_only_its_own_states() {
    let mut pools = Registry::new();
    let link = Link::take(&mut pools).unwrap();
    let own = pools.pool::<Link>().snapshot().unwrap();
    let error = pools.pool::<Link>().restore(&chain().0.snapshot().unwrap()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidSave);
    pools.release(link).unwrap();
    pools.pool::<Link>().restore(&own).unwrap();
    assert!(pools.contains(link));
}

#[test]
fn columns_are_saved_as_rows_are() {
    let mut sparks = ColumnPool::<Spark>::new();
    let spark = sparks.take_with(|spark| spark.heat = 0.1).unwrap();
    assert_eq!(through_json::<ColumnPool<Spark>>(&sparks).get(spark).unwrap().heat, 0.1);
    assert_eq!(through_json::<Pool<Spark>>(&sparks)[spark].heat, 0.1);
}

#[test]
fn handles_are_exact_text_that_can_key_a_map() {
    let text = r#"{"16777214v13p65535":1}"#;
    let map: BTreeMap<Handle<Link>, u8> = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_string(&map).unwrap(), text);
    for text in ["0v0p0", "16777215v1p0", "0v16777215p0", "0v1p65536", "0v1", ""] {
        assert!(serde_json::from_value::<Handle<Link>>(text.into()).is_err(), "{text}");
    }
}
