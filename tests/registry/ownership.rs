use std::time::Duration;

use pool_core::{Handle, Poolable, Registry};

use crate::fixtures::Rock;

#[derive(Poolable)]
#[pool(size = 1, policy = recycle)]
struct Boss {
    #[pool(owns)]
    turrets: Vec<Handle<Turret>>,
}

#[derive(Poolable)]
struct Turret {
    #[pool(owns)]
    ammo: Option<Handle<Rock>>,
}

#[derive(Poolable)]
struct Link {
    #[pool(owns)]
    next: Option<Handle<Link>>,
}

fn spawn(pools: &mut Registry) -> (Handle<Boss>, Handle<Rock>) {
    let ammo = Rock::take(pools).unwrap();
    let turret = Turret::take_with(pools, |turret| turret.ammo = Some(ammo)).unwrap();
    (Boss::take_with(pools, |boss| boss.turrets.push(turret)).unwrap(), ammo)
}

#[test]
fn a_boss_takes_its_turrets_with_it_however_it_leaves() {
    let exits: [fn(&mut Registry, Handle<Boss>); 9] = [
        |pools, boss| pools.release(boss).unwrap(),
        |pools, boss| pools.pool::<Boss>().release(boss).unwrap(),
        |pools, boss| drop(pools.pool::<Boss>().detach(boss)),
        |pools, _| pools.pool::<Boss>().retain(|_, _| false),
        |pools, _| drop(Boss::take(pools)),
        |pools, _| pools.by_name("Boss").unwrap().clear(),
        |pools, _| pools.unregister(Boss::POOL).unwrap(),
        |pools, _| pools.scope(Turret::POOL, |_, rest| rest.pool::<Boss>().release_all()).unwrap(),
        |pools, boss| {
            pools.release_after(boss, Duration::ZERO).unwrap();
            pools.tick(Duration::ZERO);
        },
    ];
    for (number, exit) in exits.into_iter().enumerate() {
        let mut pools = Registry::new();
        let bystander = Rock::take(&mut pools).unwrap();
        let (boss, ammo) = spawn(&mut pools);
        exit(&mut pools, boss);
        assert!(pools.get(ammo).is_none() && pools.contains(bystander), "exit {number}");
        assert_eq!(pools.iter::<Turret>().count(), 0, "exit {number}");
        assert_eq!(pools.pool::<Rock>().len(), 1, "exit {number}");
    }
}

#[test]
fn a_dead_handle_spares_its_slots_next_owner() {
    let mut pools = Registry::new();
    let (boss, ammo) = spawn(&mut pools);
    pools.release(ammo).unwrap();
    let next = Rock::take(&mut pools).unwrap();
    pools.release(boss).unwrap();
    assert!(pools.contains(next));
}

#[test]
fn a_long_cycle_is_released_whole() {
    let mut pools = Registry::new();
    let first = Link::take(&mut pools).unwrap();
    let last = (0..100_000)
        .fold(first, |next, _| Link::take_with(&mut pools, |link| link.next = Some(next)).unwrap());
    pools[first].next = Some(last);
    pools.pool::<Link>().release(last).unwrap();
    assert!(!pools.contains(first) && pools.pool::<Link>().is_empty());
}

#[test]
fn ownership_allocates_nothing_once_warm() {
    let mut pools = Registry::new();
    let mut frame = || {
        let (_, ammo) = spawn(&mut pools);
        pools.pool::<Boss>().release_all();
        assert!(!pools.contains(ammo));
    };
    (0..3).for_each(|_| frame());
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn what_a_pool_still_lists_can_still_be_indexed() {
    let mut pools = Registry::new();
    spawn(&mut pools);
    pools.pool::<Boss>().release_all();
    let ammo = pools[Turret::POOL].values().map(|turret| pools[turret.ammo.unwrap()].radius);
    assert_eq!(ammo.collect::<Vec<_>>(), [0]);
}

#[test]
fn what_is_owned_in_a_lent_pool_is_released_when_the_pool_returns() {
    let mut pools = Registry::new();
    let (boss, ammo) = spawn(&mut pools);
    pools.scope(Turret::POOL, |_, rest| rest.release(boss).unwrap()).unwrap();
    assert!(!pools.contains(ammo) && pools[Turret::POOL].is_empty());
}

#[test]
fn owners_that_leave_together_release_in_the_order_of_their_pools() {
    #[derive(Poolable)]
    #[pool(named(left, right))]
    struct Gun {
        #[pool(owns)]
        shell: Option<Handle<Shell>>,
    }

    #[derive(Poolable)]
    struct Shell {
        #[pool(keep)]
        mark: u8,
    }

    let mut pools = Registry::new();
    for (id, mark) in [(Gun::LEFT, 1), (Gun::POOL, 2), (Gun::RIGHT, 3)] {
        let shell = Shell::take_with(&mut pools, |shell| shell.mark = mark).ok();
        pools.take_with(id, |gun| gun.shell = shell).unwrap();
    }
    pools.retain::<Gun>(|_, _| false);
    let newest_first = [(); 3].map(|()| Shell::take(&mut pools).unwrap());
    assert_eq!(newest_first.map(|shell| pools[shell].mark), [3, 2, 1]);
}
