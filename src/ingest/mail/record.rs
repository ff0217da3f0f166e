//! Reads one record: its envelope first, and the rest only if its date is wanted.

use super::headers::Headers;
use super::layout::{self, Post};
use super::mime::{self, Decoded};
use super::separator::{self, FromLine};
use super::{Format, Mail, encoding, envelope, html, saved_page, scan};
use crate::ingest::scope::Scope;
use crate::model::Message;
use std::borrow::Cow;

/// Reads a record of the given format. `None` means that its date is outside the scope.
pub fn read(bytes: &[u8], format: Format, scope: &Scope) -> Option<Mail> {
    let bytes = encoding::unix_lines(typomine_text::transcode(Cow::Borrowed(bytes), b""));
    let bytes = scan::skip_blank_lines(&bytes);
    let (message, body) = match format {
        Format::Mbox | Format::Pipermail => {
            return read_mail(&encoding::unescape_from(bytes), format, scope);
        }
        Format::FormatPatch | Format::Message => return read_mail(bytes, format, scope),
        Format::Page | Format::Index => {
            let (message, body) = html::page(bytes);
            (message, Cow::Owned(encoding::unescape_from(&body).into_owned()))
        }
        Format::SavedPage => {
            let (message, body) = saved_page::parse(bytes);
            (message, encoding::unescape_from(body))
        }
        Format::Patch => (Message::default(), Cow::Borrowed(bytes)),
    };
    let message = Message { key: envelope::key(&message, bytes), ..message };
    read_decoded(vec![Decoded::new(message, Some(body))], format, None, Vec::new(), scope)
}

fn read_mail(bytes: &[u8], format: Format, scope: &Scope) -> Option<Mail> {
    let from_line = FromLine::parse(bytes);
    let content = separator::skip(bytes);
    let (headers, body) = Headers::parse(content);
    let mut message = envelope::from_headers(&headers);
    message.date = message.date.or_else(|| from_line.as_ref()?.date());
    scope.at(message.date)?;
    message.key = envelope::key(&message, content);
    let mut problems = Vec::new();
    let messages = mime::flatten(message, &headers, body, &mut problems);
    read_decoded(messages, format, from_line.and_then(|line| line.hash()), problems, scope)
}

fn read_decoded(
    messages: Vec<Decoded<'_>>,
    format: Format,
    mut hash: Option<String>,
    mut problems: Vec<String>,
    scope: &Scope,
) -> Option<Mail> {
    let mut date = messages.first()?.message.date;
    let mut kind = None;
    let mut drafts = Vec::new();
    for decoded in &messages {
        let contents =
            layout::read(&Post::new(decoded, format, hash.take(), scope.at(date)?), &mut problems);
        if kind.is_none() || (drafts.is_empty() && !contents.drafts.is_empty()) {
            kind = Some(contents.kind);
        }
        drafts.extend(contents.drafts);
    }
    // Saved pages and `git log` output may have no date of their own, so use their commit's.
    date = date.or_else(|| drafts.first()?.sighting.date);
    let wanted = scope.at(date)?;
    let sightings: Vec<_> =
        drafts.into_iter().map(|draft| draft.finish(wanted, &mut problems)).collect();
    let mut message = Message { date, kind: kind?, ..messages.into_iter().next()?.message };
    if let Some(sighting) = sightings.first() {
        message.author = message.author.or_else(|| sighting.author.clone());
        message.subject = message.subject.or_else(|| Some(sighting.log.lines().next()?.to_owned()));
    }
    Some(Mail { message, sightings, problems })
}
