use std::time::Duration;

use pool_core::{Event, Inbox, Policy, Pool, Poolable, Reason};

use crate::fixtures::{Bullet, fire, sized};

fn exits(pool: &mut Pool<Bullet>) -> Inbox<(u32, Reason)> {
    pool.subscribe(|event| match event {
        Event::Released { object, reason, .. } => Some((object.id, reason)),
        _ => None,
    })
}

#[test]
fn each_exit_is_reported_once_with_the_object_as_it_was() {
    use Reason::{Cleared, Detached, Expired, Recycled, Released};
    let mut pool = sized(5, Policy::Recycle).build().unwrap();
    let inbox = exits(&mut pool);
    let [_, released, expired, detached, _, _] = fire(&mut pool, [1, 2, 3, 4, 5, 6]);
    pool.release(released).unwrap();
    pool.release_after(expired, Duration::ZERO).unwrap();
    pool.tick(Duration::ZERO);
    pool.detach(detached).unwrap();
    pool.retain(|_, bullet| bullet.id != 5);
    drop(pool);
    assert_eq!(
        inbox.drain().collect::<Vec<_>>(),
        [(1, Recycled), (2, Released), (3, Expired), (4, Detached), (5, Released), (6, Cleared)]
    );
}

#[test]
fn a_take_is_reported_after_the_hook_and_the_closure() {
    #[derive(Poolable)]
    #[pool(size = 1, policy = fixed, on_take = Self::hook)]
    struct Log {
        steps: String,
    }
    impl Log {
        fn hook(&mut self) {
            self.steps += "hook";
        }
    }
    let mut pool = Pool::<Log>::new();
    let reused = pool.take().unwrap();
    pool.release(reused).unwrap();
    let inbox = pool.subscribe(|event| match event {
        Event::Taken { object, .. } => Some(object.steps.clone()),
        _ => Some("other".into()),
    });
    pool.take_with(|log| log.steps += ", closure").unwrap();
    pool.take().unwrap_err();
    assert_eq!(inbox.drain().collect::<Vec<_>>(), ["hook, closure", "other"]);
}

#[test]
fn nothing_piles_up_once_the_inbox_is_dropped() {
    let mut pool = Pool::new();
    drop(exits(&mut pool));
    let counted = allocation_counter::measure(|| {
        for _ in 0..100 {
            fire(&mut pool, [1]);
            pool.release_all();
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_game_can_spawn_while_it_reads_the_inbox() {
    let mut pool = Pool::new();
    let inbox = exits(&mut pool);
    fire(&mut pool, [3]);
    pool.release_all();
    let mut seen = vec![];
    for (id, _) in inbox.drain().take_while(|(id, _)| *id > 0) {
        seen.push(id);
        fire(&mut pool, [id - 1]);
        pool.release_all();
    }
    assert_eq!(seen, [3, 2, 1]);
}
