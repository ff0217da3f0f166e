//! Charts the fixes over time: by year, or by month if the history is short.

use super::charts::{Column, Columns, Scale};
use super::rates::rate_table;
use super::table::Table;
use crate::report::figures::{Month, Share, Year, continuous, leaders, listed};
use std::collections::BTreeMap;
use typomine_text::{counted, thousands};

const MOST_PERIODS: usize = 60;
const FEWEST_YEARS: usize = 4;

pub struct Timeline {
    /// The name of one period, which is `Year` or `Month`.
    pub unit: &'static str,
    /// The periods that the charts draw.
    periods: Vec<(String, Share)>,
    /// The rows of the tables: the charted periods, and any others that have changes.
    pub rows: Vec<(String, Share)>,
}

impl Timeline {
    /// Returns `None` if the history spans too few years for a chart.
    pub fn by_year(years: &[Year]) -> Option<Self> {
        let years: Vec<_> = years.iter().map(|row| (row.year, row.share)).collect();
        let timeline = Self::new("Year", &years, |year| year.to_string());
        (timeline.periods.len() >= FEWEST_YEARS).then_some(timeline)
    }

    /// Returns `None` if no fix has a date.
    pub fn by_month(months: &[Month]) -> Option<Self> {
        let number = |row: &Month| {
            let (year, month) = row.month.split_once('-')?;
            Some((year.parse::<i64>().ok()? * 12 + month.parse::<i64>().ok()? - 1, row.share))
        };
        let months: Vec<_> = months.iter().filter_map(number).collect();
        let label = |month: i64| format!("{}-{:02}", month / 12, month % 12 + 1);
        let timeline = Self::new("Month", &months, label);
        (!timeline.periods.is_empty()).then_some(timeline)
    }

    fn new(unit: &'static str, numbered: &[(i64, Share)], label: fn(i64) -> String) -> Self {
        let charted = continuous(numbered, MOST_PERIODS);
        let all: BTreeMap<i64, Share> = charted.iter().chain(numbered).copied().collect();
        let labelled = |(number, share)| (label(number), share);
        let periods = charted.into_iter().map(labelled).collect();
        Self { unit, periods, rows: all.into_iter().map(labelled).collect() }
    }

    /// Names the period with the most fixes: `The busiest was 2019, with 40.`
    pub fn busiest(&self) -> String {
        let first = leaders(&self.periods, |(_, share)| share.fixes);
        let names = listed(first.iter().map(|(name, _)| name.clone()), first.len());
        let fixes = thousands(first.first().map_or(0, |(_, share)| share.fixes));
        match first.len() {
            1 => format!("The busiest was {names}, with {fixes}."),
            _ => format!("The busiest were {names}, with {fixes} each."),
        }
    }

    pub fn fixes_chart(&self) -> Columns {
        let rows = self.rows.iter().map(|(label, share)| {
            let silent = match share.is_silence_unsearched() {
                true => "not searched".to_owned(),
                false => thousands(share.silent_fixes),
            };
            let announced = thousands(share.fixes - share.silent_fixes);
            [label.clone(), thousands(share.fixes), announced, silent]
        });
        let table = Table::new([self.unit, "Fixes", "Announced", "Silent"], rows);
        self.chart("Fixes over time", "Fixes", 1.0, table, |share| {
            let mut text = counted(share.fixes, "fix", "fixes");
            if share.silent_fixes > 0 {
                text += &format!(", {} silent", thousands(share.silent_fixes));
            }
            (share.fixes as f64, share.silent_fixes as f64, text)
        })
    }

    /// Charts the share of changes that fix a typo. Silent fixes are drawn only if every change was
    /// searched, since periods would otherwise differ by how they were read.
    pub fn share_chart(&self, all_searched: bool) -> Columns {
        let table = rate_table(self.unit, self.rows.iter().cloned());
        let title = "The share of changes that fix a typo";
        self.chart(title, "Percent of changes", 0.01, table, |share| {
            let percent = if all_searched { share.percent } else { share.announced_percent };
            let changes = counted(share.changes, "change", "changes");
            (percent, percent - share.announced_percent, format!("{percent}% of {changes}"))
        })
    }

    /// Builds one chart. `measure` gives a column's value, its pale part, and both in words.
    fn chart(
        &self,
        title: &'static str,
        y_label: &'static str,
        finest_step: f64,
        table: Table,
        measure: impl Fn(&Share) -> (f64, f64, String),
    ) -> Columns {
        let column = |(label, share): &(String, Share)| {
            let (value, pale, text) = measure(share);
            Column { label: label.clone(), value, pale, description: format!("{label}: {text}") }
        };
        let columns: Vec<Column> = self.periods.iter().map(column).collect();
        let largest = columns.iter().map(|column| column.value).fold(0.0, f64::max);
        let scale = Scale::new(largest, finest_step);
        Columns { title, x_label: self.unit, y_label, columns, scale, table }
    }
}
