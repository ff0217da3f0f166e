//! The geometry of bar and column charts.
//!
//! Widths are percentages and heights are pixels, so a chart fits any screen while its text
//! keeps its size.

use super::table::Table;
use super::wrapping::wrappable;
use crate::private::shortened;
use askama::Template;
use typomine_text::thousands;

/// The length at which a label or note is cut. Shorter ones wrap if they must.
const LABEL_CHARACTERS: usize = 96;

/// An axis from zero to a round number.
pub struct Scale {
    step: f64,
    steps: u32,
}

impl Scale {
    /// Makes an axis that reaches `largest`. `finest` is the smallest step that makes sense, which
    /// for counts is 1.
    pub fn new(largest: f64, finest: f64) -> Self {
        let rough = (largest / 5.0).max(finest);
        let power = 10_f64.powf(rough.log10().floor());
        let round = [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough);
        let step = round.unwrap_or(10.0) * power;
        Self { step, steps: ((largest / step).ceil() as u32).max(1) }
    }

    /// How far along the axis a value is, in percent.
    fn place(&self, value: f64) -> f64 {
        (10_000.0 * value / (self.step * f64::from(self.steps))).round() / 100.0
    }

    /// The place and label of each tick.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        (0..=self.steps).map(|index| {
            let value = self.step * f64::from(index);
            let label = match self.step {
                1.0.. => thousands(value as u64),
                _ => ((value * 100.0).round() / 100.0).to_string(),
            };
            (self.place(value), label)
        })
    }
}

pub struct Bar {
    label: String,
    note: String,
    value: f64,
    shown: String,
}

impl Bar {
    pub fn count(label: &str, note: &str, count: u64) -> Self {
        Self::new(label, note, count as f64, thousands(count))
    }

    /// Makes a bar of the length `value`, with `shown` written beside it.
    pub fn new(label: &str, note: &str, value: f64, shown: String) -> Self {
        let [label, note] = [label, note].map(|text| shortened(text, LABEL_CHARACTERS));
        Self { label, note, value, shown }
    }
}

/// Horizontal bars, each under its label and value.
#[derive(Template)]
#[template(path = "bars.html", config = "src/report/page/askama.toml")]
pub struct Bars {
    title: &'static str,
    unit: &'static str,
    bars: Vec<Bar>,
    scale: Scale,
}

impl Bars {
    pub fn new(title: &'static str, unit: &'static str, bars: impl Iterator<Item = Bar>) -> Self {
        let bars: Vec<Bar> = bars.collect();
        let largest = bars.iter().map(|bar| bar.value).fold(0.0, f64::max);
        Self { title, unit, bars, scale: Scale::new(largest, 1.0) }
    }
}

pub struct Column {
    pub label: String,
    pub value: f64,
    /// The part of the value that is drawn paler, at the top.
    pub pale: f64,
    pub description: String,
}

/// Vertical bars along an axis of time.
#[derive(Template)]
#[template(path = "columns.html", config = "src/report/page/askama.toml")]
pub struct Columns {
    pub title: &'static str,
    pub x_label: &'static str,
    pub y_label: &'static str,
    pub columns: Vec<Column>,
    pub scale: Scale,
    pub table: Table,
}

impl Columns {
    /// The most labels along the axis. Five as long as `2019-10` fit across a phone.
    const LABELS: usize = 5;

    /// The left edge of a column's slot plus `fraction` of a slot, in percent.
    fn x(&self, index: &usize, fraction: f64) -> String {
        format!("{:.2}%", 100.0 * (*index as f64 + fraction) / self.columns.len() as f64)
    }

    fn is_labelled(&self, index: &usize) -> bool {
        index.is_multiple_of(self.columns.len().div_ceil(Self::LABELS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(largest: f64, finest: f64) -> String {
        Scale::new(largest, finest).ticks().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn axes_end_at_a_round_number() {
        assert_eq!(ticks(0.0, 1.0), "0 1");
        assert_eq!(ticks(3.0, 1.0), "0 1 2 3");
        assert_eq!(ticks(37.0, 1.0), "0 10 20 30 40");
        assert_eq!(ticks(2600.0, 1.0), "0 1,000 2,000 3,000");
        assert_eq!(ticks(0.7, 0.01), "0 0.2 0.4 0.6 0.8");
    }
}
