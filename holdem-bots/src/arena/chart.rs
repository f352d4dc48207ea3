//! The graph of winnings, as SVG.

use std::fmt::{self, Display, Formatter};

use super::tally::UNIT;
use super::{ArenaFormat, ArenaResults, Standing};

const WIDTH: f64 = 860.0;
const LEFT: f64 = 84.0;
const RIGHT: f64 = 824.0;
const TOP: f64 = 48.0;
const BOTTOM: f64 = 388.0;
const LEGEND_TOP: f64 = 456.0;
const LEGEND_ROW: f64 = 22.0;
const MOST_POINTS: usize = 800;
const LONGEST_NAME: usize = 48;

/// Colours that stay apart for colour-blind readers, on white and on black. Later bots get dashes too.
const COLOURS: [&str; 6] = ["#0b84cf", "#e06c00", "#009e73", "#cc79a7", "#b39700", "#8a8f98"];
const DASHES: [&str; 3] = ["none", "7 4", "2 4"];

const STYLE: &str = "text{font:13px system-ui,sans-serif;fill:#24292f}.title{font-size:16px;font-weight:600}\
.page{fill:#fff}.grid{stroke:#e1e4e8}.zero{stroke:#6a737d}.bot{fill:none;stroke-width:2;stroke-linejoin:round}\
@media(prefers-color-scheme:dark){text{fill:#e6edf3}.page{fill:#0d1117}.grid{stroke:#2a3038}.zero{stroke:#9aa4af}}";

impl ArenaResults {
    /// Each bot's running winnings, as an SVG picture that stands alone and follows the reader's light or dark theme.
    pub fn svg(&self) -> String {
        let steps: Vec<_> = self.blocks.iter().flat_map(|block| &block.steps).collect();
        let mut points = vec![(0.0, vec![0.0; self.layout.bots])];
        for stretch in steps.chunks(steps.len().div_ceil(MOST_POINTS).max(1)) {
            let (mut plays, mut totals) = points[points.len() - 1].clone();
            for step in stretch {
                plays += step.plays as f64;
                totals.iter_mut().zip(&step.won).for_each(|(total, &won)| *total += won as f64 / UNIT);
            }
            points.push((plays, totals));
        }
        let totals = || points.iter().flat_map(|(_, totals)| totals).copied();
        let across = Axis::new(0.0, points[points.len() - 1].0, LEFT, RIGHT);
        let up = Axis::new(totals().fold(0.0, f64::min), totals().fold(0.0, f64::max), BOTTOM, TOP).widened_to_ticks();
        let is_tournament = matches!(self.run.settings.format, ArenaFormat::SitAndGo(_));
        Chart { standings: self.standings(), points, across, up, is_tournament }.to_string()
    }
}

#[derive(Clone, Copy)]
struct Axis {
    least: f64,
    most: f64,
    /// 1, 2 or 5 times a power of ten.
    tick: f64,
    start: f64,
    end: f64,
}

impl Axis {
    const MOST_TICKS: f64 = 8.0;

    fn new(least: f64, most: f64, start: f64, end: f64) -> Self {
        let most = most.max(least + 1.0);
        let decades = std::iter::successors(Some(1.0), |decade| Some(decade * 10.0));
        let mut ticks = decades.flat_map(|decade| [decade, 2.0 * decade, 5.0 * decade]);
        let tick = ticks.find(|tick| tick * Self::MOST_TICKS >= most - least).unwrap_or(1.0);
        Self { least, most, tick, start, end }
    }

    fn widened_to_ticks(self) -> Self {
        let (least, most) = ((self.least / self.tick).floor(), (self.most / self.tick).ceil());
        Self { least: least * self.tick, most: most * self.tick, ..self }
    }

    fn place(self, value: f64) -> f64 {
        self.start + (self.end - self.start) * (value - self.least) / (self.most - self.least)
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        ((self.least / self.tick).ceil() as i64..=(self.most / self.tick) as i64)
            .map(move |step| step as f64 * self.tick)
    }
}

struct Chart {
    standings: Vec<Standing>,
    /// The hands or games so far, and each bot's winnings.
    points: Vec<(f64, Vec<f64>)>,
    across: Axis,
    up: Axis,
    is_tournament: bool,
}

impl Chart {
    fn write_axes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for value in self.up.ticks() {
            let (y, class) = (self.up.place(value), if value == 0.0 { "zero" } else { "grid" });
            writeln!(f, r#"<path class="{class}" d="M{LEFT} {y:.1}H{RIGHT}"/>"#)?;
            writeln!(f, r#"<text x="{}" y="{:.1}" text-anchor="end">{}</text>"#, LEFT - 8.0, y + 4.0, short(value))?;
        }
        for value in self.across.ticks() {
            let (x, y) = (self.across.place(value), BOTTOM + 20.0);
            writeln!(f, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{}</text>"#, short(value))?;
        }
        let (x, y, plays) =
            (f64::midpoint(LEFT, RIGHT), BOTTOM + 42.0, if self.is_tournament { "games" } else { "hands" });
        writeln!(f, r#"<text x="{x}" y="{y}" text-anchor="middle">{plays} played</text>"#)
    }

    fn write_bot(&self, f: &mut Formatter<'_>, bot: usize, standing: &Standing) -> fmt::Result {
        let (colour, dashes) = (COLOURS[bot % COLOURS.len()], DASHES[bot / COLOURS.len() % DASHES.len()]);
        let pen = format!(r#"class="bot" stroke="{colour}" stroke-dasharray="{dashes}""#);
        write!(f, r#"<polyline {pen} points=""#)?;
        for (plays, totals) in &self.points {
            write!(f, "{:.1},{:.1} ", self.across.place(*plays), self.up.place(totals[bot]))?;
        }
        let rate = match &standing.finishes {
            Some(finishes) => format!("{} % return", finishes.roi_percent),
            None => format!("{} bb/100", standing.bb_per_100),
        };
        let y = LEGEND_TOP + LEGEND_ROW * bot as f64;
        writeln!(f, r#""/>"#)?;
        writeln!(f, r#"<path {pen} d="M{LEFT} {}h28"/>"#, y - 4.0)?;
        writeln!(f, r#"<text x="{}" y="{y}" text-anchor="end">{rate}</text>"#, LEFT + 220.0)?;
        writeln!(f, r#"<text x="{}" y="{y}">{}</text>"#, LEFT + 240.0, escaped(&standing.name))
    }
}

impl Display for Chart {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let height = LEGEND_TOP + LEGEND_ROW * self.standings.len() as f64;
        let title = if self.is_tournament { "Buy-ins won" } else { "Big blinds won" };
        let size = format!(r#"width="{WIDTH}" height="{height}""#);
        writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {WIDTH} {height}" role="img">"#)?;
        writeln!(f, "<title>{title}</title>\n<style>{STYLE}</style>")?;
        writeln!(f, r#"<rect class="page" {size}/>"#)?;
        writeln!(f, r#"<text class="title" x="{LEFT}" y="28">{title}</text>"#)?;
        self.write_axes(f)?;
        self.standings.iter().enumerate().try_for_each(|(bot, standing)| self.write_bot(f, bot, standing))?;
        writeln!(f, "</svg>")
    }
}

fn short(value: f64) -> String {
    match value.abs() {
        1e9.. => format!("{}G", value / 1e9),
        1e6.. => format!("{}M", value / 1e6),
        1e3.. => format!("{}k", value / 1e3),
        _ => format!("{value}"),
    }
}

fn escaped(name: &str) -> String {
    let is_xml = |symbol: &char| !symbol.is_control() && !matches!(symbol, '\u{fffe}' | '\u{ffff}');
    let name: String = name.chars().filter(is_xml).take(LONGEST_NAME).collect();
    name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
