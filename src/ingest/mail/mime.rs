//! Flattens MIME into the texts of a message, and of the messages attached to it.

use super::headers::{self, Headers};
use super::{diff, encoding, envelope, html, report, scan, separator, stream};
use crate::limits::{MESSAGE_BYTES, MIME_DEPTH, MIME_PARTS};
use crate::model::Message;
use mailparse::ParsedContentType;
use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;

/// One message, decoded.
pub struct Decoded<'a> {
    pub message: Message,
    /// The body, then the attachments that are text.
    pub texts: Vec<Cow<'a, [u8]>>,
    /// The HTML body. It is read only if there is no plain body, which would say the same.
    html: Option<Cow<'a, [u8]>>,
    has_plain_text: bool,
}

impl<'a> Decoded<'a> {
    pub fn new(message: Message, body: Option<Cow<'a, [u8]>>) -> Self {
        Self { message, texts: body.into_iter().collect(), html: None, has_plain_text: false }
    }
}

/// Returns the message itself, and then each message that is attached to it.
pub fn flatten<'a>(
    message: Message,
    headers: &Headers<'_>,
    body: &'a [u8],
    problems: &mut Vec<String>,
) -> Vec<Decoded<'a>> {
    if headers.content_type.is_none() && headers.transfer_encoding.is_none() {
        return vec![Decoded::new(message, Some(Cow::Borrowed(body)))];
    }
    let messages = vec![Decoded::new(message, None)];
    let mut flattener = Flattener {
        messages,
        pending: Vec::new(),
        problems,
        spare_bytes: MESSAGE_BYTES,
        spare_parts: MIME_PARTS,
    };
    flattener.visit(headers, Cow::Borrowed(body), Place::default());
    while let Some((part, place, is_message)) = flattener.pending.pop() {
        flattener.enter(part, place, is_message);
    }
    for decoded in &mut flattener.messages {
        if let (Some(page), false) = (decoded.html.take(), decoded.has_plain_text) {
            decoded.texts.insert(0, Cow::Owned(html::plain_text(&page)));
        }
    }
    flattener.messages
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// The index of the message that the part belongs to.
    owner: usize,
    depth: usize,
    /// Whether the part is in a digest, where a part is a message unless it says otherwise.
    is_digest: bool,
    is_alternative: bool,
}

struct Flattener<'a, 'p> {
    messages: Vec<Decoded<'a>>,
    /// The stack of parts that are still to be read, with their headers. The flag says that a part
    /// is a whole message.
    pending: Vec<(Cow<'a, [u8]>, Place, bool)>,
    problems: &'p mut Vec<String>,
    /// How many more bytes the mail's compressed attachments may expand to.
    spare_bytes: usize,
    spare_parts: usize,
}

impl<'a> Flattener<'a, '_> {
    fn enter(&mut self, part: Cow<'a, [u8]>, mut place: Place, is_message: bool) {
        if place.depth > MIME_DEPTH {
            return report(
                self.problems,
                &format!("MIME parts are nested more than {MIME_DEPTH} deep"),
            );
        }
        let (headers, body) =
            Headers::parse(if is_message { separator::skip(&part) } else { &part });
        if is_message {
            place.owner = self.messages.len();
            self.messages.push(Decoded::new(envelope::from_headers(&headers), None));
        }
        self.visit(&headers, slice(&part, part.len() - body.len()..part.len()), place);
    }

    fn visit(&mut self, headers: &Headers<'_>, body: Cow<'a, [u8]>, place: Place) {
        let default = if place.is_digest { "message/rfc822" } else { "text/plain" };
        let kind =
            headers.content_type.map_or_else(|| default.to_owned(), headers::without_comments);
        let kind = mailparse::parse_content_type(&kind);
        let is_digest = kind.mimetype == "multipart/digest";
        let is_alternative = place.is_alternative || kind.mimetype == "multipart/alternative";
        let inner = Place { depth: place.depth + 1, is_digest, is_alternative, ..place };
        let boundary =
            kind.params.get("boundary").filter(|_| kind.mimetype.starts_with("multipart/"));
        let mut parts = boundary.map(|boundary| parts(&body, boundary)).unwrap_or_default();
        if !parts.is_empty() {
            if parts.len() > self.spare_parts {
                report(
                    self.problems,
                    &format!("the message has more than {MIME_PARTS} MIME parts"),
                );
                parts.truncate(self.spare_parts);
            }
            self.spare_parts -= parts.len();
            let parts = parts.into_iter().rev();
            return self.pending.extend(parts.map(|range| (slice(&body, range), inner, false)));
        }
        let body = self.decode(headers, body);
        if matches!(kind.mimetype.as_str(), "message/rfc822" | "message/global") {
            self.pending.push((encoding::unix_lines(body), inner, true));
        } else {
            self.keep(&kind, headers, body, place);
        }
    }

    fn decode(&mut self, headers: &Headers<'_>, body: Cow<'a, [u8]>) -> Cow<'a, [u8]> {
        let name = headers.transfer_encoding.unwrap_or_default().to_ascii_lowercase();
        if name.starts_with(b"quoted-printable") {
            return Cow::Owned(encoding::quoted_printable(&body));
        } else if !name.starts_with(b"base64") {
            return body;
        }
        if diff::start(&body).is_some() {
            // A gateway has already decoded the text, but left the base64 header.
            return body;
        }
        let (bytes, is_whole) = encoding::base64(&body);
        if !is_whole {
            report(self.problems, "a part is not valid base64");
        }
        Cow::Owned(if bytes.starts_with(stream::GZIP_MAGIC) { self.gunzip(&bytes) } else { bytes })
    }

    fn gunzip(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut text = Vec::new();
        let limit = self.spare_bytes as u64;
        let result = flate2::read::MultiGzDecoder::new(bytes).take(limit).read_to_end(&mut text);
        self.spare_bytes -= text.len();
        if result.is_err() || self.spare_bytes == 0 {
            report(self.problems, "a compressed attachment is damaged or too large");
            text.clear();
        }
        text
    }

    fn keep(
        &mut self,
        kind: &ParsedContentType,
        headers: &Headers<'_>,
        body: Cow<'a, [u8]>,
        place: Place,
    ) {
        let parameter = |name: &str| kind.params.get(name).map(String::as_str);
        let is = |name: &str, value: &str| {
            parameter(name).is_some_and(|p| p.eq_ignore_ascii_case(value))
        };
        let charset = parameter("charset").unwrap_or_default().as_bytes();
        let mut text = encoding::unix_lines(typomine_text::transcode(body, charset));
        if !kind.mimetype.starts_with("text/") && text[..text.len().min(512)].contains(&0) {
            return;
        }
        if is("format", "flowed") {
            text = Cow::Owned(encoding::unflow(&text, is("delsp", "yes")));
        }
        let decoded = &mut self.messages[place.owner];
        let is_markup = matches!(kind.mimetype.as_str(), "text/html" | "text/enriched");
        if is_markup && !scan::starts_with_any(&text, &["diff ", "Index: ", "--- ", "From "]) {
            decoded.html.get_or_insert(text);
        } else if !kind.mimetype.ends_with("-signature") {
            let disposition = headers.disposition.unwrap_or_default().to_ascii_lowercase();
            let is_file = parameter("name").is_some()
                || disposition.starts_with(b"attachment")
                || scan::contains(&disposition, "filename");
            // Plain text after an HTML body is a patch or a footer. Only in `multipart/alternative`
            // is it the body.
            let is_body = !is_file && (decoded.html.is_none() || place.is_alternative);
            decoded.has_plain_text |=
                kind.mimetype == "text/plain" && is_body && !scan::is_blank(&text);
            decoded.texts.push(text);
        }
    }
}

/// The parts of a multipart body. The last keeps its text even if no boundary closes it.
fn parts(body: &[u8], boundary: &str) -> Vec<Range<usize>> {
    let delimiter = format!("--{boundary}");
    let mut parts = Vec::new();
    let mut start = None;
    for at in scan::lines_starting(body, &delimiter) {
        let (ending, rest) = scan::split_line(&body[at + delimiter.len()..]);
        let is_last = ending.trim_ascii() == b"--";
        if is_last || scan::is_blank(ending) {
            parts.extend(start.map(|start| start..at));
            start = (!is_last).then_some(body.len() - rest.len());
        }
    }
    parts.extend(start.map(|start| start..body.len()));
    parts
}

fn slice<'a>(bytes: &Cow<'a, [u8]>, range: Range<usize>) -> Cow<'a, [u8]> {
    match bytes {
        Cow::Borrowed(bytes) => Cow::Borrowed(&bytes[range]),
        Cow::Owned(bytes) => Cow::Owned(bytes[range].to_vec()),
    }
}
