//! Level files as people save them, and other formats.

use std::path::PathBuf;

use pool_core::{ErrorKind, Level, Order, Policy, Registry};

use crate::{Bullet, applied, assert_says, level, refusal};

const CLEAN: &str = "[Bullet]
size = 1000
policy = \"fixed\"
max_idle = \"none\"

[Bullet.prototype]
speed = 2.0

[ufo]
base = \"Bullet\"
order = \"fifo\"
";

fn saved(name: &str, bytes: &[u8]) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let forms = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        format!("\u{feff}# Level één\r\n\r\n{}", CLEAN.replace('\n', "\t # note\r\n\r\n  ")),
        CLEAN.to_uppercase().replace("UFO", "ufo"),
        CLEAN.to_lowercase(),
        CLEAN.replace("[Bullet.", "[BULLET.").replace("order", "[UFO]\norder"),
        CLEAN.replace("1000", "1_000").replace("2.0", "2").replace('"', "'").trim_end().into(),
    ];
    for (number, form) in forms.iter().enumerate() {
        let mut pools = Registry::new();
        let path = saved(&format!("form-{number}.toml"), form.as_bytes());
        pools.apply(&Level::load(path).unwrap()).unwrap();
        assert_eq!(pools.report(), applied(CLEAN).report(), "{form}");
        assert_eq!(pools.prototype::<Bullet>("ufo").unwrap().speed, 2.0);
    }
    assert_eq!(level("\u{feff}\r\n"), Level::new());
}

#[test]
fn a_mistake_gives_the_file_line_cause_and_nearest_name() {
    let pools = &mut applied(CLEAN);
    assert_eq!(
        refusal(pools, "\u{feff}# one\r\n[Bullet]\r\npolicy = 'fixd'").to_string(),
        "test.toml:3: pool `Bullet`: `policy`: unknown value `fixd`; did you mean `fixed`?"
    );
    let cases = [
        ("[Bulet]", "no such pool; did you mean `Bullet`?"),
        ("[bullet]\nhooks = false", "`Bullet` on line 1 means the same pool"),
        ("[Bullet]", "duplicate key"),
        ("[Bullet.player]", "unknown key `player`"),
        ("[[Sound]]", "`Sound`: expected a table of settings"),
        ("sise = 3", "unknown key `sise`; did you mean `size`?"),
        ("speed = 3", "fields go under `prototype`"),
        ("HOOKS = false", "`hooks` is set twice"),
        ("size = '500'", "expected a whole number from 0 to 16777215, found string \"500\""),
        ("size = -1", "found `-1`"),
        ("size = 2.5", "found `2.5`"),
        ("size = 16777216", "from 0 to 16777215"),
        ("size = 999999999999999999999999999999999999999999", "too large"),
        ("max = 'lots'", "or \"none\""),
        ("max = 0", "would refuse every take"),
        ("policy = fixed", "`fixed` is not a value; put text in quotes"),
        ("policy = 3", "expected one of \"grow\", \"fixed\""),
        ("policy = 'wait'", "deadlock"),
        ("order = 'x'", "use one of `lifo`, `fifo`"),
        ("persistent = 'yes'", "expected a boolean"),
        ("prototype = 3", "expected a table of fields"),
        ("base = 3", "a pool's name in quotes"),
    ];
    for (line, words) in cases {
        assert_says(&refusal(pools, &format!("[Bullet]\nhooks = true\n{line}\n")), 3, words);
    }
}

#[test]
fn names_in_a_message_cannot_break_its_line() {
    for text in [r#"["a\n\u001b[2J"]"#, r#"Bullet."a\nb" = 1"#, r#"Bullet.order = "a\nb""#] {
        let message = refusal(&mut Registry::new(), text).to_string();
        assert!(!message.contains(char::is_control), "{message:?}");
    }
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let missing = Level::load("no/such/level.toml").unwrap_err();
    assert_eq!((missing.kind(), missing.file()), (ErrorKind::Io, Some("no/such/level.toml")));

    let utf16: Vec<_> = "\u{feff}[Bullet]".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_says(&Level::load(saved("utf16.toml", &utf16)).unwrap_err(), 1, "UTF-8");
    assert_says(&Level::load(saved("latin1.toml", b"[Bullet]\n# \xe9\n")).unwrap_err(), 2, "UTF-8");

    let longest = vec![b'\n'; 4 << 20];
    let too_long = saved("long.toml", &[&longest[..], b"\n"].concat());
    assert_eq!(Level::load(too_long).unwrap_err().kind(), ErrorKind::Limit);
    let deep = format!("Bullet.prototype.trail = {}", "[".repeat(10_000));
    assert_eq!(refusal(&mut Registry::new(), &deep).kind(), ErrorKind::InvalidLevel);
}

#[test]
fn code_toml_and_json_describe_the_same_level() {
    let mut built = Level::new();
    built.pool("Bullet").size(1000).policy(Policy::Fixed).max_idle(None);
    built.pool("ufo").base("Bullet").order(Order::Fifo);
    assert_ne!(built, level(CLEAN));
    built.pool("Bullet").set("speed", 2.0);
    assert_eq!(built, level(CLEAN));
    assert_eq!(built.to_toml().unwrap(), CLEAN);

    let json = serde_json::to_string(&built).unwrap();
    assert_eq!(serde_json::from_str::<Level>(&json).unwrap(), built);
    let error = serde_json::from_str::<Level>(r#"{"Bullet": {"sise": 1}}"#).unwrap_err();
    assert!(error.to_string().contains("did you mean `size`?"), "{error}");
}

#[test]
fn a_report_serialises() {
    let report = applied(CLEAN).report();
    let json = serde_json::to_value(&report).unwrap();
    assert_eq!(json["pools"][0]["settings"]["policy"], "fixed");
    assert_eq!(json["pools"][0]["stats"]["idle"], 1000);
    assert_eq!(serde_json::from_value::<pool_core::Report>(json).unwrap(), report);
}
