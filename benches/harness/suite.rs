//! The rows of one benchmark program, and its command line.

use crate::Race;
use crate::outcome::Outcome;
use crate::race::Rounds;

/// Runs rows and prints them, in sections.
#[derive(Debug)]
pub struct Suite {
    filters: Vec<String>,
    publish: bool,
    sections: Vec<Section>,
}

#[derive(Debug)]
pub(crate) struct Section {
    pub(crate) title: String,
    pub(crate) outcomes: Vec<Outcome>,
    /// No row was filtered out.
    pub(crate) complete: bool,
}

impl Suite {
    /// Takes filters from the command line. A row runs if its section's title or its name contains
    /// each of them, in any letter case. `--publish` writes the tables that ran in full into
    /// docs/performance.md.
    pub fn from_args() -> Self {
        let arguments = std::env::args().skip(1).map(|argument| argument.to_lowercase());
        let (flags, filters): (Vec<_>, Vec<_>) = arguments.partition(|word| word.starts_with("--"));
        let publish = flags.iter().any(|flag| flag == "--publish");
        let known = flags.iter().all(|flag| flag == "--publish" || flag == "--bench");
        if !known {
            eprintln!("the arguments are words that a row must contain, and --publish");
            std::process::exit(2);
        }
        Self { filters, publish, sections: Vec::new() }
    }

    /// Starts a table.
    pub fn section(&mut self, title: &str) {
        self.sections.push(Section {
            title: title.to_owned(),
            outcomes: Vec::new(),
            complete: true,
        });
    }

    /// Starts a row of the current table.
    pub fn row(&mut self, name: impl Into<String>) -> Row<'_> {
        Row { suite: self, name: name.into(), target: None, operations: 1, rounds: Rounds::USUAL }
    }

    /// Adds a row for a count of bytes that should be at most `most`.
    pub fn bytes(&mut self, name: &str, most: f64, count: impl FnOnce() -> f64) {
        if self.selects(name) {
            self.record(Outcome::bytes(name.to_owned(), count(), most));
        }
    }

    /// Ends the run.
    pub fn finish(self) {
        if self.sections.iter().all(|section| section.outcomes.is_empty()) {
            println!("no row here matches {:?}", self.filters);
        }
        if self.publish {
            crate::publish::publish(&self.sections);
        }
    }

    fn current(&mut self) -> &mut Section {
        self.sections.last_mut().expect("a row needs a section")
    }

    fn selects(&mut self, row: &str) -> bool {
        let text = format!("{}: {row}", self.current().title).to_lowercase();
        let selected = self.filters.iter().all(|filter| text.contains(filter));
        self.current().complete &= selected;
        selected
    }

    fn record(&mut self, outcome: Outcome) {
        let section = self.current();
        if section.outcomes.is_empty() {
            println!("\n{}", section.title);
            Outcome::heading().print();
        }
        outcome.print();
        section.outcomes.push(outcome);
    }
}

/// A row that has yet to run.
#[derive(Debug)]
#[must_use = "call `run`"]
pub struct Row<'a> {
    suite: &'a mut Suite,
    name: String,
    target: Option<f64>,
    operations: usize,
    rounds: Rounds,
}

impl Row<'_> {
    /// Sets the least ratio that will do. "Within 1.5 times the peer" is `1.0 / 1.5`.
    pub fn target(mut self, ratio: impl Into<Option<f64>>) -> Self {
        self.target = ratio.into();
        self
    }

    /// Sets how many operations one turn does, so that times are shown for one.
    pub fn per(mut self, operations: usize) -> Self {
        self.operations = operations;
        self
    }

    /// Runs only three rounds, for turns that take seconds.
    pub fn slow(mut self) -> Self {
        self.rounds = Rounds::FEW;
        self
    }

    /// Lets `enter` set the contenders up and races them, unless the row is filtered out.
    pub fn run<'a>(self, enter: impl FnOnce(&mut Race<'a>)) {
        if self.suite.selects(&self.name) {
            let mut race = Race::default();
            enter(&mut race);
            let times = race.run(&self.name, self.operations, self.rounds);
            self.suite.record(Outcome::new(self.name, self.target, times));
        }
    }
}
