//! How long typos lived, and who fixed them.

use super::BARS;
use super::charts::{Bar, Bars};
use crate::report::figures::{Age, Fixer, Lifespan};
use crate::text::{counted, thousands};

pub struct Lifetimes {
    pub ages: Vec<Age>,
    pub contexts: Vec<Lifespan>,
    pub projects: Vec<Lifespan>,
    pub fixers: Vec<Fixer>,
}

impl Lifetimes {
    pub(super) fn typos(&self) -> u64 {
        self.ages.iter().map(|age| age.typos).sum()
    }

    pub(super) fn age_chart(&self) -> Bars {
        let oldest = self.ages.iter().rposition(|age| age.typos > 0).unwrap_or(0);
        let ages = self.ages.iter().take(oldest + 1);
        let bars =
            ages.map(|age| Bar::count(&age.lifetime, &format!("{}%", age.percent), age.typos));
        Bars::new("Typos by age when fixed", "Typos", bars)
    }

    pub(super) fn context_chart(&self) -> Bars {
        median_chart("Lifetime by kind of text", &self.contexts)
    }

    pub(super) fn project_chart(&self) -> Bars {
        median_chart("Lifetime by project", &self.projects)
    }

    pub(super) fn fixer_chart(&self) -> Bars {
        let bars = self.fixers.iter().map(|row| {
            let note = format!("{}, median {}", typos(row.typos), days(row.median_days));
            Bar::new(&row.fixed_by, &note, row.percent, format!("{}%", row.percent))
        });
        Bars::new("Who fixed them", "Percent of typos", bars)
    }

    pub(super) fn self_fixed_chart(&self) -> Bars {
        let bars = self.projects.iter().take(BARS).filter_map(|row| {
            let percent = row.self_fixed_percent?;
            Some(Bar::new(name(row), "", percent, format!("{percent}%")))
        });
        Bars::new("Typos fixed by their own author", "Percent of typos", bars)
    }
}

fn median_chart(title: &'static str, groups: &[Lifespan]) -> Bars {
    let bars = groups.iter().take(BARS).map(|row| {
        let [low, high] = [row.lower_quartile_days, row.upper_quartile_days].map(thousands);
        let note = format!("{}, quartiles {low} and {high}", typos(row.typos));
        Bar::new(name(row), &note, row.median_days as f64, days(row.median_days))
    });
    Bars::new(title, "Median days until the fix", bars)
}

fn name(row: &Lifespan) -> &str {
    row.name.as_deref().unwrap_or("(not known)")
}

fn typos(count: u64) -> String {
    counted(count, "typo", "typos")
}

fn days(count: u64) -> String {
    counted(count, "day", "days")
}
