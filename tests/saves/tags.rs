//! Which tags new standalone pools get, once others have been loaded, restored or dropped.

use pool_core::{MAX_POOLS, Pool, Poolable};
use serde::{Deserialize, Serialize};

use crate::process::in_new_process;

#[derive(Poolable, Serialize, Deserialize)]
#[pool(size = 1)]
struct Mote {
    heat: u8,
}

/// The generation and tag of the pool's next handle.
fn next_handle(pool: &mut Pool<Mote>) -> (usize, usize) {
    let text = serde_json::to_value(pool.take().unwrap()).unwrap();
    let parts: Vec<_> = text.as_str().unwrap().split(['v', 'p']).collect();
    (parts[1].parse().unwrap(), parts[2].parse().unwrap())
}

fn saved_with_tag(tag: usize) -> String {
    let mut pool = Pool::<Mote>::new();
    let (_, own) = next_handle(&mut pool);
    let text = serde_json::to_string(&pool).unwrap();
    text.replace(&format!(r#""tag":{own}"#), &format!(r#""tag":{tag}"#))
}

fn all_that_can_be_made() -> Vec<Pool<Mote>> {
    std::iter::from_fn(|| Pool::builder().build().ok()).collect()
}

#[test]
fn a_loaded_tag_is_kept_from_new_pools_until_its_pool_is_dropped() {
    let name = "tags::a_loaded_tag_is_kept_from_new_pools_until_its_pool_is_dropped";
    let tags = [0, 20, 3].map(|place| MAX_POOLS + place);
    in_new_process(
        name,
        || tags.map(saved_with_tag),
        |[next_in_line, far_off, given_back]: [String; 3]| {
            let load = |text: &str| serde_json::from_str::<Pool<Mote>>(text).unwrap();
            let mut loaded = vec![load(&next_in_line), load(&far_off)];
            drop([(); 5].map(|()| Pool::<Mote>::new()));
            loaded.push(load(&given_back));

            let mut strangers = all_that_can_be_made();
            assert_eq!(strangers.len(), MAX_POOLS - tags.len());
            assert!(strangers.iter_mut().all(|pool| !tags.contains(&next_handle(pool).1)));
            drop(loaded);
            assert_eq!(all_that_can_be_made().len(), tags.len());
        },
    );
}

#[test]
fn a_tag_that_a_restore_frees_goes_on_at_a_later_generation() {
    let name = "tags::a_tag_that_a_restore_frees_goes_on_at_a_later_generation";
    in_new_process(
        name,
        || (),
        |()| {
            let [mut overwritten, original] = [(); 2].map(|()| Pool::<Mote>::new());
            overwritten.restore(&original.snapshot().unwrap()).unwrap();
            assert_eq!(next_handle(&mut Pool::new()), (2, MAX_POOLS));
        },
    );
}

#[test]
fn a_pool_dropped_with_a_live_object_hands_on_its_tag_at_the_next_generation() {
    let name = "tags::a_pool_dropped_with_a_live_object_hands_on_its_tag_at_the_next_generation";
    in_new_process(
        name,
        || (),
        |()| {
            for generation in 1..5 {
                assert_eq!(next_handle(&mut Pool::new()), (generation, MAX_POOLS));
            }
        },
    );
}
