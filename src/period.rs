//! The dates that `--since` and `--until` take.

use anyhow::{Context, Result};
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde::{Deserialize, Serialize};

/// The time from `start` up to but not including `end`, which are in seconds since 1970.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    pub start: i64,
    pub end: i64,
}

impl Period {
    pub const ALWAYS: Self = Self { start: i64::MIN, end: i64::MAX };

    /// Reads `2019`, `2019-01`, `2019-01-31` or an ISO 8601 time. With no zone it is UTC.
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        Self::of_days(text)
            .or_else(|| Self::of_second(text))
            .context("expected a date such as 2019, 2019-01, 2019-01-31 or 2019-01-31T12:00:00Z")
    }

    /// The period from the start of `since` to the end of `until`, so that both are included.
    pub fn between(since: Option<Self>, until: Option<Self>) -> Self {
        Self { start: since.unwrap_or(Self::ALWAYS).start, end: until.unwrap_or(Self::ALWAYS).end }
    }

    /// Whether the date is in the period. An unknown date is in every period, so that a mail with a
    /// bad `Date` header is not lost.
    pub fn contains(self, date: Option<Timestamp>) -> bool {
        date.is_none_or(|date| (self.start..self.end).contains(&date.as_second()))
    }

    pub fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    fn of_days(text: &str) -> Option<Self> {
        let (first, length) = match text.split('-').collect::<Vec<_>>()[..] {
            [year] if year.len() == 4 => (Date::new(year.parse().ok()?, 1, 1), 1.year()),
            [year, month] if year.len() == 4 => {
                (Date::new(year.parse().ok()?, month.parse().ok()?, 1), 1.month())
            }
            [year, month, day] if year.len() == 4 => {
                (Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?), 1.day())
            }
            [digits] if digits.len() == 8 => (digits.parse(), 1.day()),
            _ => return None,
        };
        let first = first.ok()?;
        let second =
            |day: Date| Some(day.to_zoned_datetime(TimeZone::UTC).ok()?.timestamp().as_second());
        let end = first.checked_add(length).ok().and_then(second);
        Some(Self { start: second(first)?, end: end.unwrap_or(i64::MAX) })
    }

    fn of_second(text: &str) -> Option<Self> {
        let civil = || {
            Some(text.parse::<DateTime>().ok()?.to_zoned_datetime(TimeZone::UTC).ok()?.timestamp())
        };
        let start = text.parse::<Timestamp>().ok().or_else(civil)?.as_second();
        Some(Self { start, end: start + 1 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn until_includes_the_whole_month() {
        let period = Period::between(None, Period::parse("2019-02").ok());
        assert!(period.contains("2019-02-28T23:59:59Z".parse().ok()));
        assert!(!period.contains("2019-03-01T00:00:00Z".parse().ok()));
    }

    #[test]
    fn ambiguous_and_impossible_dates_are_refused() {
        for text in ["01/02/2024", "2019-13", "19", "yesterday", ""] {
            assert!(Period::parse(text).is_err(), "{text}");
        }
    }
}
