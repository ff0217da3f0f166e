//! Dates as mail writes them: RFC 2822, asctime, ISO 8601, and seconds since 1970.

use jiff::Timestamp;

/// Reads a date, and takes it as UTC if its zone is missing or unknown.
pub fn parse(text: &str) -> Option<Timestamp> {
    // Mail and Subversion put a comment after the date, such as `(CEST)`.
    let text = text.split('(').next()?;
    let seconds = gix::date::parse(text, None).ok()?.seconds;
    Timestamp::from_second(seconds).ok().filter(|_| seconds >= 0)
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
            "mon, 3 feb 2020 20:04:00 EET",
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
        for text in [
            "",
            "sometime last week",
            "31 Feb 2020 10:00",
            "2 days ago",
            "3 Feb",
            "1 Jan 2020 25:00",
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
