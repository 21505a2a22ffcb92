use pool_core::{Poolable, Registry};

use crate::fixtures::{Bullet, rocks};

#[test]
fn the_report_is_an_aligned_table_whatever_the_names() {
    let mut pools = Registry::new();
    pools.pool::<Bullet>().take_many(6, |_, _| {}).unwrap();
    pools.register(rocks("岩\n")).unwrap();
    let mut report = pools.report();
    for pool in &mut report.pools {
        assert_ne!(std::mem::replace(&mut pool.bytes, 100), 0);
    }
    let expected = [
        "pool    policy  size  live  idle  peak  misses  evictions  bytes",
        "Bullet  grow       4     6     0     6       2          0    100",
        "岩\\n    grow       5     0     5     0       0          0    100",
    ];
    assert_eq!(report.to_string(), expected.join("\n"));
}

#[test]
#[cfg(feature = "leaks")]
fn live_objects_are_listed_by_line_and_age() {
    use std::time::Duration;
    let mut pools = Registry::new();
    let line = line!() + 2;
    for _ in 0..3 {
        Bullet::take(&mut pools).unwrap();
        pools.tick(Duration::from_secs(1));
    }
    pools.by_name("Rock").unwrap().take().unwrap();
    let released = Bullet::take(&mut pools).unwrap();
    pools.release(released).unwrap();
    let origins = pools.origins();
    assert!(origins.iter().all(|origin| origin.location.file() == file!()));
    let rows =
        origins.iter().map(|o| (o.location.line(), o.live, o.oldest.as_secs(), o.newest.as_secs()));
    assert_eq!(rows.collect::<Vec<_>>(), [(line, 3, 3, 1), (line + 3, 1, 0, 0)]);
}

#[test]
fn a_pool_warns_once_that_it_grew_and_once_that_it_refused() {
    struct Lines(std::sync::Mutex<Vec<String>>);
    impl log::Log for Lines {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }
        fn log(&self, record: &log::Record) {
            self.0.lock().unwrap().push(record.args().to_string());
        }
        fn flush(&self) {}
    }
    #[derive(Poolable)]
    #[pool(size = 1, max = 5)]
    struct Noisy;

    static LINES: Lines = Lines(std::sync::Mutex::new(Vec::new()));
    log::set_logger(&LINES).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let mut pools = Registry::new();
    assert_eq!((0..10).filter(|_| Noisy::take(&mut pools).is_ok()).count(), 5);
    // Building up to its size on demand is no cause for a warning.
    let mut lazy = pool_core::Pool::<Noisy>::builder().lazy().build().unwrap();
    lazy.take().unwrap();
    let lines = LINES.0.lock().unwrap().clone();
    let lines: Vec<_> = lines.iter().filter(|line| line.contains("Noisy")).collect();
    assert!(
        matches!(lines[..], [grew, refused] if grew.contains("outgrew") && refused.contains("refused"))
    );
}
