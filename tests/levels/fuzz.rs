//! Random levels, sound and damaged, applied to a running game.

use fastrand::Rng;
use pool_core::{AnyHandle, ErrorKind, Level, Registry};

use crate::Bullet;

const NAMES: &[&str] = &["Bullet", "player", "Sound", "a", "b", "c"];
const SOUND_LINES: &[&str] = &[
    "size = 0",
    "size = 1",
    "SIZE = 7",
    "max = 7",
    "max = 'none'",
    "max_idle = 1",
    "policy = 'Fixed'",
    "policy = 'recycle'",
    "policy = 'grow'",
    "order = 'fifo'",
    "hooks = false",
    "persistent = true",
    "prototype.speed = 2",
    "prototype.damage = 3",
    "prototype.art.frames = [1, 2]",
    "prototype.trail = [[0, 1]]",
];
const SCRAPS: &[&str] = &[
    "[",
    "]",
    "{",
    "\"",
    "'",
    "=",
    ".",
    "\n",
    "\r",
    "#",
    "-",
    "é",
    "\u{feff}",
    "\0",
    "1e999",
    "nan",
    "99999999999",
    "1979-05-27",
    "true",
    "[[",
    "{}",
    "prototype",
    "base",
    "wait",
];

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

fn random_text(random: &mut Rng) -> String {
    let mut text = String::new();
    for (place, name) in NAMES.iter().enumerate() {
        if random.bool() {
            continue;
        }
        text += &format!("[{name}]\n");
        if name.len() == 1 {
            text += &format!("base = '{}'\n", pick(random, &NAMES[..place]));
        }
        for _ in 0..random.u8(..3) {
            text += &format!("{}\n", pick(random, SOUND_LINES));
        }
    }
    while random.u8(..3) == 0 && !text.is_empty() {
        let start = random.usize(..text.len());
        let end = text.len().min(start + random.usize(..6));
        if text.get(start..end).is_some() {
            text.replace_range(start..end, pick(random, SCRAPS));
        }
    }
    text
}

/// Each pool's settings and prototype, for the pools that `level` sets up in a new registry.
fn outcome(pools: &mut Registry, names: &[String]) -> Vec<String> {
    let describe = |name: &String| {
        let settings = pools.by_name(name).map(|pool| pool.settings()).ok();
        format!("{name} {settings:?} {:?}", pools.prototype::<Bullet>(name).ok())
    };
    names.iter().map(describe).collect()
}

#[test]
fn a_level_is_refused_whole_or_acts_as_it_would_on_a_new_registry() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..30 {
        let (random, mut pools) = (&mut Rng::with_seed(seed), Registry::new());
        let mut live = Vec::<AnyHandle>::new();
        for _ in 0..50 {
            let text = random_text(random);
            let names: Vec<_> = pools.pools().map(|pool| pool.name().to_owned()).collect();
            let before = (outcome(&mut pools, &names), pools.report());
            let applied = Level::parse(&text, "fuzz.toml")
                .and_then(|level| pools.apply(&level).map(|()| level));
            match applied {
                Ok(level) => {
                    accepted += 1;
                    let mut fresh = Registry::new();
                    fresh
                        .apply(&Level::parse(&level.to_toml().unwrap(), "copy.toml").unwrap())
                        .unwrap();
                    let stated = fresh.pools().map(|pool| pool.name().to_owned());
                    let names: Vec<_> = stated.chain(["Bullet".into()]).collect();
                    assert_eq!(outcome(&mut pools, &names), outcome(&mut fresh, &names), "{text}");
                    assert!(pools.progress().is_done());
                }
                Err(error) => {
                    refused += 1;
                    assert_eq!((outcome(&mut pools, &names), pools.report()), before, "{text}");
                    let lines = 1..=text.split('\n').count();
                    assert!(
                        error.line().is_some_and(|line| lines.contains(&line)),
                        "{error}\n{text}"
                    );
                    assert_ne!(error.kind(), ErrorKind::OutOfMemory);
                }
            }
            live.drain(..).for_each(|handle| pools.release_any(handle).unwrap());
            if random.u8(..8) == 0 {
                pools.end_level();
            }
            for name in NAMES.iter().filter(|_| random.bool()) {
                live.extend(pools.by_name(name).and_then(|pool| pool.take()));
            }
            Registry::new().apply(&pools.suggest_level()).unwrap();
        }
    }
    assert!(accepted > 200 && refused > 200, "{accepted} accepted, {refused} refused");
}
