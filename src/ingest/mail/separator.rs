//! Recognises the lines that start a record. Bodies may also have lines that start with `From `, so
//! the test is strict.

use super::headers::{self, Headers};
use super::{Format, date, envelope, scan};
use jiff::Timestamp;
use regex::Regex;
use std::sync::LazyLock;
use typomine_text::pattern;

/// The greatest length of a separator line together with the name of the header after it.
pub const MAX_BYTES: usize = 1024;

/// The date that `git format-patch` writes in every separator.
const PATCH_DATE: &str = "Mon Sep 17 00:00:00 2001";

const WEEKDAYS: [&[u8]; 7] = [b"Mon", b"Tue", b"Wed", b"Thu", b"Fri", b"Sat", b"Sun"];

/// Matches the date of a `From ` line, such as `Mon Sep 17 00:00:00 2001` or `Mon, 17 Sep 2001
/// 00:00`. Every separator is tested, and this is much quicker than parsing its date.
static DATE_SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?-u)^\w{3},?\s+(?:[A-Za-z]{3,9}\s+\d\d?|\d\d?\s+[A-Za-z]{3,9}),?\s+",
        r"(?:\d\d?:\d\d[\w:+\s-]*\s\d{2,4}|\d{2,4}\s+\d\d?:\d\d)\b",
    ))
});

/// The first line of a record: `From`, a sender and a date.
pub struct FromLine<'a> {
    sender: &'a [u8],
    date_text: &'a str,
}

impl<'a> FromLine<'a> {
    pub fn parse(text: &'a [u8]) -> Option<Self> {
        let rest = scan::first_line(text.strip_prefix(b"From ")?);
        let is_weekday = |word: &[u8]| matches!(word, [b' ', name @ .., b' ' | b','] if WEEKDAYS.iter().any(|day| day == &name));
        let (sender, date_text) = rest.split_at(rest.windows(5).rposition(is_weekday)?);
        let date_text = str::from_utf8(date_text).ok()?.trim();
        DATE_SHAPE.is_match(date_text).then_some(Self { sender, date_text })
    }

    /// The date, unless it is one of the constants that tools write there.
    pub fn date(&self) -> Option<Timestamp> {
        let is_real =
            |date: &Timestamp| self.date_text != PATCH_DATE && *date != Timestamp::UNIX_EPOCH;
        date::parse(self.date_text).filter(is_real)
    }

    /// The hash that `git format-patch` wrote, which may be all zeros.
    pub fn hash(&self) -> Option<String> {
        scan::sha(self.sender).filter(|_| self.date_text == PATCH_DATE)
    }

    /// The format of a file that starts with this line.
    pub fn format(&self, next_line: &[u8]) -> Format {
        if self.date_text == PATCH_DATE {
            Format::FormatPatch
        } else if self.fits_pipermail(next_line) && self.is_obscured() {
            Format::Pipermail
        } else {
            Format::Mbox
        }
    }

    fn fits_pipermail(&self, next_line: &[u8]) -> bool {
        (self.sender.ends_with(b" ") || self.is_obscured()) && next_line.starts_with(b"From:")
    }

    fn is_obscured(&self) -> bool {
        scan::contains(self.sender, " at ")
            || (!self.sender.contains(&b'@')
                && envelope::unobscured(&scan::prose(self.sender)).contains('@'))
    }
}

/// The bytes to search for to find a format's possible separators. It is `None` for a format that
/// holds only one record.
pub fn needle(format: Format) -> Option<&'static str> {
    match format {
        Format::Mbox | Format::Pipermail | Format::FormatPatch => Some("\nFrom "),
        Format::Patch => Some("\ncommit "),
        Format::Message | Format::Page | Format::SavedPage | Format::Index => None,
    }
}

/// Whether `text`, from the start of a line, begins a new record.
pub fn starts_record(text: &[u8], format: Format) -> bool {
    let text = &text[..text.len().min(MAX_BYTES)];
    if format == Format::Patch {
        return commit_sha(text).is_some();
    }
    let rest = scan::split_line(text).1;
    let rest = if rest.starts_with(b">From ") { scan::split_line(rest).1 } else { rest };
    // Thunderbird may write `From ` or `From -` alone. With no date to go by, the headers decide.
    if matches!(scan::first_line(text).trim_ascii_end(), b"From" | b"From -") {
        let head = &rest[..rest.len() - Headers::parse(rest).1.len()];
        let fields = scan::lines(head).filter(|(_, line)| headers::split_field(line).is_some());
        return format == Format::Mbox && fields.count() >= 2;
    }
    let next_line = scan::first_line(rest);
    headers::split_field(next_line).is_some()
        && FromLine::parse(text).is_some_and(|line| match format {
            Format::Pipermail => line.fits_pipermail(next_line),
            Format::Mbox => line.date_text != PATCH_DATE,
            _ => true,
        })
}

/// Skips the separator at the start of a record, and any older one that an exporter left below it.
pub fn skip(mut record: &[u8]) -> &[u8] {
    while scan::starts_with_any(record, &["From ", ">From "])
        && headers::split_field(scan::first_line(record)).is_none()
    {
        record = scan::split_line(record).1;
    }
    record
}

/// Finds the separator of a further record at the end of a file, if the file was cut inside it or
/// inside the name of the first header. It is no part of the record before it.
pub fn unfinished(text: &[u8], format: Format) -> Option<usize> {
    let last = memchr::memrchr(b'\n', text).filter(|_| needle(format) == Some("\nFrom "))? + 1;
    let line = &text[last..];
    let previous = scan::line_before(text, last)?;
    if previous > 0 && FromLine::parse(&text[previous..]).is_some() {
        return Some(previous);
    }
    (b"From ".starts_with(line) || line.starts_with(b"From ")).then_some(last)
}

/// The hash of the `git log` entry that `text` starts with.
pub fn commit_sha(text: &[u8]) -> Option<String> {
    let (line, rest) = scan::split_line(text.strip_prefix(b"commit ")?);
    let name = line.split(|&byte| byte == b' ').next()?;
    // A hook may write the name that `git describe` gives, such as `r14-12-gHASH`.
    let sha = scan::sha(name.rsplit(|&byte| byte == b'g').next()?)?;
    // `--show-signature` puts the output of gpg or ssh before the fields.
    let mut head = scan::lines(rest).take(12).take_while(|(_, line)| !line.is_empty());
    let is_entry = scan::starts_with_any(rest, &["Author:", "Merge:", "tree ", "gpg: "])
        || head.any(|(_, line)| line.starts_with(b"Author: "));
    is_entry.then_some(sha)
}
