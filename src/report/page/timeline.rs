//! Fixes over time: by year, or by month if the history is short.

use super::charts::{Column, Columns, Scale};
use super::rates::rate_table;
use super::table::Table;
use crate::report::figures::{Month, Share, Year, continuous, leaders, listed};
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

    /// `The busiest was 2019, with 40.`
    pub fn busiest(&self) -> String {
        let first = leaders(&self.periods, |(_, share)| share.fixes);
        let names = listed(first.iter().map(|(name, _)| name.clone()), first.len());
        let fixes = thousands(first.first().map_or(0, |(_, share)| share.fixes));
        match first.len() {
            1 => format!("The busiest was {names}, with {fixes}."),
            _ => format!("The busiest were {names}, with {fixes} each."),
        }
    }

    pub fn fixes(&self) -> u64 {
        self.periods.iter().map(|(_, share)| share.fixes).sum()
    }

    pub fn fixes_chart(&self) -> Columns {
        let rows = self.periods.iter().map(|(label, Share { fixes, silent_fixes, .. })| {
            [
                label.clone(),
                thousands(*fixes),
                thousands(fixes - silent_fixes),
                thousands(*silent_fixes),
            ]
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

    /// Silent fixes are drawn only if `all_searched`: else periods would differ by what was read.
    pub fn share_chart(&self, all_searched: bool) -> Columns {
        let table = rate_table(self.unit, self.periods.iter().cloned());
        let title = "The share of changes that fix a typo";
        self.chart(title, "Percent of changes", 0.01, table, |share| {
            let percent = if all_searched { share.percent } else { share.announced_percent };
            let changes = counted(share.changes, "change", "changes");
            (percent, percent - share.announced_percent, format!("{percent}% of {changes}"))
        })
    }

    /// `measure` gives a column's value, its pale part, and both in words.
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
