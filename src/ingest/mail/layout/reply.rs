//! Tells what a person wrote from what they quote. A quoted patch is not a new fix.

use super::Post;
use crate::ingest::mail::{headers, scan, subject};

pub fn is_reply(post: &Post<'_>) -> bool {
    post.message.in_reply_to.is_some()
        || subject::is_answer(post.subject)
        || own_text(post.body).len() < post.body.len()
        || scan::lines(post.body).any(|(_, line)| is_attribution(line))
}

/// The body up to where it repeats another message with no quote marks.
pub fn own_text(body: &[u8]) -> &[u8] {
    let is_marked = |at: usize| {
        let (_, rest) = headers::Headers::parse(scan::split_line(&body[at..]).1);
        rest.trim_ascii_start().starts_with(b">")
    };
    let mut previous: (usize, &[u8]) = (0, b"");
    let mut is_quoting = false;
    for (at, line) in scan::lines(body) {
        if is_original_message(line) {
            if !is_marked(at) {
                return &body[..at];
            }
            is_quoting = true;
        } else if !is_quoting && line.starts_with(b"Sent: ") && previous.1.starts_with(b"From: ") {
            return &body[..previous.0];
        } else if at > 0 && line.starts_with(b"New Revision: ") && previous.1.starts_with(b"Date: ")
        {
            return &body[..scan::line_before(body, previous.0).unwrap_or(0)];
        } else if line.starts_with(b"@@ -") {
            // From here on, such lines could be part of the sender's own patch.
            return &body[..end_of_patch(body, at)];
        }
        previous = (at, line);
    }
    body
}

fn end_of_patch(body: &[u8], hunk: usize) -> usize {
    let mut marks = scan::lines_starting(&body[hunk..], "-----Original Message-----");
    marks.next().map_or(body.len(), |at| hunk + at)
}

fn is_original_message(line: &[u8]) -> bool {
    const TITLES: [&str; 5] = [
        "Original Message",
        "Original-Nachricht",
        "Message d'origine",
        "Mensaje original",
        "ngliche Nachricht",
    ];
    line.trim_ascii_start().starts_with(b"--") && line.trim_ascii_end().ends_with(b"--") && {
        let title = line.to_ascii_lowercase();
        TITLES.iter().any(|known| scan::contains(&title, &known.to_ascii_lowercase()))
    }
}

fn is_attribution(line: &[u8]) -> bool {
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
        } else if !super::diff::is_stat(line) {
            kept.push(line);
        }
    }
    scan::prose(&kept.join(&b'\n'))
}
