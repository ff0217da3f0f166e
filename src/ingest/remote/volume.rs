//! The volumes that an index offers, and the time that each one's name stands for.

use std::collections::BTreeMap;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Span, ToSpan};
use typomine_text::prose::file_name;
use url::Url;

use super::links::Link;
use crate::period::Period;

const DAY: i64 = 86_400;
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

#[derive(Debug)]
pub struct Volume {
    /// The name of the volume without `.gz`, which an index adds to its link once the volume has
    /// been packed.
    pub name: String,
    pub span: Option<Period>,
    pub plain: Option<Url>,
    pub packed: Option<Url>,
}

/// The volumes among `links`, oldest first, then those whose names give no date.
pub fn volumes(links: &[Link]) -> Vec<Volume> {
    // An mbox beside text volumes holds the same mail again.
    let mut found = ending_in(".txt", links);
    if found.is_empty() {
        found = ending_in(".mbox", links);
    }
    found.sort_by_key(|volume| volume.span.map_or(i64::MAX, |span| span.start));
    found
}

fn ending_in(extension: &str, links: &[Link]) -> Vec<Volume> {
    let mut found = BTreeMap::new();
    for link in links {
        let name = link.name.strip_suffix(".gz").unwrap_or(&link.name);
        let Some(stem) = name.strip_suffix(extension) else { continue };
        let volume = found.entry(name).or_insert_with(|| Volume {
            name: name.to_owned(),
            span: span(file_name(stem)),
            plain: None,
            packed: None,
        });
        let form = if name == link.name { &mut volume.plain } else { &mut volume.packed };
        form.get_or_insert_with(|| link.url.clone());
    }
    found.into_values().collect()
}

impl Volume {
    /// Whether the volume may hold mail of this period. Volumes turn over in the server's time
    /// zone, so each bound gets a day of slack.
    pub fn may_hold(&self, period: Period) -> bool {
        let start = period.start.saturating_sub(DAY);
        let end = period.end.saturating_add(DAY);
        self.span.is_none_or(|span| span.overlaps(Period { start, end }))
    }
}

/// Finds the period that a volume's name stands for. The known forms are `Week-of-Mon-20151012`,
/// `20151012`, `2009-March`, `2009-03`, `2009q1` and `2009`.
pub fn span(stem: &str) -> Option<Period> {
    let stem = stem.to_ascii_lowercase();
    let (first, length) = match stem.strip_prefix("week-of-mon-") {
        Some(monday) => (first_day(monday)?.0, 7.days()),
        None => first_day(&stem)?,
    };
    let second =
        |day: Date| Some(day.to_zoned_datetime(TimeZone::UTC).ok()?.timestamp().as_second());
    Some(Period { start: second(first)?, end: second(first.checked_add(length).ok()?)? })
}

fn first_day(stem: &str) -> Option<(Date, Span)> {
    let (year, rest) = stem.split_at_checked(4)?;
    let year = year.parse().ok().filter(|year| (1970..2200).contains(year))?;
    let (month, day, length) = match rest.as_bytes() {
        [] => (1, 1, 1.year()),
        [b'q', quarter @ b'1'..=b'4'] => ((quarter - b'1') as i8 * 3 + 1, 1, 3.months()),
        [b'-', ..] => {
            let named = (1..).zip(MONTHS).find(|(_, name)| *name == &rest[1..]);
            let numbered = || rest[1..].parse().ok().filter(|_| rest.len() == 3);
            (named.map(|(month, _)| month).or_else(numbered)?, 1, 1.month())
        }
        [_, _] => (rest.parse().ok()?, 1, 1.month()),
        [_, _, _, _] => (rest.get(..2)?.parse().ok()?, rest.get(2..)?.parse().ok()?, 1.day()),
        _ => return None,
    };
    Some((Date::new(year, month, day).ok()?, length))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days(first: &str, last: &str) -> Period {
        Period::between(Period::parse(first).ok(), Period::parse(last).ok())
    }

    #[test]
    fn names_give_their_days() {
        assert_eq!(span("Week-of-Mon-20151228"), Some(days("2015-12-28", "2016-01-03")));
        assert_eq!(span("20151012"), Some(days("2015-10-12", "2015-10-12")));
        assert_eq!(span("2009-March"), Some(days("2009-03", "2009-03")));
        assert_eq!(span("2009-03"), span("200903"));
        assert_eq!(span("2009q4"), Some(days("2009-10", "2009-12")));
        assert_eq!(span("2009"), Some(days("2009", "2009")));
        for unknown in ["2009-Mars", "2009q5", "20091399", "0001", "old", "200é", "2009aéa", ""] {
            assert_eq!(span(unknown), None, "{unknown}");
        }
    }

    #[test]
    fn each_bound_gets_a_day_of_slack() {
        let holds = |name: &str, period| {
            Volume { name: name.into(), span: span(name), plain: None, packed: None }
                .may_hold(period)
        };
        let months = ["2009-January", "2009-February", "2009-April", "2009-May"];
        let held = months.map(|name| holds(name, days("2009-03", "2009-03")));
        assert_eq!(held, [false, true, true, false]);
        assert!(holds("Week-of-Mon-20181231", days("2019-01", "")));
        assert!(holds("Week-of-Mon-20151005", days("2015-10-12", "")));
        assert!(!holds("Week-of-Mon-20151005", days("2015-10-13", "")));
        assert!(holds("2009", Period::ALWAYS) && holds("old", days("2019", "2019")));
    }
}
