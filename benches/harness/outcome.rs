//! From a race's times to a line of the table.

/// A contender's part in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Ours,
    Peer,
    Reference,
}

/// One contender's time in each round.
#[derive(Debug)]
pub(crate) struct Times {
    pub(crate) role: Role,
    pub(crate) name: String,
    pub(crate) nanos: Vec<f64>,
}

impl Times {
    fn median(&self) -> f64 {
        quartiles(self.nanos.clone())[1]
    }

    fn label(&self) -> String {
        format!("{} {}", self.name, duration(self.median()))
    }
}

/// The cells of one line of the table.
#[derive(Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) row: String,
    pub(crate) ratio: String,
    pub(crate) spread: String,
    pub(crate) target: String,
    pub(crate) ours: String,
    pub(crate) peer: String,
    pub(crate) others: String,
}

impl Outcome {
    /// The ratio is the fastest peer's time over ours, round by round.
    pub(crate) fn new(row: String, target: Option<f64>, mut times: Vec<Times>) -> Self {
        times.sort_by(|a, b| a.median().total_cmp(&b.median()));
        let mut fastest = |role| Some(times.remove(times.iter().position(|t| t.role == role)?));
        let ours = fastest(Role::Ours).unwrap_or_else(|| panic!("{row}: nobody is ours"));
        let peer = fastest(Role::Peer);
        let others = times.iter().map(Times::label).collect::<Vec<_>>().join(", ");
        let mut outcome = Self { row, ours: ours.label(), others, ..Self::default() };
        if let Some(peer) = peer {
            let ratios = peer.nanos.iter().zip(&ours.nanos).map(|(peer, ours)| peer / ours);
            let [low, ratio, high] = quartiles(ratios.collect());
            outcome.peer = peer.label();
            outcome.ratio = format!("{ratio:.2}");
            outcome.spread = format!("{low:.2}–{high:.2}");
            if let Some(target) = target {
                let as_shown = |value: f64| (value * 100.0).round();
                let met = as_shown(ratio) >= as_shown(target);
                outcome.target = format!("{target:.2} {}", verdict(met));
            }
        }
        outcome
    }

    /// A count of bytes, which needs no race.
    pub(crate) fn bytes(row: String, bytes: f64, most: f64) -> Self {
        let target = format!("{most} B {}", verdict(bytes <= most));
        Self { row, target, ours: format!("{bytes:.1} B"), ..Self::default() }
    }

    pub(crate) fn heading() -> Self {
        Self {
            row: "Row".into(),
            ratio: "Ratio".into(),
            spread: "Spread".into(),
            target: "Target".into(),
            ours: "Ours".into(),
            peer: "Against".into(),
            others: "Others".into(),
        }
    }

    pub(crate) fn to_markdown(&self) -> String {
        let Self { row, ratio, spread, target, ours, peer, others } = self;
        let target = target.replace("missed", "**missed**");
        format!("| {row} | {ratio} | {spread} | {target} | {ours} | {peer} | {others} |\n")
    }

    /// Reads back the row's name and its ratio.
    pub(crate) fn from_markdown(line: &str) -> Option<Self> {
        let mut cells = line.split('|').skip(1).map(|cell| cell.trim().to_owned());
        Some(Self { row: cells.next()?, ratio: cells.next()?, ..Self::default() })
    }

    pub(crate) fn print(&self) {
        let Self { row, ratio, spread, target, ours, peer, others } = self;
        println!(
            "{row:<44} {ratio:>6}  {spread:<11}  {target:<11}  {ours:<19}  {peer:<21}  {others}"
        );
    }
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "missed" }
}

fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    [last / 4, last / 2, last - last / 4].map(|rank| values[rank])
}

fn duration(nanos: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| nanos >= *scale).unwrap_or((1.0, "ns"));
    let value = nanos / scale;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}
