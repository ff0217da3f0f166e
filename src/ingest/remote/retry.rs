//! Why an attempt failed, and whether and when to make another.

use std::fmt;
use std::thread;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;

use super::settings::Settings;

pub const ATTEMPTS: u32 = 5;

#[derive(Debug)]
pub struct Failure {
    pub cause: String,
    pub status: Option<u16>,
    /// Whether the failure may be temporary, so that another attempt may succeed.
    pub passing: bool,
    pub retry_after: Option<Duration>,
}

impl Failure {
    pub fn lasting(cause: impl fmt::Display) -> Self {
        Self { cause: format!("{cause:#}"), status: None, passing: false, retry_after: None }
    }

    pub fn passing(cause: impl fmt::Display) -> Self {
        Self { passing: true, ..Self::lasting(cause) }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.cause)
    }
}

impl std::error::Error for Failure {}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::lasting(error)
    }
}

/// Repeats `attempt` after a temporary failure, until it was made `attempts` times or has lost more
/// time than `settings.patience`.
pub fn persist<T>(
    settings: &Settings,
    attempts: u32,
    mut attempt: impl FnMut() -> Result<T, Failure>,
) -> Result<T, Failure> {
    let mut lost = Duration::ZERO;
    let mut back_off = settings.back_off;
    let mut made = 0;
    loop {
        let start = Instant::now();
        let mut failure = match attempt() {
            Err(failure) if failure.passing => failure,
            settled => return settled,
        };
        made += 1;
        let wait = back_off.max(failure.retry_after.unwrap_or_default());
        // Count at most one stall for each attempt, since a long transfer was making progress.
        lost = lost.saturating_add(wait).saturating_add(start.elapsed().min(settings.stall));
        if made >= attempts || lost > settings.patience {
            if let Some(asked) = failure.retry_after.filter(|&asked| asked > back_off) {
                failure.cause += &format!("; the server asks to wait {} s", asked.as_secs());
            }
            if made > 1 {
                failure.cause += &format!(" (tried {made} times)");
            }
            return Err(failure);
        }
        thread::sleep(wait);
        back_off *= 2;
    }
}

/// Reads `Retry-After`. A date in it is compared with the response's `Date`, since the server's
/// clock may differ from ours.
pub fn retry_after(value: &str, date: Option<&str>) -> Option<Duration> {
    let time = |text: &str| DateTimeParser::new().relaxed_weekday(true).parse_timestamp(text).ok();
    let seconds = value.trim().parse().ok().or_else(|| {
        let now = date.and_then(time).unwrap_or_else(Timestamp::now);
        u64::try_from(time(value)?.as_second() - now.as_second()).ok()
    });
    seconds.map(Duration::from_secs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let now = Some("Mon, 12 Oct 2015 07:28:00 GMT");
        let seconds = |value| retry_after(value, now).map(|wait| wait.as_secs());
        assert_eq!(seconds("7"), Some(7));
        assert_eq!(seconds("Mon, 12 Oct 2015 07:28:30 GMT"), Some(30));
        assert_eq!(seconds("Mon, 12 Oct 2015 07:00:00 GMT"), None);
        assert_eq!(seconds("later"), None);
    }
}
