//! Writes a run's tables into the manual, and redraws its chart.
//!
//! A table goes between `<!-- table: TITLE -->` and `<!-- end -->`. The chart is drawn from the
//! page itself, so it covers the tables of every benchmark program.

use std::fs;

use crate::chart;
use crate::outcome::Outcome;
use crate::suite::Section;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.md");
const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.svg");
const START: &str = "<!-- table: ";
const END: &str = "<!-- end -->";
/// Follows the marker of a table that belongs in the chart.
const CHARTED: &str = "<!-- charted -->";

pub(crate) fn publish(sections: &[Section]) {
    let mut page = fs::read_to_string(PAGE).expect("the page should be readable");
    for Section { title, outcomes, .. } in sections.iter().filter(|section| section.complete) {
        let Some(start) = page.find(&format!("{START}{title} -->")) else {
            println!("docs/performance.md has no place for the table \"{title}\"");
            continue;
        };
        let start = start + page[start..].find('\n').expect("a table should have an end");
        let end = start + page[start..].find(END).expect("a table should have an end");
        page.replace_range(start..end, &format!("\n\n{}\n", table(outcomes)));
    }
    fs::write(CHART, chart::draw(&charted(&page))).expect("the chart should be writable");
    fs::write(PAGE, page).expect("the page should be writable");
}

fn table(outcomes: &[Outcome]) -> String {
    let rows: String = outcomes.iter().map(Outcome::to_markdown).collect();
    format!("{}|---|--:|---|---|---|---|---|\n{rows}", Outcome::heading().to_markdown())
}

fn charted(page: &str) -> Vec<Section> {
    let tables = page.split(START).skip(1).filter_map(|rest| {
        let (title, rest) = rest.split_once(" -->")?;
        let (table, _) = rest.trim_start().strip_prefix(CHARTED)?.split_once(END)?;
        let outcomes = table.trim().lines().skip(2).filter_map(Outcome::from_markdown).collect();
        Some(Section { title: title.to_owned(), outcomes, complete: true })
    });
    tables.collect()
}
