//! Many timers at once, against a plain list.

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
