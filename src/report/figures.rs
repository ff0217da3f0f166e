//! A type for the rows of each library query that the report or `stats` shows. `stats --json`
//! writes some of them as they are, so their fields are public keys.

use serde::{Deserialize, Serialize};
use typomine_text::thousands;

/// A sentence names at most this many of those who share first place, and counts the rest.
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
    /// The years of the changes, such as `2007 to 2019` or `2019`. It is `None` if none has a date.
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
pub struct ClassCount {
    pub class: String,
    pub pairs: u64,
    pub fixes: u64,
    pub example: String,
}

/// How many of the changes of one year, month or project fix typos.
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

impl Share {
    /// Whether there are changes that announce no fix, and none of them was searched. The number
    /// of silent fixes is then unknown, rather than zero.
    pub fn is_silence_unsearched(&self) -> bool {
        self.silent_percent.is_none() && self.searched < self.changes
    }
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

/// The patches to one project that were mailed to one list, and never seen to land.
#[derive(Deserialize)]
pub struct Proposals {
    pub list: Option<String>,
    pub project: Option<String>,
    pub patches: u64,
}

#[derive(Deserialize)]
pub struct HardWord {
    pub word: String,
    pub ways: u64,
    pub misspellings: String,
}

#[derive(Deserialize)]
pub struct SlipCount {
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

/// The number of fixes of one context, type of file or author.
#[derive(Deserialize)]
pub struct NamedCount {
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
pub struct WrongPhrase {
    pub phrase: String,
    pub correction: String,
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

/// How long the typos of one context, one project or the whole database lived. The days are
/// unknown if none of its fixes was traced.
#[derive(Deserialize)]
pub struct Lifespan {
    #[serde(alias = "context", alias = "project")]
    pub name: Option<String>,
    pub typos: u64,
    pub lower_quartile_days: Option<u64>,
    pub median_days: Option<u64>,
    pub upper_quartile_days: Option<u64>,
    pub self_fixed_percent: Option<f64>,
    pub fixes: u64,
    pub traced_fixes: u64,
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

/// Joins names for a sentence: `a`, `a and b`, or `a, b, c and 9 more` if `total` is 12.
pub fn listed(names: impl IntoIterator<Item = String>, total: usize) -> String {
    let mut names: Vec<String> = names.into_iter().take(NAMES_LISTED).collect();
    if total > names.len() {
        names.push(format!("{} more", thousands((total - names.len()) as u64)));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}

/// The numbered periods that a chart shows, at most `most` of them. They reach from the first fix
/// to the last, and on through the adjoining periods that have changes. Gaps are filled, since a
/// chart that skipped a quiet year would distort time.
pub fn continuous(periods: &[(i64, Share)], most: usize) -> Vec<(i64, Share)> {
    let with_fixes = || periods.iter().filter(|(_, share)| share.fixes > 0).map(|(at, _)| *at);
    // Pick the span of `most` periods with the most fixes, so that one absurd date cannot push the
    // real ones off the chart.
    let span = |last: i64| last - most as i64 + 1..=last;
    let fixes_up_to = |last: &i64| -> u64 {
        let inside = periods.iter().filter(|(at, _)| span(*last).contains(at));
        inside.map(|(_, share)| share.fixes).sum()
    };
    let Some(mut last) = with_fixes().max_by_key(fixes_up_to) else { return Vec::new() };
    let mut first = with_fixes().find(|at| span(last).contains(at)).unwrap_or(last);
    let share = |at| periods.iter().find(|period| period.0 == at).map(|period| period.1);
    while last - first + 1 < most as i64 {
        match (share(last + 1), share(first - 1)) {
            (Some(_), _) => last += 1,
            (_, Some(_)) => first -= 1,
            _ => break,
        }
    }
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
        assert_eq!(
            shown.collect::<Vec<_>>(),
            [(2017, 0), (2018, 5), (2019, 0), (2020, 3), (2021, 0)]
        );
    }
}
