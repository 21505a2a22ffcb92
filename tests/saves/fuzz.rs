//! Random damage gives an error or a sound registry, never a panic or a large allocation.
//!
//! `FUZZ_ROUNDS` sets how many saves each test tries.

use std::collections::BTreeSet;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::game::{Bullet, File, Game, State};

fn rounds() -> u64 {
    std::env::var("FUZZ_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap())
}

/// Returns whether the save was accepted.
fn try_load(length: usize, read: impl FnOnce() -> Option<File>) -> bool {
    let mut game = Game::after(1, 8);
    let before = postcard::to_vec(&game.file()).unwrap();
    let mut accepted = false;
    let counted = allocation_counter::measure(|| {
        accepted = read().is_some_and(|file| game.load(file).is_ok());
    });
    // Serde reserves up to 1 MiB for a list, and lists nest.
    assert!(counted.bytes_max < (3 << 20) + 200 * length as u64, "{counted:?}");
    let after = postcard::to_vec(&game.file()).unwrap();
    if !accepted {
        assert_eq!(after, before);
        return false;
    }
    Game::loaded(postcard::from_bytes(&after).unwrap());
    game.state = State::default();
    game.run(6);
    let handles: BTreeSet<_> = game.pools.iter::<Bullet>().map(|(handle, _)| handle).collect();
    assert_eq!(handles.len(), game.pools.iter::<Bullet>().count());
    game.pools.release_all();
    assert!(game.pools.pools().all(|pool| pool.stats().live == 0));
    assert!(handles.iter().all(|handle| !game.pools.contains(*handle)));
    true
}

fn assert_both_outcomes(outcomes: impl Iterator<Item = bool>) {
    assert_eq!(outcomes.collect::<BTreeSet<_>>().len(), 2);
}

#[test]
fn every_truncated_save_is_refused() {
    let game = Game::after(3, 40);
    let bytes = postcard::to_vec(&game.file()).unwrap();
    assert!((0..bytes.len()).all(|end| postcard::from_bytes::<File>(&bytes[..end]).is_err()));
    let text = serde_json::to_vec(&game.file()).unwrap();
    assert!(
        (0..text.len()).step_by(7).all(|end| serde_json::from_slice::<File>(&text[..end]).is_err())
    );
}

#[test]
fn damaged_bytes() {
    let saves = [2, 3, 4].map(|seed| postcard::to_vec(&Game::after(seed, 90).file()).unwrap());
    assert_both_outcomes((0..rounds()).map(|round| {
        let mut rng = Rng::with_seed(round);
        let mut bytes = saves[rng.usize(..3)].clone();
        for _ in 0..rng.u8(1..3) {
            let place = rng.usize(..bytes.len());
            match rng.u8(..6) {
                0 => drop(bytes.remove(place)),
                1 => drop(bytes.splice(place..place, vec![0xff; rng.usize(1..9)])),
                2 => bytes[place] ^= 1 << rng.u8(..8),
                _ => bytes[place] = rng.u8(..8),
            }
        }
        try_load(bytes.len(), || postcard::from_bytes(&bytes).ok())
    }));
}

#[test]
fn edited_json() {
    let saves = [5, 6, 7].map(|seed| serde_json::to_value(Game::after(seed, 90).file()).unwrap());
    assert_both_outcomes((0..rounds()).map(|round| {
        let mut rng = Rng::with_seed(round);
        let mut save = saves[rng.usize(..3)].clone();
        (0..rng.u8(1..3)).for_each(|_| edit(&mut save[1], &mut rng));
        let text = save.to_string();
        try_load(text.len(), || serde_json::from_str(&text).ok())
    }));
}

/// Changes one value, and mostly keeps its type, so that the save gets past the parser.
fn edit(value: &mut Value, rng: &mut Rng) {
    const NUMBERS: [u64; 12] = [
        0,
        1,
        2,
        3,
        5,
        64,
        (1 << 23) - 1,
        1 << 23,
        (1 << 24) - 1,
        (1 << 32) - 1,
        1 << 62,
        u64::MAX,
    ];
    const TEXTS: [&str; 9] =
        ["recycle", "fixed", "grow", "fifo", "Bullet", "ring", "Ship", "columns", "0v1p0"];
    match value {
        Value::Object(fields) => edit(rng.choice(fields.values_mut()).unwrap(), rng),
        Value::Array(items) if items.is_empty() => items.push(json!(rng.choice(NUMBERS))),
        Value::Array(items) => {
            let (one, other) = (rng.usize(..items.len()), rng.usize(..items.len()));
            match rng.u8(..16) {
                0 => drop(items.remove(one)),
                1 => items.push(items[one].clone()),
                2 => items.swap(one, other),
                3 => items[one] = Value::Null,
                _ => edit(&mut items[one], rng),
            }
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::String(_) => *value = json!(rng.choice(TEXTS)),
        Value::Number(_) | Value::Null => *value = json!(rng.choice(NUMBERS)),
    }
}
