//! Sources that were meant as URLs and are mistyped. The parts of such a text cannot be told apart
//! with certainty, so any of it may be a secret. Only what is surely a host and a path is shown.

use super::secret::is_secret;
use regex::Regex;
use std::sync::LazyLock;
use typomine_text::pattern;
use url::Url;

/// The location of a text of which nothing can be shown.
const HIDDEN: &str = "(a mistyped URL)";

/// Matches a field of a query, or one that stands where no field belongs. The group is its name.
static FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)[?&;,\s]-*([\w.%-]+)\s*="));

/// Matches those too whose `?` or `&` was escaped or became a slash. In the path of a file, such a
/// name is ordinary.
static FIELD_IN_URL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i-u)(?:^|[?&;,/\s]|%3f|%26)-*([\w.-]+)\s*(?:=|%3d)"));

/// Whether a text that does not start as a URL does still look like one, or holds a login.
pub fn resembles_url(text: &str) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?is)^[^./][^/]*://|^[^./]*(?-u:\b)https?(?:[:;][/\\]|//)|[^/\\]{2}:.*@|^[^a-z0-9]*(?-u:[\w-]{20,}@[\w.-]+/)",
        )
    });
    let is_assignment = !text.contains(['/', '\\', '.']) && secret_in_url(text).is_some();
    SIGNS.is_match(text) || secret_field(&FIELD, text).is_some() || is_assignment
}

/// Whether a text that starts as a URL cannot be parsed, or is parsed so that a secret would end up
/// in its host, path or public fields.
pub fn is_misread(text: &str) -> bool {
    static LOGIN: LazyLock<Regex> = LazyLock::new(|| pattern(r":[^/]*@|://"));
    let Ok(url) = Url::parse(text) else { return true };
    if url.scheme() == "file" {
        return false;
    }
    let after_scheme = text.split_once("://").map_or(text, |(_, rest)| rest);
    let (authority, rest) = after_scheme.split_at(after_scheme.find(['/', '?', '#']).unwrap_or(0));
    let query = url.query().unwrap_or_default();
    // In `https://user:12/34@host`, a parser takes `user` for the host.
    let is_login = !is_host(url.host_str().unwrap_or_default())
        && !authority.contains('@')
        && authority.contains(':')
        && rest.contains('@');
    is_login
        || rest.split('#').next().is_some_and(|rest| rest.contains(char::is_whitespace))
        || LOGIN.is_match(url.path())
        || secret_in_url(url.path()).is_some()
        || query.find('?').is_some_and(|second| secret_field(&FIELD, &query[second..]).is_some())
        || typomine_text::without_logins(query) != query
}

/// The scheme, host and path of the first URL in the text, as far as they can be made out.
pub fn location(text: &str) -> String {
    static SCHEME: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i-u)\b(https?|ssh|git|ftp)[:;/\\]{2,}"));
    let public = &text[..secret_in_url(text).unwrap_or(text.len())];
    let (scheme, rest) = match SCHEME.captures(public) {
        Some(found) => (format!("{}://", &found[1]), &public[found.get_match().end()..]),
        None => (String::new(), public),
    };
    let is_plain = |c: char| c.is_alphanumeric() || "/:.-_~%+".contains(c);
    let shown = |place: &str| {
        let place = place.split(|c| !is_plain(c)).next()?;
        let (authority, path) = place.split_at(place.find('/').unwrap_or(place.len()));
        let (host, port) = authority.split_once(':').unwrap_or((authority, "0"));
        let path = path.split(':').next()?;
        // What stands in the place of a port may be a password, with the `@` after it missing.
        let sure = if port.parse::<u16>().is_ok() { [authority, path] } else { [host, ""] };
        is_host(host).then(|| [scheme.as_str(), sure[0], sure[1]].concat())
    };
    // A password may hold any character, so the host follows the last `@` before the first space.
    // If the password has a space, no host is found in that word, and none is shown.
    let first_word = rest.split_whitespace().next().unwrap_or_default();
    let place = first_word.rsplit('@').next().unwrap_or_default();
    let may_be_login = rest.contains('@') && !place.contains('/') && place == first_word;
    shown(place).filter(|_| !may_be_login).unwrap_or_else(|| HIDDEN.to_owned())
}

/// The offset of the first field whose name is that of a secret.
fn secret_field(fields: &Regex, text: &str) -> Option<usize> {
    let secret = fields.captures_iter(text).find(|field| is_secret(&field[1]))?;
    Some(secret.get_match().start())
}

fn secret_in_url(text: &str) -> Option<usize> {
    [&FIELD, &FIELD_IN_URL].into_iter().filter_map(|fields| secret_field(fields, text)).min()
}

fn is_host(name: &str) -> bool {
    name == "localhost" || name.starts_with('[') || name.trim_matches('.').contains('.')
}
