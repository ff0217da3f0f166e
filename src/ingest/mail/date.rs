//! Dates as mail writes them: RFC 2822 with its obsolete forms, asctime, ISO 8601, and
//! seconds since 1970.
//!
//! The fields are told apart by their shape, since their order differs between the forms.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

pub const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

#[derive(Default)]
struct Fields {
    year: Option<i16>,
    month: Option<i8>,
    day: Option<i8>,
    time: Option<[i8; 3]>,
    zone_minutes: Option<i32>,
}

/// A date with no zone, or an unknown one, is taken as UTC.
pub fn parse(text: &str) -> Option<Timestamp> {
    let text = text.split('(').next()?;
    let first = text.split_whitespace().next()?;
    if let Ok(seconds @ 100_000_000..) = first.trim_end_matches(".0").parse() {
        return Timestamp::from_second(seconds).ok();
    }
    let mut fields = Fields::default();
    for word in text.split([' ', '\t', '\r', '\n', ',']).filter(|word| !word.is_empty()) {
        fields.take(word)?;
    }
    let [hour, minute, second] = fields.time.unwrap_or_default();
    let (year, month, day) = (fields.year?, fields.month?, fields.day?);
    let civil = DateTime::new(year, month, day, hour, minute, second.min(59), 0).ok()?;
    let zone = Offset::from_seconds(fields.zone_minutes.unwrap_or(0) * 60).unwrap_or(Offset::UTC);
    zone.to_timestamp(civil).ok().filter(|_| year >= 1970)
}

impl Fields {
    fn take(&mut self, word: &str) -> Option<()> {
        if word.starts_with(['+', '-']) {
            self.zone_minutes = self.zone_minutes.or_else(|| offset(word));
        } else if !word.starts_with(|c: char| c.is_ascii_digit()) {
            self.take_name(word)?;
        } else if word.as_bytes().get(4) == Some(&b'-') {
            let (day, time) = word.split_once(['T', 't']).unwrap_or((word, ""));
            let mut numbers = day.split('-');
            self.year = numbers.next()?.parse().ok();
            self.month = numbers.next()?.parse().ok();
            self.day = numbers.next()?.parse().ok();
            if !time.is_empty() {
                self.take_time(time)?;
            }
        } else if word.contains(':') {
            self.take_time(word)?;
        } else if self.day.is_none() && word.len() <= 2 {
            self.day = word.parse().ok();
        } else if self.year.is_none() {
            self.year = Some(match word.parse().ok()? {
                year @ 0..50 => year + 2000,
                year @ 50..1000 => year + 1900,
                year => year,
            });
        } else {
            self.zone_minutes = self.zone_minutes.or_else(|| offset(word));
        }
        Some(())
    }

    fn take_time(&mut self, word: &str) -> Option<()> {
        let (clock, zone) = word.split_at(word.find(['+', '-', 'Z', 'z']).unwrap_or(word.len()));
        let mut numbers = clock.split([':', '.']).map(|number| number.parse().ok());
        self.time = Some([numbers.next()??, numbers.next()??, numbers.next().unwrap_or(Some(0))?]);
        self.zone_minutes = self.zone_minutes.or_else(|| offset(zone));
        Some(())
    }

    fn take_name(&mut self, word: &str) -> Option<()> {
        let is = |name: &&str| word.get(..3).is_some_and(|stem| stem.eq_ignore_ascii_case(name));
        if let Some(index) = MONTHS.iter().position(is) {
            self.month = Some(index as i8 + 1);
        } else if let (Some([hour, ..]), "AM" | "PM") = (&mut self.time, word) {
            *hour = *hour % 12 + if word == "PM" { 12 } else { 0 };
        } else if let Some(at) = word.find(['+', '-']) {
            self.zone_minutes = self.zone_minutes.or_else(|| offset(&word[at..]));
        } else if !WEEKDAYS.iter().any(is) {
            // Other words can only be a zone, and that comes after the time.
            self.time?;
            self.zone_minutes = self.zone_minutes.or_else(|| zone_hours(word).map(|h| h * 60));
        }
        Some(())
    }
}

/// `+0530`, `-08:00` or `+2`, in minutes.
fn offset(word: &str) -> Option<i32> {
    let (sign, digits) = word.strip_prefix('-').map_or((1, word), |digits| (-1, digits));
    let number = |digits: &str| digits.parse::<u16>().ok().map(i32::from);
    let minutes = match digits.split_once(':') {
        Some((hours, minutes)) => number(hours)? * 60 + number(minutes)?,
        None if digits.trim_start_matches('+').len() <= 2 => number(digits)? * 60,
        None => number(digits)? / 100 * 60 + number(digits)? % 100,
    };
    Some(sign * minutes)
}

fn zone_hours(name: &str) -> Option<i32> {
    Some(match name.to_ascii_uppercase().as_str() {
        "PST" => -8,
        "PDT" | "MST" => -7,
        "MDT" | "CST" => -6,
        "CDT" | "EST" => -5,
        "EDT" => -4,
        "BST" | "CET" | "MET" | "MEZ" | "WEST" => 1,
        "CEST" | "MEST" | "MESZ" | "EET" => 2,
        "EEST" | "MSK" => 3,
        "JST" | "KST" => 9,
        "AEST" => 10,
        "AEDT" => 11,
        "NZST" => 12,
        "NZDT" => 13,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_in_every_spelling() {
        for text in [
            "Mon, 3 Feb 2020 18:04:00 +0000",
            "3 Feb 2020 10:04 PST",
            "Monday, 03 February 20 23:34:00 +0530 (IST)",
            "Mon Feb  3 18:04:00 2020",
            "Mon Feb  3 19:04:00 CET 2020",
            "Mon Feb 3 14:04:00 2020 -0400",
            "mon, 3 feb 2020 20:04:00 GMT+2",
            "February 3, 2020 6:04 PM",
            "2020-02-03T10:04:00-08:00",
            "2020-02-03T18:04:00.250Z",
            "1580753040",
            "1580753040 -0800",
            "2020-02-03 20:04:00 +0200 (Mon, 03 Feb 2020)",
        ] {
            assert_eq!(parse(text), "2020-02-03T18:04:00Z".parse().ok(), "{text}");
        }
    }

    #[test]
    fn what_is_no_date_gives_none() {
        for text in ["", "sometime last week", "31 Feb 2020 10:00", "3 Feb", "1 Jan 2020 25:00"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
