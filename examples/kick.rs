//! A fighter who idles and fights. Each kick floats a label up from a FIFO pool of ten, and the
//! label goes back when its tween ends.

use pool_core::{Event, Pool, Poolable, Result};
use std::fmt::Write as _;

const FRAMES: u32 = 48;
const TWEEN_FRAMES: u32 = 8;
/// How many columns a label floats.
const RISE: f32 = 40.0;

#[derive(Poolable)]
#[pool(size = 10, policy = fixed, order = fifo)]
struct Label {
    /// Its buffer outlasts each use.
    text: String,
    age: u32,
    /// Set on first use and then kept, to show the ten objects taking turns.
    #[pool(keep)]
    serial: Option<u32>,
}

impl Label {
    /// Eases out: quick at first, then slowing to a stop.
    fn height(&self) -> usize {
        let left = 1.0 - self.age as f32 / TWEEN_FRAMES as f32;
        (RISE * (1.0 - left * left)) as usize
    }
}

#[derive(Clone, Copy)]
enum State {
    Idle { frames_left: u32 },
    Fight { frames_left: u32 },
}

impl State {
    fn next(self) -> Self {
        match self {
            Self::Idle { frames_left: 0 } => Self::Fight { frames_left: 12 },
            Self::Fight { frames_left: 0 } => Self::Idle { frames_left: 8 },
            Self::Idle { frames_left } => Self::Idle { frames_left: frames_left - 1 },
            Self::Fight { frames_left } => Self::Fight { frames_left: frames_left - 1 },
        }
    }

    fn kicks(self) -> bool {
        matches!(self, Self::Fight { frames_left } if frames_left % 2 == 0)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Idle { .. } => "idle",
            Self::Fight { .. } => "fight",
        }
    }
}

fn main() -> Result<()> {
    let mut labels = Pool::<Label>::new();
    let returns = labels.subscribe(|event| matches!(event, Event::Released { .. }).then_some(()));
    let (mut state, mut kicks) = (State::Idle { frames_left: 2 }, 0);
    for _ in 0..FRAMES {
        labels.retain(|_, label| {
            label.age += 1;
            label.age < TWEEN_FRAMES
        });
        if state.kicks() {
            kicks += 1;
            labels.take_with(|label| {
                let _ = write!(label.text, "Kick#{}", label.serial.get_or_insert(kicks));
            })?;
        }
        println!("{:5} {:2} spare |{}", state.name(), labels.stats().idle, draw(&labels));
        state = state.next();
    }
    let (returned, built) = (returns.len(), labels.stats().created);
    println!("\n{kicks} kicks, {returned} labels returned, {built} labels ever built");
    Ok(())
}

/// One line of text, on which up is to the right.
fn draw(labels: &Pool<Label>) -> String {
    let mut rising: Vec<_> = labels.values().collect();
    rising.sort_by_key(|label| label.age);
    rising.iter().fold(String::new(), |line, label| {
        format!("{line:width$} {}", label.text, width = label.height())
    })
}
