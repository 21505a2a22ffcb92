use super::*;
use crate::autopilot;
use crate::headless::{WARM_UP, play};
use crate::rewind::{REACH, Rewind};

/// Returns the checksum before the step.
fn record_and_step(game: &mut Game, rewind: &mut Rewind) -> u64 {
    let checksum = game.checksum();
    rewind.record(game).unwrap();
    game.step(autopilot::controls(game)).unwrap();
    checksum
}

#[test]
fn rewinding_retraces_each_step_and_replaying_repeats_it() {
    let (mut game, mut rewind) = (Game::tuned(SHIPPED), Rewind::default());
    let history: Vec<_> = (0..2 * REACH).map(|_| record_and_step(&mut game, &mut rewind)).collect();
    for checksum in history[REACH..].iter().rev() {
        rewind.step_back(&mut game).unwrap();
        assert_eq!(game.checksum(), *checksum);
    }
    rewind.step_back(&mut game).unwrap();
    for checksum in &history[REACH..] {
        assert_eq!(record_and_step(&mut game, &mut rewind), *checksum);
    }
}

#[test]
fn recording_and_rewinding_allocate_nothing_once_the_ring_is_full() {
    let (mut game, mut rewind) = (Game::tuned(SHIPPED), Rewind::default());
    play(&mut game, WARM_UP).unwrap();
    (0..REACH).for_each(|_| _ = record_and_step(&mut game, &mut rewind));
    let counted = allocation_counter::measure(|| {
        (0..2 * REACH).for_each(|_| _ = record_and_step(&mut game, &mut rewind));
        (0..REACH).for_each(|_| rewind.step_back(&mut game).unwrap());
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn rewinding_and_loading_keep_the_present_tuning() {
    let (mut game, mut moment) =
        (Game::tuned("Rock.size = 7\nUfo.prototype.spec.speed = 1"), Moment::default());
    game.capture(&mut moment).unwrap();
    let save = game.save().unwrap();
    game.retune("Rock.size = 9").unwrap();
    let tuning = |game: &Game| {
        let spec = &game.pools[Ufo::POOL].prototype().spec;
        (game.pools[Rock::POOL].settings().size, spec.speed, spec.reload)
    };
    let present = tuning(&game);
    game.restore(&moment).unwrap();
    assert_eq!(tuning(&game), present);
    game.load(&*save).unwrap();
    assert_eq!(tuning(&game), present);
}

#[test]
fn a_damaged_save_is_refused_and_changes_nothing() {
    let mut game = Game::tuned(SHIPPED);
    play(&mut game, 200).unwrap();
    let save = game.save().unwrap();
    let before = play(&mut game, 100).unwrap().checksum;
    for place in (0..save.len()).step_by(37) {
        let mut edited = save.clone();
        edited[place] ^= 1;
        assert!(game.load(&*edited).is_err() && game.load(&save[..place]).is_err());
    }
    let endless = game.load(std::io::repeat(0)).unwrap_err();
    assert_eq!(endless.to_string(), "a save can be at most 64 MiB long");
    assert_eq!(game.checksum(), before);
}
