//! Pipermail's message pages, and mail that comes only as HTML.

use super::{date, envelope, headers, scan};
use crate::model::Message;
use html5gum::{Token, Tokenizer};
use memchr::memmem;
use percent_encoding::percent_decode_str;

/// The fields and the body of the message on a page.
pub fn page(bytes: &[u8]) -> (Message, Vec<u8>) {
    let label = memmem::find(bytes, b"charset=")
        .and_then(|at| bytes[at + "charset=".len()..].split(|&byte| byte == b'"').next());
    let page = typomine_text::decode_labelled(bytes, label.unwrap_or_default());
    let (top, article) = page.split_once("<!--beginarticle-->").unwrap_or((&page, ""));
    let article = article.split("<!--endarticle-->").next().unwrap_or_default();
    let mut body = Vec::new();
    for Ok(token) in Tokenizer::new(article) {
        if let Token::String(text) = token {
            body.extend_from_slice(&text);
        }
    }
    (heading(top), scan::skip_blank_lines(&body).to_vec())
}

fn heading(top: &str) -> Message {
    let mut message = Message::default();
    let mut fields: [(&[u8], Option<String>); 3] = [(b"h1", None), (b"b", None), (b"i", None)];
    let mut open = None;
    let mut mailto = None;
    for Ok(token) in Tokenizer::new(top) {
        match token {
            Token::StartTag(tag) => {
                open = fields.iter().position(|(name, _)| *name == tag.name.as_slice());
                let link = tag.attributes.get(b"href".as_slice());
                let link = link.filter(|link| link.starts_with(b"mailto:"));
                mailto = mailto.or_else(|| Some(String::from_utf8_lossy(link?).into_owned()));
            }
            Token::String(text) => {
                if let Some(index) = open.take() {
                    fields[index].1.get_or_insert_with(|| headers::text(text.trim_ascii()));
                }
            }
            _ => open = None,
        }
    }
    let [(_, subject), (_, author), (_, date)] = fields;
    message.subject = subject;
    message.author = author.and_then(|author| envelope::person(&author));
    message.date = date.and_then(|date| date::parse(&date));
    mailto.and_then(|link| read_mailto(&link, &mut message));
    message
}

/// Reads the page's `mailto:` link for replying, which names the list. Newer versions of Mailman
/// add `Re: ` to its subject and give the message's own id. Older ones give the id of its parent,
/// without angle brackets.
fn read_mailto(link: &str, message: &mut Message) -> Option<()> {
    let (address, query) = link.strip_prefix("mailto:")?.split_once('?')?;
    let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    message.list = decode(address).split('@').next().map(str::to_lowercase);
    let parameter = |name: &str| query.split('&').find_map(|pair| pair.strip_prefix(name));
    let id = decode(parameter("In-Reply-To=")?);
    let is_answer = |subject: &str| subject.starts_with("Re:");
    let adds_mark = parameter("Subject=").is_some_and(|subject| is_answer(&decode(subject)))
        && !message.subject.as_deref().is_some_and(is_answer);
    let is_own = adds_mark || id.starts_with('<');
    *(if is_own { &mut message.message_id } else { &mut message.in_reply_to }) =
        envelope::message_id(&id);
    Some(())
}

/// The text of an HTML body, with `>` before the lines that it quotes.
pub fn plain_text(html: &[u8]) -> Vec<u8> {
    let mut plain: Vec<u8> = Vec::new();
    let mut quotes = 0_usize;
    let mut is_preformatted = false;
    let mut is_hidden = false;
    for Ok(token) in Tokenizer::new(typomine_text::decode(html).as_ref()) {
        let at_line_start = plain.last().is_none_or(|&byte| byte == b'\n');
        let (name, opens) = match token {
            Token::StartTag(tag) => (tag.name, true),
            Token::EndTag(tag) => (tag.name, false),
            Token::String(text) if !is_hidden => {
                let text = String::from_utf8_lossy(&text);
                let text = match (is_preformatted, at_line_start) {
                    (true, _) => text.into_owned(),
                    (false, true) => text.trim_start_matches('\n').replace('\n', " "),
                    (false, false) => text.replace('\n', " "),
                };
                for line in text.replace('\u{a0}', " ").split_inclusive('\n') {
                    if quotes > 0 && plain.last().is_none_or(|&byte| byte == b'\n') {
                        plain.extend_from_slice(b"> ");
                    }
                    plain.extend_from_slice(line.as_bytes());
                }
                continue;
            }
            _ => continue,
        };
        match name.as_slice() {
            b"blockquote" if opens => quotes += 1,
            b"blockquote" => quotes = quotes.saturating_sub(1),
            b"pre" => is_preformatted = opens,
            b"style" | b"script" | b"title" => is_hidden = opens,
            _ => {}
        }
        let is_block = matches!(name.as_slice(), b"blockquote" | b"pre" | b"p" | b"div" | b"tr");
        if name.as_slice() == b"br" || (is_block && !at_line_start) {
            plain.push(b'\n');
        }
    }
    plain
}
