//! The names of the options, and advice for a name that is not one of them.

/// Where an option is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Type,
    NamedPool,
    Field,
}

/// Each option as it is written. These go on the type or in `named(..)`.
const POOL: &[&str] = &[
    "size = 64",
    "policy = grow",
    "max = 1024",
    "max_idle = 64",
    "order = fifo",
    "name = \"bullets\"",
    "new = Self::new",
    "persistent",
];
const TYPE: &[&str] = &[
    "named(player(size = 64), enemy)",
    "factory",
    "on_take = Self::spawned",
    "on_release = Self::despawned",
    "shared",
    "columns",
    "crate = engine::pool",
    "bound = T: Copy",
];
const FIELD: &[&str] = &[
    "default = 100",
    "keep",
    "rebuild",
    "reset = Vec::clear",
    "clone",
    "max_capacity = 1024",
    "follow",
    "owns",
];

/// Other libraries' words, and ours for the same thing.
const HABITS: &[(&[&str], &str)] = &[
    (&["capacity", "initial", "initial_size", "count", "prewarm", "min", "len"], "size"),
    (&["max_size", "limit", "cap", "maximum", "max_capacity"], "max"),
    (&["strategy", "overflow", "mode"], "policy"),
    (&["rename"], "name"),
    (&["init", "create", "constructor", "ctor", "default"], "new"),
    (&["on_get", "on_acquire", "on_spawn", "on_pull"], "on_take"),
    (&["on_return", "on_despawn", "on_drop", "on_reset", "on_free"], "on_release"),
    (&["sync", "thread_safe", "global"], "shared"),
    (&["soa"], "columns"),
    (&["skip", "ignore", "no_reset", "skip_reset", "preserve"], "keep"),
    (&["with", "reset_with", "clear"], "reset"),
    (&["init", "value", "new"], "default"),
    (&["capacity"], "max_capacity"),
];

pub const POLICIES: &[&str] = &["grow", "fixed", "recycle", "wait"];
pub const ORDERS: &[&str] = &["lifo", "fifo"];

impl Place {
    fn options(self) -> Vec<&'static str> {
        let usages = match self {
            Self::Type => [POOL, TYPE].concat(),
            Self::NamedPool => POOL.to_vec(),
            Self::Field => FIELD.to_vec(),
        };
        usages.into_iter().map(key_of).collect()
    }
}

fn key_of(usage: &str) -> &str {
    usage.split([' ', '(']).next().unwrap_or(usage)
}

/// An example of the option called `key`.
pub fn usage(key: &str) -> &str {
    [POOL, TYPE, FIELD].concat().into_iter().find(|usage| key_of(usage) == key).unwrap_or(key)
}

/// Why `key` is no option at `place`, and what to write.
pub fn advice(key: &str, place: Place) -> String {
    let options = place.options();
    let habit = HABITS
        .iter()
        .find(|(theirs, ours)| theirs.contains(&key) && options.contains(ours))
        .map(|(_, ours)| usage(ours));
    let home = [(Place::Type, "the struct"), (Place::Field, "a field")]
        .into_iter()
        .find(|(other, _)| other.options().contains(&key));
    if let Some((_, home)) = home {
        let or_else = habit.map(|ours| format!(", or write `{ours}` here")).unwrap_or_default();
        return format!("`{key}` is an option of {home}; move it there{or_else}");
    }
    let choice = [("policy", POLICIES), ("order", ORDERS)]
        .into_iter()
        .find(|(option, words)| words.contains(&key) && options.contains(option));
    if let Some((option, _)) = choice {
        format!("`{key}` is a value; write `{option} = {key}`")
    } else if let Some(ours) = habit {
        format!("there is no option `{key}`; the one for this is written `{ours}`")
    } else {
        format!("there is no option `{key}`; {}", suggest(key, &options))
    }
}

/// The nearest of `choices`, or else all of them.
pub fn suggest(word: &str, choices: &[&str]) -> String {
    let word = word.to_lowercase();
    let distances = choices.iter().map(|choice| (strsim::osa_distance(&word, choice), choice));
    match distances.min() {
        Some((distance, choice)) if distance <= choice.len().div_ceil(4) => {
            format!("did you mean `{choice}`?")
        }
        _ => format!("choose from `{}`", choices.join("`, `")),
    }
}
