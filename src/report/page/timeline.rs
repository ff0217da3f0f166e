//! Fixes over time: by year, or by month if the history is short.

use super::charts::{Column, Columns, Scale};
use crate::report::figures::{Month, Share, Year, continuous};
use crate::text::{counted, thousands};

const MOST_PERIODS: usize = 60;
const FEWEST_YEARS: usize = 4;

pub struct Timeline {
    /// `Year` or `Month`.
    pub unit: &'static str,
    periods: Vec<(String, Share)>,
}

impl Timeline {
    /// Nothing if the fixes span too few years for a chart.
    pub fn by_year(years: &[Year]) -> Option<Self> {
        let years: Vec<_> = years.iter().map(|row| (row.year, row.share)).collect();
        let years = continuous(&years, MOST_PERIODS);
        let periods = years.iter().map(|(year, share)| (year.to_string(), *share)).collect();
        (years.len() >= FEWEST_YEARS).then_some(Self { unit: "Year", periods })
    }

    /// Nothing if no fix has a date.
    pub fn by_month(months: &[Month]) -> Option<Self> {
        let number = |row: &Month| {
            let (year, month) = row.month.split_once('-')?;
            Some((year.parse::<i64>().ok()? * 12 + month.parse::<i64>().ok()? - 1, row.share))
        };
        let months: Vec<_> = months.iter().filter_map(number).collect();
        let periods: Vec<_> = continuous(&months, MOST_PERIODS)
            .iter()
            .map(|(month, share)| (format!("{}-{:02}", month / 12, month % 12 + 1), *share))
            .collect();
        (!periods.is_empty()).then_some(Self { unit: "Month", periods })
    }

    /// The period with most fixes.
    pub fn peak(&self) -> Option<&(String, Share)> {
        self.periods.iter().max_by_key(|(_, share)| share.fixes)
    }

    pub fn fixes_chart(&self) -> Columns {
        self.chart("Fixes over time", "Fixes", 1.0, |share| {
            let mut text = counted(share.fixes, "fix", "fixes");
            if share.silent_fixes > 0 {
                text += &format!(", {} silent", thousands(share.silent_fixes));
            }
            (share.fixes as f64, share.silent_fixes as f64, text)
        })
    }

    pub fn share_chart(&self) -> Columns {
        self.chart("The share of changes that fix a typo", "Percent of changes", 0.01, |share| {
            let changes = counted(share.changes, "change", "changes");
            (share.percent, 0.0, format!("{}% of {changes}", share.percent))
        })
    }

    /// `measure` gives a column's value, its pale part, and both in words.
    fn chart(
        &self,
        title: &'static str,
        y_label: &'static str,
        finest_step: f64,
        measure: impl Fn(&Share) -> (f64, f64, String),
    ) -> Columns {
        let column = |(label, share): &(String, Share)| {
            let (value, pale, text) = measure(share);
            Column { label: label.clone(), value, pale, description: format!("{label}: {text}") }
        };
        let columns: Vec<Column> = self.periods.iter().map(column).collect();
        let largest = columns.iter().map(|column| column.value).fold(0.0, f64::max);
        let scale = Scale::new(largest, finest_step);
        Columns { title, x_label: self.unit, y_label, columns, scale }
    }
}
