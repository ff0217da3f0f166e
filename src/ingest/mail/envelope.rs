//! Who wrote a message, when and about what, and the key that its copies share.

use super::headers::{self, Headers};
use super::{date, scan, subject};
use crate::model::Message;
use std::borrow::Cow;
use xxhash_rust::xxh3::xxh3_64;

/// Fills in all the fields of a message but `key` and `kind`.
pub fn from_headers(headers: &Headers<'_>) -> Message {
    let text = |value: Option<&[u8]>| value.map(headers::text).filter(|text| !text.is_empty());
    let from = text(headers.from);
    let subject = text(headers.subject);
    let list_id = text(headers.list);
    let list_id = list_id.as_deref().and_then(|value| value.rsplit('<').next()?.split('>').next());
    let relayed = || relay(from.as_deref()?);
    let named = list_id.and_then(|id| id.split(['.', '@']).next());
    let list = named.or_else(relayed).or_else(|| subject::list(subject.as_deref()?));
    Message {
        message_id: text(headers.message_id).and_then(|id| message_id(&id)),
        in_reply_to: text(headers.in_reply_to).and_then(|id| message_id(&id)),
        list: list.map(str::to_lowercase),
        list_project: list_id.and_then(list_project).map(str::to_lowercase),
        is_from_hook: headers.hook.is_some(),
        author: text(headers.original_from).as_deref().or(from.as_deref()).and_then(person),
        date: headers.date.and_then(|date| date::parse(&typomine_text::decode(date))),
        subject,
        ..Message::default()
    }
}

/// The project in a list's id. Both `tools-dev.example.org` and `dev.tools.example.org` give `tools`.
fn list_project(id: &str) -> Option<&str> {
    const HOSTS: [&str; 5] = ["groups", "list", "lists", "mail", "mailman"];
    let (labels, _top_level) = id.rsplit_once('.').unwrap_or((id, ""));
    let is_host = |label: &str| HOSTS.iter().any(|host| host.eq_ignore_ascii_case(label));
    let mut names =
        labels.split(['.', '@']).map(|label| subject::list_stem(label).unwrap_or(label));
    names.find(|name| !name.is_empty() && !subject::is_list_purpose(name) && !is_host(name))
}

/// Computes the hash that all copies of a message share. See [`Message::key`].
pub fn key(message: &Message, content: &[u8]) -> u64 {
    let Some(id) = &message.message_id else { return xxh3_64(content.trim_ascii()) };
    let mut bytes = subject::letters(message.subject.as_deref().unwrap_or_default());
    bytes.push(b'\n');
    bytes.extend(id.bytes().filter(|&byte| byte.is_ascii() && byte != b'?'));
    xxh3_64(&bytes)
}

/// The first id in a header, without its angle brackets.
pub fn message_id(value: &str) -> Option<String> {
    let inner = value.split_once('<').map_or(value, |(_, rest)| rest).split('>').next()?;
    let mut id = unobscured(inner).replace(" at ", "@");
    id.retain(|c| !c.is_whitespace());
    Some(id).filter(|id| !id.is_empty())
}

/// The name in `Name <address>` or `address (Name)`, or else the login in the address.
pub fn person(from: &str) -> Option<String> {
    let from = from.trim();
    let has_host = |text: &str| text.contains(" at ") || unobscured(text).contains('@');
    let (name, address) = match (from.split_once('('), from.rsplit_once('<')) {
        (Some((address, name)), _)
            if name.ends_with(')')
                && (address.starts_with('<') || !address.contains('<'))
                && has_host(address) =>
        {
            (&name[..name.len() - 1], address)
        }
        (_, Some(pair)) => pair,
        _ => (from, ""),
    };
    let name = name.trim_matches([' ', '"', '\'']);
    if name.starts_with("via ") {
        return None;
    }
    let is_address = name.is_empty()
        || name.trim() == address.trim()
        || name.rsplit(' ').next().is_some_and(|host| host.trim_end_matches('.').contains('.'));
    let name = if name.is_empty() { address } else { name };
    let name = if is_address { unobscured(name) } else { Cow::Borrowed(name) };
    let ends_name = |&at: &usize| {
        scan::starts_with_any(
            &name.as_bytes()[at..],
            &[" via ", "@", " at ", " (", " [", " <", ">"],
        )
    };
    let end = memchr::memchr3_iter(b' ', b'@', b'>', name.as_bytes()).find(ends_name);
    let name = name[..end.unwrap_or(name.len())].trim_matches([' ', '"', '\'', '<']);
    Some(name.replace('\\', "")).filter(|name| !name.is_empty())
}

/// Turns `dev1 at example.org` into `dev1@example.org`. Mailman writes `at` in the list's language.
pub fn unobscured(address: &str) -> Cow<'_, str> {
    const AT: [&str; 10] = ["at", "en", "a", "à", "em", "op", "på", "na", "w", "на"];
    let mut words = address.split_whitespace();
    match std::array::from_fn(|_| words.next()) {
        [Some(user), Some(at), Some(host), None] if AT.contains(&at) => {
            Cow::Owned([user, "@", host].concat())
        }
        _ => Cow::Borrowed(address),
    }
}

/// The list in `Name via list`.
pub fn relay(from: &str) -> Option<&str> {
    let (before, after) = from.rsplit_once("via ")?;
    let list = after.split([')', '"', '<']).next()?.trim();
    let is_word = before.is_empty() || before.ends_with([' ', '(', '"']);
    (is_word && list.contains('-') && !list.contains(' ')).then_some(list)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_author_is_a_name_or_a_login() {
        for (from, name) in [
            ("Dev One <dev1@example.org>", Some("Dev One")),
            ("\"One, Dev (Tools)\" <dev1@example.org>", Some("One, Dev")),
            ("dev1 at example.org (Dev One (Code Review))", Some("Dev One")),
            ("list at example.org (Dev One via Phabricator via tools-commits)", Some("Dev One")),
            ("list at example.org (via tools-commits)", None),
            ("<dev1@example.org>", Some("dev1")),
            ("<dev1@example.org> (Dev One)", Some("Dev One")),
            ("dev1 at example.org (dev1 at example.org)", Some("dev1")),
            ("dev1 at example.org ()", Some("dev1")),
            ("dev1 en example.org (Dev One)", Some("Dev One")),
            ("dev1 en example.org (dev1 en example.org)", Some("dev1")),
            ("Dev op Een <dev1 op example.org>", Some("Dev op Een")),
            ("dev1", Some("dev1")),
        ] {
            assert_eq!(person(from).as_deref(), name, "{from}");
        }
    }
}
