//! The few header fields that matter, found in one pass and decoded only on demand.

use super::scan;

/// A header's value is cut to this length, which bounds the work of decoding them.
pub const VALUE_BYTES: usize = 4096;

/// The raw values of a message's headers, still folded. If a field is repeated, the first counts.
#[derive(Debug, Clone, Copy, Default)]
pub struct Headers<'a> {
    pub from: Option<&'a [u8]>,
    /// The sender, where a list has put itself in `From`.
    pub original_from: Option<&'a [u8]>,
    pub date: Option<&'a [u8]>,
    pub subject: Option<&'a [u8]>,
    pub message_id: Option<&'a [u8]>,
    pub in_reply_to: Option<&'a [u8]>,
    pub list: Option<&'a [u8]>,
    /// The first of the headers that git's mail hooks add.
    pub hook: Option<&'a [u8]>,
    pub content_type: Option<&'a [u8]>,
    pub disposition: Option<&'a [u8]>,
    pub transfer_encoding: Option<&'a [u8]>,
}

impl<'a> Headers<'a> {
    /// The headers at the start of `text`, and the body after them.
    pub fn parse(text: &'a [u8]) -> (Self, &'a [u8]) {
        let mut headers = Self::default();
        let mut rest = text;
        loop {
            let (line, mut after) = scan::split_line(rest);
            let Some((name, start)) = split_field(line) else {
                return (headers, if line.is_empty() { after } else { rest });
            };
            while continues(name, after) {
                after = scan::split_line(after).1;
            }
            if let Some(slot) = headers.slot(name) {
                let value = rest[line.len() - start.len()..rest.len() - after.len()].trim_ascii();
                slot.get_or_insert(&value[..value.len().min(VALUE_BYTES)]);
            }
            rest = after;
        }
    }

    fn slot(&mut self, name: &[u8]) -> Option<&mut Option<&'a [u8]>> {
        let is_named = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
        if ["x-git-refname", "x-git-newrev", "x-git-rev"].into_iter().any(is_named) {
            return Some(&mut self.hook);
        }
        let slots = [
            ("from", &mut self.from),
            ("x-original-from", &mut self.original_from),
            ("date", &mut self.date),
            ("subject", &mut self.subject),
            ("message-id", &mut self.message_id),
            ("in-reply-to", &mut self.in_reply_to),
            ("list-id", &mut self.list),
            ("content-type", &mut self.content_type),
            ("content-disposition", &mut self.disposition),
            ("content-transfer-encoding", &mut self.transfer_encoding),
        ];
        slots.into_iter().find(|(known, _)| is_named(known)).map(|(_, slot)| slot)
    }
}

/// The name and value in `Subject: x` or, as old programs write it, `Subject : x`.
pub fn split_field(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let end = line.iter().position(|&byte| byte == b':' || !byte.is_ascii_graphic())?;
    let value = line[end..].trim_ascii_start().strip_prefix(b":")?;
    line[0].is_ascii_alphanumeric().then_some((&line[..end], value))
}

/// Whether the first line of `text` belongs to the field before it: folded, or badly wrapped.
fn continues(name: &[u8], text: &[u8]) -> bool {
    let (line, rest) = scan::split_line(text);
    if scan::is_indented(line) {
        return true;
    }
    if line.is_empty() || split_field(line).is_some() {
        return false;
    }
    let mut ahead = scan::lines(rest).take(3).take_while(|(_, line)| !line.is_empty());
    !scan::starts_with_any(line, &["--", "diff "])
        && (ahead.any(|(_, line)| split_field(line).is_some())
            || (name.eq_ignore_ascii_case(b"subject") && scan::first_line(rest).is_empty()))
}

/// Unfolds a header's value and decodes its encoded words.
pub fn text(value: &[u8]) -> String {
    let mut unfolded = String::with_capacity(value.len());
    for line in typomine_text::decode(value).lines() {
        if !unfolded.is_empty() {
            unfolded.push(' ');
        }
        unfolded.push_str(line.trim());
    }
    if unfolded.contains("=?") {
        // mailparse decodes encoded words only if spaces separate them.
        let line = format!("X: {}", unfolded.replace("?==?", "?= =?"));
        if let Ok((header, _)) = mailparse::parse_header(line.as_bytes()) {
            unfolded = header.get_value().trim().to_owned();
        }
    }
    if unfolded.contains(['\t', '\r', '\n']) {
        unfolded = unfolded.replace(['\t', '\r', '\n'], " ");
    }
    unfolded
}

/// Decodes a MIME header's value and removes its comments: `text/plain (ours); name="(a)"` loses
/// `(ours)`.
pub fn without_comments(value: &[u8]) -> String {
    let mut depth = 0_usize;
    let mut is_quoted = false;
    let mut is_escaped = false;
    let mut kept = text(value);
    kept.retain(|c| {
        let was_in_comment = depth > 0;
        match c {
            _ if is_escaped => {}
            '"' if depth == 0 => is_quoted = !is_quoted,
            '(' if !is_quoted => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        is_escaped = c == '\\' && !is_escaped;
        depth == 0 && !was_in_comment
    });
    kept
}
