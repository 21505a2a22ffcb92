//! Every pool's counters, with a graph of its live objects. It knows no pool's type.

use std::collections::{BTreeMap, VecDeque};

use asteroids::game::FIELD;
use macroquad::prelude::*;
use pool_core::Registry;

use super::canvas::{Align, FAINT, FOE, FRIEND, INK, SPACE, text};

/// One for each unit of a graph's width.
const SAMPLES: usize = 150;
const SAMPLE_SECONDS: f64 = 0.1;
const ROW: f32 = 22.0;
const WIDTH: f32 = 470.0;
const LEFT: f32 = FIELD.x - WIDTH - 12.0;

#[derive(Default)]
pub struct PoolPanel {
    /// Live counts by pool name, newest first.
    history: BTreeMap<String, VecDeque<usize>>,
    next_sample: f64,
}

impl PoolPanel {
    pub fn sample(&mut self, pools: &Registry) {
        if get_time() < self.next_sample {
            return;
        }
        self.next_sample = get_time() + SAMPLE_SECONDS;
        for pool in pools.pools() {
            let history = self.history.entry(pool.name().into()).or_default();
            history.truncate(SAMPLES - 1);
            history.push_front(pool.stats().live);
        }
    }

    pub fn draw(&self, pools: &Registry) {
        let height = ROW * (pools.pools().count() + 1) as f32 + 10.0;
        draw_rectangle(LEFT, 12.0, WIDTH, height, SPACE.with_alpha(0.85));
        draw_rectangle_lines(LEFT, 12.0, WIDTH, height, 2.0, FAINT.with_alpha(0.5));
        let mut baseline = 8.0 + ROW;
        draw_row("pool", ["live", "idle", "peak", "misses"], baseline, FAINT);
        text("last 15 seconds", vec2(LEFT + WIDTH - 10.0, baseline), 16, Align::Right, FAINT);
        for pool in pools.pools() {
            baseline += ROW;
            let stats = pool.stats();
            let cells = [stats.live as u64, stats.idle as u64, stats.peak as u64, stats.misses];
            let color = if stats.misses == 0 { INK } else { FOE };
            draw_row(pool.name(), cells, baseline, color);
            if let Some(history) = self.history.get(pool.name()) {
                draw_graph(history, vec2(LEFT + WIDTH - 10.0, baseline + 3.0));
            }
        }
    }
}

fn draw_row(name: &str, cells: [impl ToString; 4], baseline: f32, color: Color) {
    text(name, vec2(LEFT + 10.0, baseline), 16, Align::Left, color);
    for (cell, right) in cells.iter().zip([150.0, 195.0, 240.0, 298.0]) {
        text(&cell.to_string(), vec2(LEFT + right, baseline), 16, Align::Right, color);
    }
}

/// `now` is the bottom right corner.
fn draw_graph(history: &VecDeque<usize>, now: Vec2) {
    let most = history.iter().fold(1, |most, live| most.max(*live));
    draw_rectangle(now.x - SAMPLES as f32, now.y, SAMPLES as f32, 1.0, FAINT.with_alpha(0.5));
    for (age, live) in history.iter().enumerate() {
        let height = (ROW - 6.0) * *live as f32 / most as f32;
        draw_rectangle(
            now.x - 1.0 - age as f32,
            now.y - height,
            1.0,
            height,
            FRIEND.with_alpha(0.6),
        );
    }
}
