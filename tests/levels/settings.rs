//! Applying and ending levels.

use pool_core::{
    ErrorKind, EventKind, Handle, Level, LocalRegistry, Order, Policy, Pool, Poolable, Reason,
    Registry, SharedPool,
};

use crate::{Bullet, Sound, applied, assert_says, level, refusal};

#[test]
fn every_setting_reaches_a_pool_that_was_never_used() {
    let mut pools = applied(
        "[Bullet]\nsize = 9\nmax = 20\nmax_idle = 12\norder = 'fifo'\nhooks = false\npersistent = true",
    );
    let (settings, stats) = (pools[Bullet::POOL].settings(), pools[Bullet::POOL].stats());
    assert_eq!((settings.size, settings.max, settings.max_idle), (9, Some(20), Some(12)));
    assert_eq!((settings.order, settings.hooks, settings.persistent), (Order::Fifo, false, true));
    assert_eq!((stats.idle, stats.created), (9, 9));
    Bullet::take(&mut pools).unwrap();
    assert_eq!(pools[Bullet::POOL].stats().misses, 0);
}

#[test]
fn a_level_inherits_nothing_from_the_last() {
    let mut pools = applied("Bullet = { size = 50, policy = 'fixed' }\nplayer.size = 7");
    pools.apply(&level("Bullet.order = 'fifo'")).unwrap();
    let settings = pools[Bullet::POOL].settings();
    assert_eq!((settings.size, settings.policy, settings.order), (4, Policy::Grow, Order::Fifo));
    assert_eq!(pools[Bullet::POOL].stats().idle, 4);
    assert_eq!(pools[Bullet::PLAYER].settings().size, 2);
}

#[test]
fn live_handles_outlast_a_lower_cap_and_every_change_of_policy() {
    let mut pools = applied("Bullet.size = 8");
    let shots: Vec<_> = (0..8).map(|_| Bullet::take(&mut pools).unwrap()).collect();
    for policy in ["fixed", "recycle", "grow", "recycle", "fixed"] {
        pools.apply(&level(&format!("Bullet = {{ size = 2, policy = '{policy}' }}"))).unwrap();
        assert!(shots.iter().all(|shot| pools.get(*shot).is_some()));
    }
    assert_eq!(Bullet::take(&mut pools).unwrap_err().kind(), ErrorKind::Exhausted);
    pools.release_all();
    assert_eq!(pools[Bullet::POOL].stats().idle, 2);
}

#[test]
fn a_late_error_leaves_earlier_tables_unapplied_and_their_pools_unmade() {
    let mut pools = Registry::new();
    let error = refusal(&mut pools, "[Bullet]\nsize = 9\n[player]\nmax = 3");
    assert_says(&error, 4, "`max` caps only `grow`");
    assert_eq!(Sound::take(&mut pools).unwrap(), Sound::take(&mut Registry::new()).unwrap());
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_size_that_cannot_be_allocated_changes_nothing() {
    struct Vast(#[expect(dead_code, reason = "only its size matters")] [u8; 1 << 24]);
    impl Poolable for Vast {
        const NAME: &'static str = "Vast";
        const SETTINGS: pool_core::Settings = {
            let mut settings = pool_core::Settings::DEFAULT;
            settings.size = 0;
            settings
        };
        fn create() -> Self {
            Self([0; 1 << 24])
        }
        fn reset(&mut self, _: &Self) {}
    }
    let test = || {
        let mut pools = applied("Bullet.size = 8");
        pools.pool::<Vast>();
        pools.pool::<Bullet>().trim();
        let text = "Bullet = { size = 9000, policy = 'recycle' }\n[Vast]\nsize = 16_000_000";
        let error = refusal(&mut pools, text);
        assert_eq!((error.kind(), error.line()), (ErrorKind::OutOfMemory, Some(3)));
        let shot = Bullet::take(&mut pools).unwrap();
        pools.release(shot).unwrap();
    };
    std::thread::Builder::new().stack_size(1 << 30).spawn(test).unwrap().join().unwrap();
}

#[test]
fn ending_a_level_frees_all_but_persistent_pools() {
    let mut pools = applied("Bullet = { size = 900, policy = 'fixed' }\nSound.size = 6");
    let custom = pools.register(Pool::<Bullet>::builder().name("custom").build().unwrap()).unwrap();
    let (shot, music) = (Bullet::take(&mut pools).unwrap(), Sound::take(&mut pools).unwrap());
    pools.end_level();
    assert!(pools.get(shot).is_none() && pools.get(music).is_some());
    assert_eq!(pools[Sound::POOL].stats().idle, 5);
    assert_eq!(pools[Bullet::POOL].settings(), Bullet::SETTINGS);
    assert!(pools[Bullet::POOL].bytes() < 100 && pools[custom].stats().idle == 0);

    pools.apply(&Level::new()).unwrap();
    assert_eq!(pools[custom].stats().idle, 4);
    assert_ne!(Bullet::take(&mut pools).unwrap(), shot);
    assert!(pools.get(shot).is_none() && pools.get(music).is_some());
}

#[test]
fn ending_a_level_reports_each_exit_once_and_takes_owned_objects_along() {
    #[derive(Poolable)]
    struct Gunship {
        #[pool(owns)]
        shot: Option<Handle<Bullet>>,
        #[pool(owns)]
        engine: Option<Handle<Sound>>,
    }
    let mut pools = Registry::new();
    let ship = Gunship::take(&mut pools).unwrap();
    pools[ship].shot = Bullet::take(&mut pools).ok();
    pools[ship].engine = Sound::take(&mut pools).ok();
    let exits = pools.subscribe(|event| Some(event.kind()));
    pools.end_level();
    let reasons = [Reason::Cleared, Reason::Cleared, Reason::Released];
    assert_eq!(exits.drain().collect::<Vec<_>>(), reasons.map(EventKind::Released));
}

#[test]
fn a_lent_pool_refuses_the_whole_level() {
    let mut pools = Registry::new();
    let outcome = pools.scope(Sound::POOL, |_, rest| rest.apply(&level("Bullet.size = 9")));
    assert_eq!(outcome.unwrap().unwrap_err().kind(), ErrorKind::InUse);
    assert!(pools.get_pool::<Bullet>().is_none());
}

#[test]
fn a_factory_type_has_to_be_registered_first() {
    #[derive(Poolable)]
    #[pool(factory)]
    struct Mesh {
        #[pool(keep)]
        device: u32,
    }
    let mut pools = Registry::new();
    let text = "Mesh.size = 3\nbig_mesh.base = 'Mesh'";
    assert_eq!(refusal(&mut pools, text).kind(), ErrorKind::NoFactory);
    Mesh::take(&mut pools).unwrap_err();
    pools.apply(&level("Bullet.size = 1")).unwrap();

    pools.register(Pool::builder().factory(|| Mesh { device: 7 }).build().unwrap()).unwrap();
    pools.apply(&level(text)).unwrap();
    let mesh = pools.by_name("big_mesh").unwrap().take().unwrap().downcast::<Mesh>().unwrap();
    assert_eq!(pools[mesh].device, 7);
}

#[test]
fn types_that_stay_on_one_thread_need_a_local_registry() {
    #[derive(Poolable)]
    struct Label {
        font: std::rc::Rc<u8>,
    }
    let text = "Label.size = 3\nhint.base = 'Label'";
    assert_says(&refusal(&mut Registry::new(), text), 1, "LocalRegistry");
    let mut pools = LocalRegistry::new();
    pools.apply(&level(text)).unwrap();
    assert_eq!(pools.by_name("hint").unwrap().stats().idle, 5);
}

#[test]
fn shared_pools_take_settings_prototypes_and_variants() {
    let mut pools = Registry::new();
    let shared = SharedPool::<Bullet>::builder().name("tracer").build().unwrap();
    pools.register(shared.clone()).unwrap();
    assert_says(&refusal(&mut pools, "tracer.policy = 'recycle'"), 1, "cannot `recycle`");

    let held = shared.take().unwrap();
    let text = "tracer = { size = 6, policy = 'wait', prototype.speed = 2 }
                slow = { base = 'tracer', prototype.damage = 9 }";
    pools.apply(&level(text)).unwrap();
    assert_eq!((shared.settings().policy, shared.stats().idle), (Policy::Wait, 5));
    assert_eq!((held.speed, shared.take().unwrap().speed), (10.0, 2.0));
    let slow = pools.by_name("slow").unwrap().downcast_ref::<SharedPool<Bullet>>().unwrap();
    let slow = slow.take().unwrap();
    assert_eq!((slow.speed, slow.damage), (2.0, 9));

    shared.edit_prototype(|bullet| bullet.damage = 3);
    pools.end_level();
    assert_eq!((shared.settings(), shared.stats().idle), (Bullet::SETTINGS, 0));
    let next = shared.take().unwrap();
    assert_eq!((next.speed, next.damage, slow.damage), (10.0, 3, 9));
}

#[test]
fn a_constructor_that_panics_at_any_point_leaves_the_level_applicable() {
    thread_local!(static FUSE: std::cell::Cell<u32> = const { std::cell::Cell::new(u32::MAX) });
    fn lit() -> Mine {
        if FUSE.replace(FUSE.get().wrapping_sub(1)) == 0 {
            std::panic::resume_unwind(Box::new(()));
        }
        Mine { power: 1, wires: Vec::new() }
    }
    #[derive(Poolable, serde::Serialize, serde::Deserialize)]
    #[pool(new = lit, size = 2)]
    struct Mine {
        power: u8,
        wires: Vec<u8>,
    }
    let level = level(
        "Mine = { size = 4, prototype.power = 2 }\nbig = { base = 'Mine', prototype.power = 3 }",
    );
    let panics = (0..).take_while(|fuse| {
        let mut pools = Registry::new();
        let laid = Mine::take(&mut pools).unwrap();
        FUSE.set(*fuse);
        let attempt = std::panic::AssertUnwindSafe(|| pools.apply(&level).unwrap());
        let panicked = std::panic::catch_unwind(attempt).is_err();
        FUSE.set(u32::MAX);
        let next = Mine::take(&mut pools).unwrap();
        assert_eq!(pools[next].power, pools[Mine::POOL].prototype().power);
        pools.apply(&level).unwrap();
        assert!(pools.progress().is_done() && pools.contains(laid));
        assert_eq!(pools.prototype::<Mine>("big").unwrap().power, 3);
        pools.end_level();
        assert_eq!(pools[Mine::POOL].prototype().power, 1);
        panicked
    });
    assert!(panics.count() >= 4);
}
