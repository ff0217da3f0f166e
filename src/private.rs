//! Hides what a page or a data set must not show of other people's text: addresses, and unsafe
//! links.

use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;
use typomine_text::prose::is_among;
use typomine_text::{pattern, printable};

pub const HIDDEN: &str = "[address]";

/// Matches `x@y.org` and its disguises, such as `x at y.org` and `x (at) y (dot) org`.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    let at = r"(?:@|%40|\s+(?:@|at)\s+|\s*[(\[{<_-]at[)\]}>_-]\s*)";
    let dot = r"(?:\.|\s+dot\s+|\s*[(\[{<]dot[)\]}>]\s*)";
    let address = format!(r"(?i)[\w.%+=-]+{at}(?:[\w-]+{dot})+\p{{L}}{{2,}}");
    pattern(&address)
});

/// Matches `x at y.org` and `x_at_y.org`, which prose and code may also hold. It captures both ends.
static MAY_BE_TEXT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\A([\w.%+=-]+)(?:\s+at\s+|_at_|-at-)(?:[\w-]+\.)+(\w+)\z"));

/// The long domains that people have mail at. Any ending of two letters may be a country's.
const DOMAINS: &str = "com org net edu gov mil int info biz name dev app xyz pro eus cat email online \
    site tech space link one top club cloud systems software codes engineer computer ninja zone aero coop";

/// Endings of two letters that name files far more often than a country.
const FILE_ENDINGS: &str = "md py rs sh td ll js ts go rb cs hs";

/// Words after which `at` leads to a place.
const BEFORE_A_PLACE: &str =
    "look looks looking available found hosted located lives is are it us them";

/// Where `text` has e-mail addresses, in bytes.
pub fn addresses(text: &str) -> impl Iterator<Item = Range<usize>> {
    let found = ADDRESS.find_iter(text).map(|found| found.range());
    found.filter(|bytes| !is_plain_text(text, bytes))
}

/// Whether a match only speaks of a site, a file or a member, as "fails at self.connect()" does.
fn is_plain_text(text: &str, bytes: &Range<usize>) -> bool {
    let found = &text[bytes.clone()];
    let Some(ends) = MAY_BE_TEXT.captures(found) else { return false };
    let [before, ending] = ends.extract().1.map(str::to_lowercase);
    let is_domain =
        ending.len() == 2 && !is_among(&ending, FILE_ENDINGS) || is_among(&ending, DOMAINS);
    !text[..bytes.start].ends_with('<')
        && (!is_domain || is_among(&before, BEFORE_A_PLACE) || found.contains(" www."))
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

/// A path of a patch as it may be published. Of a personal one, that is only the name of the file.
pub fn path(path: &str) -> &str {
    if is_personal(path) { path.rsplit(['/', '\\']).next().unwrap_or(path) } else { path }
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
    fn a_disguised_address_needs_no_brackets() {
        assert_eq!(clean("Write to dev at example.org today."), "Write to [address] today.");
        assert_eq!(clean("Ann <ann at example.museum>"), "Ann <[address]>");
    }

    #[test]
    fn code_is_not_taken_for_an_address() {
        for text in [
            "call foo@plt",
            "@param x",
            "look at Sema.cpp",
            "stop at 1.5",
            "at the dot",
            "It is availabe at www.example.org today",
            "look at example.org for more",
            "See the notes at README.md",
            "fails at self.connect()",
            "get_at_index.py",
        ] {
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
        assert_eq!(["/home/dev1/a.c", "lib/a.c"].map(path), ["a.c", "lib/a.c"]);
    }
}
