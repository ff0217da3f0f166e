//! The rows of the library's queries, typed. `stats --json` writes some of them as they are.

use crate::text::thousands;
use serde::{Deserialize, Serialize};

pub const NAMES_LISTED: usize = 3;

#[derive(Deserialize, Serialize)]
pub struct Overview {
    pub sources: u64,
    pub messages: u64,
    pub changes: u64,
    pub announced_changes: u64,
    pub edits: u64,
    pub pairs: u64,
    pub fixing_changes: u64,
    pub fixes: u64,
    pub entries: u64,
    pub doubtful: u64,
    pub problems: u64,
    pub first_date: Option<String>,
    pub last_date: Option<String>,
    #[serde(skip_serializing)]
    pub searched_changes: u64,
    #[serde(skip_serializing)]
    pub misspellings: u64,
}

impl Overview {
    /// `2007 to 2019`, `2019`, or nothing if no change has a date.
    pub fn years(&self) -> Option<String> {
        let first = self.first_date.as_ref()?.get(..4)?;
        let last = self.last_date.as_ref()?.get(..4)?;
        Some(if first == last { first.to_owned() } else { format!("{first} to {last}") })
    }
}

#[derive(Deserialize, Serialize)]
pub struct Common {
    pub misspelling: String,
    pub correction: String,
    pub fixes: u64,
    pub occurrences: u64,
}

#[derive(Deserialize, Serialize)]
pub struct ClassTally {
    pub class: String,
    pub pairs: u64,
    pub fixes: u64,
    pub example: String,
}

/// How many of some group of changes fix typos.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Share {
    pub changes: u64,
    pub fixing_changes: u64,
    pub percent: f64,
    pub fixes: u64,
    pub silent_fixes: u64,
    pub searched: u64,
    pub announced_percent: f64,
    pub silent_percent: Option<f64>,
}

#[derive(Deserialize, Serialize)]
pub struct Year {
    pub year: i64,
    #[serde(flatten)]
    pub share: Share,
}

#[derive(Deserialize)]
pub struct Month {
    pub month: String,
    #[serde(flatten)]
    pub share: Share,
}

#[derive(Deserialize)]
pub struct Project {
    pub project: Option<String>,
    #[serde(flatten)]
    pub share: Share,
}

#[derive(Deserialize)]
pub struct HardWord {
    pub word: String,
    pub ways: u64,
    pub misspellings: String,
}

#[derive(Deserialize)]
pub struct SlipTally {
    pub slip: String,
    pub fixes: u64,
    pub example: String,
}

#[derive(Deserialize)]
pub struct Confusion {
    pub typed: char,
    pub meant: char,
    pub fixes: u64,
    pub example: String,
}

#[derive(Deserialize)]
pub struct Directory {
    pub project: Option<String>,
    pub directory: String,
    pub fixes: u64,
}

/// A row of any query that counts fixes by one name.
#[derive(Deserialize)]
pub struct Tally {
    #[serde(alias = "context", alias = "file_type", alias = "author")]
    pub name: String,
    pub fixes: u64,
}

#[derive(Deserialize)]
pub struct Comeback {
    pub misspelling: String,
    pub path: String,
    pub fixes: u64,
    pub first_fixed: String,
    pub last_fixed: String,
}

#[derive(Deserialize)]
pub struct RealWord {
    pub written: String,
    pub meant: String,
    pub fixes: u64,
}

#[derive(Deserialize)]
pub struct Ambiguity {
    pub misspelling: String,
    pub corrections: String,
}

/// The fixes that were announced, or those that were silent.
#[derive(Deserialize)]
pub struct Manner {
    pub kind: String,
    pub fixes: u64,
    pub changes: u64,
}

/// The typos that were fixed at about one age.
#[derive(Deserialize)]
pub struct Age {
    pub lifetime: String,
    pub typos: u64,
    pub percent: f64,
}

/// How long the typos of one context or project lived.
#[derive(Deserialize)]
pub struct Lifespan {
    #[serde(alias = "context", alias = "project")]
    pub name: Option<String>,
    pub typos: u64,
    pub lower_quartile_days: u64,
    pub median_days: u64,
    pub upper_quartile_days: u64,
    pub self_fixed_percent: Option<f64>,
}

/// The typos that their own authors fixed, or those that others did.
#[derive(Deserialize)]
pub struct Fixer {
    pub fixed_by: String,
    pub typos: u64,
    pub percent: f64,
    pub median_days: u64,
}

/// All the rows that share first place, in their order.
pub fn leaders<T>(rows: &[T], score: impl Fn(&T) -> u64) -> Vec<&T> {
    let best = rows.iter().map(&score).max();
    rows.iter().filter(|row| Some(score(row)) == best).collect()
}

/// `a`, `a and b`, `a, b and c`, or `a, b, c and 9 more` if `total` is 12.
pub fn listed(names: impl IntoIterator<Item = String>, total: usize) -> String {
    let mut names: Vec<String> = names.into_iter().take(NAMES_LISTED).collect();
    if total > names.len() {
        names.push(format!("{} more", thousands((total - names.len()) as u64)));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// Numbered periods from the first fix to the last, at most `most` of them, with
/// the gaps filled: a chart that skipped a quiet year would distort time.
pub fn continuous(periods: &[(i64, Share)], most: usize) -> Vec<(i64, Share)> {
    let with_fixes = || periods.iter().filter(|(_, share)| share.fixes > 0).map(|(at, _)| *at);
    // Of the spans that fit, the one with most fixes, so that one absurd date cannot hide the rest.
    let span = |last: i64| last - most as i64 + 1..=last;
    let fixes_up_to = |last: &i64| -> u64 {
        let inside = periods.iter().filter(|(at, _)| span(*last).contains(at));
        inside.map(|(_, share)| share.fixes).sum()
    };
    let Some(last) = with_fixes().max_by_key(fixes_up_to) else { return Vec::new() };
    let first = with_fixes().find(|at| span(last).contains(at)).unwrap_or(last);
    let share = |at| periods.iter().find(|period| period.0 == at).map(|period| period.1);
    (first..=last).map(|at| (at, share(at).unwrap_or_default())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_leader_is_named_or_counted() {
        let named = |scores: &[u64]| {
            let rows: Vec<_> = ('a'..).zip(scores).collect();
            let first = leaders(&rows, |row| *row.1);
            listed(first.iter().map(|row| row.0.to_string()), first.len())
        };
        assert_eq!(named(&[1, 2]), "b");
        assert_eq!(named(&[2, 1, 2]), "a and c");
        assert_eq!(named(&[1; 5]), "a, b, c and 2 more");
    }

    #[test]
    fn gaps_are_filled_and_absurd_dates_left_out() {
        let periods = [(1970, 1), (2017, 0), (2018, 5), (2020, 3), (2021, 0), (9999, 1)]
            .map(|(year, fixes)| (year, Share { fixes, ..Share::default() }));
        let shown = continuous(&periods, 25).into_iter().map(|(year, share)| (year, share.fixes));
        assert_eq!(shown.collect::<Vec<_>>(), [(2018, 5), (2019, 0), (2020, 3)]);
    }
}
