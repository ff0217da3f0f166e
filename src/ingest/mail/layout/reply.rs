//! Separates what a person wrote from what they quote, since a quoted patch is not a new fix.

use super::post::Post;
use crate::ingest::mail::headers::Headers;
use crate::ingest::mail::{diff, scan, subject};

pub fn is_reply(post: &Post<'_>) -> bool {
    is_in_thread(post)
        || own_text(post).len() < post.body.len()
        || scan::lines(post.body).any(|(_, line)| is_attribution(line))
}

fn is_in_thread(post: &Post<'_>) -> bool {
    post.message.in_reply_to.is_some() || subject::is_answer(post.subject)
}

/// The body up to where it repeats another message with no quote marks.
pub fn own_text<'a>(post: &Post<'a>) -> &'a [u8] {
    let body = post.body;
    let mut previous: (usize, &[u8]) = (0, b"");
    let mut in_diff = false;
    for (at, line) in scan::lines(body) {
        let follows = |own: &str, above: &str| {
            line.starts_with(own.as_bytes()) && previous.1.starts_with(above.as_bytes())
        };
        // An indented `-----Original Message-----` also starts a copy of another mail, except in a
        // hunk, where it is a context line.
        in_diff |= line.starts_with(b"@@ -");
        let (start, headers) =
            if is_original_message(if in_diff { line } else { line.trim_ascii_start() }) {
                (at, scan::split_line(&body[at..]).1)
            } else if follows("Sent: ", "From: ") {
                (previous.0, &body[previous.0..])
            } else if follows("New Revision: ", "Date: ") && is_in_thread(post) {
                return &body[..scan::line_before(body, previous.0).unwrap_or(0)];
            } else {
                previous = (at, line);
                continue;
            };
        // A copy with `>` marks is an ordinary quote, and the sender's own patch may follow it.
        let is_marked = Headers::parse(headers).1.trim_ascii_start().starts_with(b">");
        return if is_marked { body } else { &body[..start] };
    }
    body
}

/// Whether the line is `-----Original Message-----`, and has no `-` or `+` of a diff before it.
fn is_original_message(line: &[u8]) -> bool {
    const TITLES: [&str; 5] = [
        "Original Message",
        "Original-Nachricht",
        "Message d'origine",
        "Mensaje original",
        "ngliche Nachricht",
    ];
    let dashes = line.iter().take_while(|&&byte| byte == b'-').count();
    let is_framed = dashes > 1 && line.trim_ascii_end().ends_with(&line[..dashes]);
    is_framed && {
        let title = line.to_ascii_lowercase();
        TITLES.iter().any(|known| scan::contains(&title, &known.to_ascii_lowercase()))
    }
}

/// Whether the line introduces a quote, as `On Monday, Ann wrote:` does.
pub fn is_attribution(line: &[u8]) -> bool {
    let line = line.trim_ascii_end();
    line.ends_with(b"wrote:") || line.ends_with(b"writes:")
}

/// The sender's prose, without quotes, the lines that introduce them, or a signature.
pub fn unquoted(text: &[u8]) -> String {
    let mut kept: Vec<&[u8]> = Vec::new();
    for (_, line) in scan::lines(text).take_while(|(_, line)| *line != b"-- ") {
        if line.trim_ascii_start().starts_with(b">") {
            while kept.pop_if(|last| scan::is_blank(last)).is_some() {}
            let introduction = kept.pop_if(|last| is_attribution(last));
            if introduction.is_some_and(|line| !line.starts_with(b"On ")) {
                kept.pop_if(|last| last.starts_with(b"On "));
            }
        } else if !diff::is_stat(line) {
            kept.push(line);
        }
    }
    scan::prose(&kept.join(&b'\n'))
}
