//! Line charts stacked over one time axis, as SVG.

use std::fmt::{self, Formatter};

use hazumi::Vec2;

use super::series::Series;
use crate::picture::markup::escape;

/// From Okabe and Ito's set, which colour-blind readers can tell apart.
const COLORS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
pub const MOST_SERIES: usize = COLORS.len();

const WIDTH: f64 = 860.0;
const LEFT: f64 = 76.0;
const RIGHT: f64 = 720.0;
const TOP: f64 = 66.0;
const PANEL_HEIGHT: f64 = 120.0;
const PANEL_PITCH: f64 = 156.0;

pub struct Panel {
    pub title: &'static str,
    pub series: Vec<Series>,
    pub downwards: bool,
}

pub struct Chart {
    pub title: String,
    pub seconds: f64,
    pub panels: Vec<Panel>,
}

/// A range marked at round numbers.
struct Axis {
    low: f64,
    high: f64,
    tick: f64,
}

impl Axis {
    fn new(low: f64, high: f64, most_ticks: f64) -> Self {
        let least = (high - low) / most_ticks;
        let decade = libm::exp10(libm::log10(least).floor());
        let tick = [1.0, 2.0, 5.0].map(|factor| factor * decade).into_iter().find(|&tick| tick >= least);
        Self { low, high, tick: tick.unwrap_or(10.0 * decade) }
    }

    /// Widened to whole ticks, and enough that rounding noise lies flat.
    fn holding(values: impl Iterator<Item = f64>) -> Self {
        let (low, high) =
            values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let margin =
            if high - low <= 1e-6 * high.abs().max(1.0) { (0.01 * high.abs()).max(1.0) } else { 0.0 };
        let Self { low, high, tick } = Self::new(low - margin, high + margin, 4.0);
        Self { low: (low / tick).floor() * tick, high: (high / tick).ceil() * tick, tick }
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        let count = ((self.high - self.low) / self.tick + 1e-6) as u32;
        (0..=count).map(|index| ((self.low / self.tick).round() + f64::from(index)) * self.tick + 0.0)
    }

    fn label(&self, value: f64) -> String {
        let decimals = |unit: f64| (-libm::log10(self.tick / unit) - 1e-9).ceil().max(0.0) as usize;
        if value.abs() < 1e6 {
            format!("{value:.*}", decimals(1.0))
        } else {
            format!("{value:.*e}", decimals(libm::exp10(libm::log10(value.abs()).floor())))
        }
    }
}

fn text(f: &mut Formatter, [x, y]: [f64; 2], attributes: &str, words: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escape(words))
}

fn shortened(words: &str, most: usize) -> String {
    if words.chars().count() > most {
        words.chars().take(most - 1).chain(['…']).collect()
    } else {
        words.into()
    }
}

impl Chart {
    pub fn size(&self) -> Vec2 {
        Vec2::new(WIDTH, TOP + PANEL_PITCH * self.panels.len() as f64 + 14.0)
    }
}

impl Panel {
    fn write(&self, f: &mut Formatter, top: f64, time: &Axis) -> fmt::Result {
        let axis = Axis::holding(self.series.iter().flat_map(Series::samples).map(|[_, value]| value));
        let x = |seconds| LEFT + (RIGHT - LEFT) * time.share(seconds);
        let y = |value| {
            top + PANEL_HEIGHT * if self.downwards { axis.share(value) } else { 1.0 - axis.share(value) }
        };
        text(f, [LEFT, top - 9.0], r##"fill="#111827""##, self.title)?;
        let uprights = time.ticks().map(|tick| format!("M{:.1} {top}v{PANEL_HEIGHT}", x(tick)));
        let grid: String =
            axis.ticks().map(|tick| format!("M{LEFT} {:.1}H{RIGHT}", y(tick))).chain(uprights).collect();
        writeln!(f, r##"<path d="{grid}" stroke="#e5e7eb"/>"##)?;
        for tick in axis.ticks() {
            text(f, [LEFT - 8.0, y(tick) + 4.0], r#"text-anchor="end""#, &axis.label(tick))?;
        }
        // In reverse, so that the first lies on top.
        for (index, (series, color)) in self.series.iter().zip(COLORS).enumerate().rev() {
            let points =
                series.samples().into_iter().map(|[time, value]| format!("{:.1},{:.1} ", x(time), y(value)));
            let pen = format!(r#"fill="none" stroke="{color}" stroke-width="1.5""#);
            writeln!(f, r#"<polyline points="{}" {pen}/>"#, points.collect::<String>().trim_end())?;
            let row = top + 8.0 + 18.0 * index as f64;
            writeln!(f, r#"<path d="M{} {row}h14" {pen}/>"#, RIGHT + 12.0)?;
            text(f, [RIGHT + 32.0, row + 4.0], "", &shortened(&series.name, 14))?;
        }
        Ok(())
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let height = self.size().y;
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" "#
        )?;
        writeln!(f, r##"font-family="monospace" font-size="12" fill="#4b5563" stroke-linejoin="round">"##)?;
        writeln!(
            f,
            r##"<title>{}</title><rect width="100%" height="100%" fill="#fff"/>"##,
            escape(&self.title)
        )?;
        text(f, [LEFT, 28.0], r##"font-size="16" fill="#111827""##, &shortened(&self.title, 76))?;
        let time = Axis::new(0.0, self.seconds, 10.0);
        for (index, panel) in self.panels.iter().enumerate() {
            panel.write(f, TOP + PANEL_PITCH * index as f64, &time)?;
        }
        let centred = r#"text-anchor="middle""#;
        for tick in time.ticks() {
            text(f, [LEFT + (RIGHT - LEFT) * time.share(tick), height - 32.0], centred, &time.label(tick))?;
        }
        text(f, [(LEFT + RIGHT) / 2.0, height - 12.0], centred, "time, s")?;
        writeln!(f, "</svg>")
    }
}
