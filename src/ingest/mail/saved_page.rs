//! The text of a page, as a browser copies it. Only the title and the body are always there.
//!
//! ```text
//! [llvm] r120 - Fix a typo
//! Dev One via llvm-commits llvm-commits at example.org
//! Mon Feb  3 02:00:00 PST 2020
//!     Previous message: ...
//!     Messages sorted by: [ date ] [ thread ] [ subject ] [ author ]
//! The body, then the links again.
//! ```

use super::{date, envelope, headers, scan, subject};
use crate::model::Message;

/// Returns the fields at the top of the page, and its body.
pub fn parse(text: &[u8]) -> (Message, &[u8]) {
    let (title, mut rest) = scan::split_line(text);
    // An extractor may give the page's `<title>` and then its heading, which are the same.
    let (second, after) = scan::split_line(scan::skip_blank_lines(rest));
    if second.trim_ascii() == title.trim_ascii() {
        rest = after;
    }
    let title = headers::text(&title[..title.len().min(headers::VALUE_BYTES)]);
    let mut message = Message::default();
    let rest = scan::skip_blank_lines(rest);
    let body = read_byline(rest, &mut message).unwrap_or(rest);
    if message.date.is_some() {
        message.list = message.list.or_else(|| subject::list(&title).map(str::to_lowercase));
    }
    (Message { subject: Some(title), ..message }, without_links(body))
}

/// Reads `[Name via list]`, or a name, an address and a date. Returns the text after them.
fn read_byline<'a>(text: &'a [u8], message: &mut Message) -> Option<&'a [u8]> {
    let (byline, mut rest) = take_line(text);
    let name = match subject::split_tag(&byline) {
        Some((name, "")) if envelope::relay(name).is_some() => name.to_owned(),
        _ => {
            // A browser copies the name and the address as one line, and a text extractor as two.
            let mut sender = byline;
            let mut written = String::new();
            for _ in 0..2 {
                sender = format!("{sender} {written}").trim_end().to_owned();
                (written, rest) = take_line(rest);
                message.date = date::parse(&written).filter(|_| written.contains(':'));
                if message.date.is_some() {
                    break;
                }
            }
            let name = before_address(&sender).filter(|_| message.date.is_some());
            message.date.take_if(|_| name.is_none());
            name?
        }
    };
    message.author = envelope::person(&name);
    message.list = envelope::relay(&name).map(str::to_lowercase);
    Some(rest)
}

/// The next line that is not blank, and the text after it.
fn take_line(text: &[u8]) -> (String, &[u8]) {
    let (line, rest) = scan::split_line(scan::skip_blank_lines(text));
    (scan::prose(line).replace('\u{a0}', " "), rest)
}

/// Returns `Dev One` for `Dev One dev1 at example.org`, or the address if it stands alone.
fn before_address(byline: &str) -> Option<String> {
    let words: Vec<&str> = byline.split_whitespace().collect();
    let start = [1, 3].into_iter().find_map(|length| {
        let start = words.len().checked_sub(length)?;
        envelope::unobscured(&words[start..].join(" ")).contains('@').then_some(start)
    })?;
    // `From: Dev <dev1@example.org>` is no byline, but a header or a line of the body.
    let is_field = words[0].ends_with(':') || byline.ends_with('>');
    (!is_field).then(|| if start == 0 { &words[..] } else { &words[..start] }.join(" "))
}

/// The body between pipermail's two blocks of links.
fn without_links(text: &[u8]) -> &[u8] {
    const LINKS: [&str; 3] = ["Previous message", "Next message", "Messages sorted by:"];
    let is_link = |line: &[u8]| {
        // Some browsers put a bullet first, and text browsers wrap the last line.
        let start =
            line.iter().position(|byte| byte.is_ascii_alphabetic() || b"+->[".contains(byte));
        let line = &line[start.unwrap_or(0)..];
        scan::starts_with_any(line, &LINKS) || line.trim_ascii_end().ends_with(b"[ author ]")
    };
    let first = scan::lines(text).find(|(_, line)| !scan::is_blank(line) && !is_link(line));
    let body = &text[first.map_or(text.len(), |(at, _)| at)..];
    let Some(mut end) = memchr::memmem::rfind(body, LINKS[2].as_bytes()) else { return body };
    end = memchr::memrchr(b'\n', &body[..end]).map_or(0, |at| at + 1);
    if !is_link(scan::first_line(&body[end..])) {
        return body;
    }
    while let Some(at) =
        scan::line_before(body, end).filter(|&at| is_link(scan::first_line(&body[at..])))
    {
        end = at;
    }
    &body[..end]
}
