//! A bar chart of ratios, as SVG.

use crate::suite::Section;

const WIDTH: f64 = 760.0;
const LINE: f64 = 18.0;
const TOP: f64 = 52.0;
/// Where the labels end.
const MARGIN: f64 = 270.0;
const TICKS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
/// The distance between ticks.
const DOUBLING: f64 = 66.0;

/// The scale is logarithmic, so that twice as fast and twice as slow are equally long.
fn x(ratio: f64) -> f64 {
    let (least, most) = (TICKS[0], TICKS[TICKS.len() - 1]);
    (MARGIN + 20.0 + DOUBLING * (ratio.clamp(least, most) / least).log2()).round()
}

fn text(x: f64, y: f64, style: &str, content: &str) -> String {
    let content = content.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x='{x}' y='{y}' {style}>{content}</text>\n")
}

fn bar(y: f64, row: &str, ratio: f64) -> String {
    let (left, right) = (x(ratio.min(1.0)), x(ratio.max(1.0)));
    let colour = if ratio >= 1.0 { "#2b7bba" } else { "#d9730d" };
    let (top, width) = (y - 10.0, right - left);
    text(MARGIN, y, "text-anchor='end'", row)
        + &format!("<rect x='{left}' y='{top}' width='{width}' height='12' fill='{colour}'/>\n")
        + &text(right + 5.0, y, "", &format!("{ratio:.2}"))
}

pub(crate) fn draw(sections: &[Section]) -> String {
    let (mut y, mut bars) = (TOP, String::new());
    for section in sections {
        y += LINE + 6.0;
        bars += &text(10.0, y, "font-weight='bold'", &section.title);
        for outcome in &section.outcomes {
            if let Ok(ratio) = outcome.ratio.parse() {
                y += LINE;
                bars += &bar(y, &outcome.row, ratio);
            }
        }
    }
    let height = y + LINE;
    let mut axis = text(x(2.0), 20.0, "text-anchor='middle'", "Speed against the fastest peer");
    for tick in TICKS {
        let colour = if tick == 1.0 { "#555" } else { "#e2e2e2" };
        axis += &text(x(tick), TOP - 8.0, "text-anchor='middle'", &format!("{tick}×"));
        axis += &format!("<path d='M{} {TOP}V{}' stroke='{colour}'/>\n", x(tick), y + 6.0);
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{height}' \
         font-family='sans-serif' font-size='12' fill='#222'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{axis}{bars}</svg>\n"
    )
}
