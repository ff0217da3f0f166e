//! Hides what a page or a data set must not show of other people's text: addresses, and unsafe
//! links.

use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;
use typomine_text::{pattern, printable};

pub const HIDDEN: &str = "[address]";

/// Matches `x@y.org` and its disguises, such as `x at y.org` and `x (at) y (dot) org`.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let at = r"(?:@|%40|\s+(?:@|at)\s+|\s*[(\[{<_-]at[)\]}>_-]\s*)";
    let dot = r"(?:\.|\s+dot\s+|\s*[(\[{<]dot[)\]}>]\s*)";
    let address = format!(r"(?i)[\w.%+=-]+{at}(?:[\w-]+{dot})+\p{{L}}{{2,}}");
    pattern(&address)
});

/// Endings that show a match such as "Look at Sema.cpp" to name a file. None of them is a domain
/// that people have mail at.
const FILE_ENDINGS: &[&str] = &[".cpp", ".hpp", ".html", ".txt", ".rst", ".def", ".td", ".json"];

/// Where `text` has e-mail addresses, in bytes.
pub fn addresses(text: &str) -> impl Iterator<Item = Range<usize>> {
    let names_a_file = |found: &str| FILE_ENDINGS.iter().any(|ending| found.ends_with(ending));
    let found = ADDRESS.find_iter(text);
    found
        .filter(move |found| found.as_str().contains('@') || !names_a_file(found.as_str()))
        .map(|found| found.range())
}

/// Replaces each address in the text with [`HIDDEN`].
pub fn masked(text: &str) -> String {
    let mut shown = String::new();
    let mut end = 0;
    for address in addresses(text) {
        shown += &text[end..address.start];
        shown += HIDDEN;
        end = address.end;
    }
    shown + &text[end..]
}

/// Hides the addresses in the text, and escapes its control characters.
pub fn clean(text: &str) -> String {
    printable(&masked(text)).into_owned()
}

/// Cleans the text, and then cuts it to length. Cutting it first could leave half an address.
pub fn shortened(text: &str, characters: usize) -> String {
    cut(clean(text), characters)
}

/// Cuts a text whose addresses are already hidden to length, and marks the cut.
pub fn cut(text: String, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// Returns the URL if it is safe to link to: it is HTTP or HTTPS, and has no login or e-mail
/// address.
pub fn link(url: &str) -> Option<String> {
    let url = url::Url::parse(url).ok()?;
    let decoded = percent_encoding::percent_decode_str(url.as_str()).decode_utf8_lossy();
    let safe = matches!(url.scheme(), "http" | "https")
        && !url.authority().contains('@')
        && addresses(&decoded).next().is_none();
    safe.then(|| url.to_string())
}

/// Whether a path in a patch may reveal someone's machine, as `/home/ann/a.c` or `C:\ann\a.c` does.
pub fn is_personal(path: &str) -> bool {
    path.starts_with(['/', '~'])
        || path
            .split(['/', '\\'])
            .any(|part| matches!(part, "home" | "Users") || part.ends_with(':'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_hidden_in_every_spelling() {
        for address in [
            "dev.1+x@mail.example.org",
            "dev at example.org",
            "dev (at) example (dot) org",
            "dev[at]example.org",
            "dev AT example DOT org",
            "dév@exämple.org",
        ] {
            assert_eq!(clean(&format!("By <{address}>.")), "By <[address]>.");
        }
    }

    #[test]
    fn code_is_not_taken_for_an_address() {
        for text in ["call foo@plt", "@param x", "look at Sema.cpp", "stop at 1.5", "at the dot"] {
            assert_eq!(clean(text), text);
        }
    }

    #[test]
    fn only_plain_web_links_are_kept() {
        assert_eq!(link("https://example.org/r1").as_deref(), Some("https://example.org/r1"));
        for url in ["javascript:x()", "https://u:p@host/", "https://example.org/dev%40example.org"]
        {
            assert_eq!(link(url), None);
        }
    }

    #[test]
    fn home_folders_are_personal() {
        assert!(["/tmp/x", "home/dev1/llvm", r"C:\dev1\llvm"].into_iter().all(is_personal));
        assert!(!is_personal("lib/Sema"));
    }
}
