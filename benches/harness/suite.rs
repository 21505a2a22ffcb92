//! The rows of one benchmark program, and its command line.

use std::time::Duration;

use crate::Race;
use crate::outcome::Outcome;

/// How long a row is given, unless its fewest rounds take longer.
const BUDGET: Duration = Duration::from_millis(500);

/// Runs rows and prints them, in sections.
#[derive(Debug)]
pub struct Suite {
    filters: Vec<String>,
    sections: Vec<Section>,
}

#[derive(Debug)]
struct Section {
    title: String,
    outcomes: Vec<Outcome>,
}

impl Suite {
    /// Takes filters from the command line. A row runs if its section's title or its name contains
    /// each of them, in any letter case.
    pub fn from_args() -> Self {
        let filters = std::env::args().skip(1).filter(|argument| argument != "--bench");
        Self { filters: filters.map(|word| word.to_lowercase()).collect(), sections: Vec::new() }
    }

    /// Starts a table.
    pub fn section(&mut self, title: &str) {
        self.sections.push(Section { title: title.to_owned(), outcomes: Vec::new() });
    }

    /// Starts a row of the current table.
    pub fn row(&mut self, name: impl Into<String>) -> Row<'_> {
        Row { suite: self, name: name.into(), target: None, operations: 1 }
    }

    /// Ends the run.
    pub fn finish(self) {
        if self.sections.iter().all(|section| section.outcomes.is_empty()) {
            println!("no row here matches {:?}", self.filters);
        }
    }

    fn current(&mut self) -> &mut Section {
        self.sections.last_mut().expect("a row needs a section")
    }

    fn selects(&mut self, row: &str) -> bool {
        let text = format!("{}: {row}", self.current().title).to_lowercase();
        self.filters.iter().all(|filter| text.contains(filter))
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

    /// Lets `enter` set the contenders up and races them, unless the row is filtered out.
    pub fn run<'a>(self, enter: impl FnOnce(&mut Race<'a>)) {
        if self.suite.selects(&self.name) {
            let mut race = Race::default();
            enter(&mut race);
            let times = race.run(&self.name, self.operations, BUDGET);
            self.suite.record(Outcome::new(self.name, self.target, times));
        }
    }
}
