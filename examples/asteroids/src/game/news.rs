//! Pool events, and what the game does about them. Score, lives and waves follow from them.

use core::time::Duration;

use glam::Vec2;
use pool_core::{AnyEvent, EventKind, Poolable, Reason};

use super::rock::Broken;
use super::specs::seconds;
use super::{Body, Cue, Entrance, FIELD, Game, Rock, Ship, Ufo, effects, rock, ufo};

/// The first wave has one more rock than this.
const ROCKS_BEFORE_WAVES: u16 = 3;
const BREATHER: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, Debug)]
pub(super) enum News {
    RockAppeared,
    RockBroken(Broken),
    /// Gone without being hit, as when a full `recycle` pool wants it back.
    RockVanished,
    UfoDown(Body),
    ShipLost(Body),
    Due(Entrance),
}

impl News {
    /// Runs inside the pool, while the object is still as it was.
    pub fn of(event: AnyEvent<'_>) -> Option<Self> {
        let rock = event.object::<Rock>();
        let shot_down = event.object::<Ufo>().filter(|ufo| !ufo.has_escaped());
        match event.kind() {
            EventKind::Taken => rock.map(|_| Self::RockAppeared),
            EventKind::Released(Reason::Released) => (rock
                .map(|rock| Self::RockBroken(rock.into())))
            .or(shot_down.map(|ufo| Self::UfoDown(ufo.body)))
            .or(event.object::<Ship>().map(|ship| Self::ShipLost(ship.body))),
            EventKind::Released(Reason::Expired) => {
                event.object::<Cue>().map(|cue| Self::Due(cue.0))
            }
            EventKind::Released(_) => rock.map(|_| Self::RockVanished),
            EventKind::Refused => None,
        }
    }
}

impl Game {
    /// Reacts to all the news, including what the reactions cause, and cues whatever is missing.
    pub(super) fn read_news(&mut self) {
        while let Some(news) = self.news.pop() {
            self.react(news);
        }
        let Self { pools, progress, .. } = self;
        if progress.rocks == 0 {
            Cue::set(pools, Entrance::Wave, BREATHER);
        }
        if progress.lives > 0 && pools[Ship::POOL].is_empty() {
            Cue::set(pools, Entrance::Ship, BREATHER);
        }
        if pools[Ufo::POOL].is_empty() {
            let interval = seconds(pools[Ufo::POOL].prototype().spec.interval);
            Cue::set(pools, Entrance::Ufo, interval);
        }
    }

    fn react(&mut self, news: News) {
        let Self { pools, progress, .. } = self;
        let dice = &mut progress.dice;
        match news {
            News::RockAppeared => progress.rocks += 1,
            News::RockVanished => progress.rocks -= 1,
            News::RockBroken(broken) => {
                progress.rocks -= 1;
                rock::split(pools.pool(), broken, dice);
                effects::explode(pools, broken.body, broken.size.radius(), dice);
                self.award(broken.size.points(), broken.body.position);
            }
            News::UfoDown(wreck) => {
                effects::explode(pools, wreck, 2.0 * Ufo::RADIUS, dice);
                self.award(Ufo::POINTS, wreck.position);
            }
            News::ShipLost(wreck) => {
                progress.lives = progress.lives.saturating_sub(1);
                effects::explode(pools, wreck, 3.0 * Ship::RADIUS, dice);
            }
            News::Due(Entrance::Wave) => {
                progress.wave = progress.wave.saturating_add(1);
                let count = progress.wave.saturating_add(ROCKS_BEFORE_WAVES);
                let ship = pools[Ship::POOL].values().next();
                let keep_clear = ship.map_or(FIELD / 2.0, |ship| ship.body.position);
                rock::scatter(pools.pool(), count, keep_clear, dice);
            }
            News::Due(Entrance::Ship) => drop(Ship::take(pools)),
            News::Due(Entrance::Ufo) => ufo::arrive(pools.pool(), dice),
        }
    }

    fn award(&mut self, points: u32, position: Vec2) {
        self.progress.score = self.progress.score.saturating_add(points);
        effects::show_points(&mut self.pools, position, points);
    }
}
