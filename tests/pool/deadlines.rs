//! Timers in great numbers and at great distances.

use std::time::Duration;

use fastrand::Rng;
use pool_core::{Event, Pool};

use crate::fixtures::{Bullet, fire};

#[test]
fn timers_fire_on_time_and_in_slot_order_however_they_were_moved() {
    for seed in 0..4 {
        let (mut pool, mut rng) = (Pool::<Bullet>::new(), Rng::with_seed(seed));
        let handles = fire(&mut pool, [0; 150]);
        let expired = pool.subscribe(|event| match event {
            Event::Released { handle, .. } => Some(handle),
            _ => None,
        });
        let mut deadlines = [None; 150];
        for _ in 0..500 {
            let slot = rng.usize(..handles.len());
            deadlines[slot] = (rng.u8(..5) > 0).then(|| rng.u64(1..=60));
            match deadlines[slot] {
                Some(due) => pool.release_after(handles[slot], Duration::from_secs(due)).unwrap(),
                None => _ = pool.cancel_timer(handles[slot]),
            }
        }
        for now in 1..=60 {
            pool.tick(Duration::from_secs(1));
            let due = handles.iter().zip(deadlines).filter(|(_, due)| *due == Some(now));
            let due: Vec<_> = due.map(|(handle, _)| *handle).collect();
            assert_eq!(expired.drain().collect::<Vec<_>>(), due, "seed {seed}, second {now}");
        }
    }
}

#[test]
fn the_longest_delay_does_not_wrap_round_on_a_very_old_clock() {
    let mut pool = Pool::<Bullet>::new();
    let [bullet] = fire(&mut pool, [1]);
    let almost_for_ever = Duration::MAX - Duration::from_secs(1);
    for elapsed in [almost_for_ever; 4].into_iter().chain([Duration::from_secs(1)]) {
        pool.release_after(bullet, Duration::MAX).unwrap();
        pool.tick(elapsed);
        assert!(pool.contains(bullet));
    }
}
