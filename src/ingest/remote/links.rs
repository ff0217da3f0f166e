//! The links of a page, and which of them lie under the URL that the user gave.

use std::sync::LazyLock;

use html5gum::{Token, Tokenizer};
use regex::bytes::Regex;
use url::Url;

use super::address::{decoded, without_login};

/// The folder that a page lists.
#[derive(Debug, Clone)]
pub struct Folder(Url);

#[derive(Debug, Clone)]
pub struct Link {
    /// The path below the folder, still percent-encoded.
    pub name: String,
    pub url: Url,
}

impl Folder {
    /// Finds the folder of a page, which is `/list/` for each of `/list`, `/list/` and
    /// `/list/index.html`.
    pub fn of(page: &Url) -> Self {
        let (parent, name) = page.path().rsplit_once('/').unwrap_or_default();
        let is_folder = !name.is_empty() && !has_extension(page, &["html", "htm", "php", "cgi"]);
        let mut url = without_login(page);
        url.set_path(&format!("{}/", if is_folder { page.path() } else { parent }));
        url.set_query(None);
        Self(url)
    }

    /// The path of `url` below this folder, if that is where it lies.
    pub fn name_of<'a>(&self, url: &'a Url) -> Option<&'a str> {
        let name = url.path().strip_prefix(self.0.path())?;
        // A server may decode `..%2F` to `../`, although URL parsing leaves it alone.
        let climbs = decoded(name).split(['/', '\\', ';']).any(|segment| segment == "..");
        (url.origin() == self.0.origin() && !climbs).then_some(name)
    }

    /// The full URL of `name`, which is a path relative to this folder.
    pub fn locate(&self, name: &str) -> String {
        format!("{}{name}", self.0)
    }

    /// The links of `html` that lie under this folder.
    pub fn links(&self, html: &[u8]) -> Vec<Link> {
        let link = |token: Token| {
            let Token::StartTag(tag) = token else { return None };
            let target = tag.attributes.get(b"href".as_slice()).filter(|_| **tag.name == *b"a")?;
            let url = without_login(&self.0.join(&String::from_utf8_lossy(target)).ok()?);
            Some(Link { name: self.name_of(&url)?.to_owned(), url })
        };
        Tokenizer::new(html).flatten().filter_map(link).collect()
    }
}

pub fn has_extension(url: &Url, extensions: &[&str]) -> bool {
    let extension = url.path().rsplit_once('.').unwrap_or_default().1;
    extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Whether a file starts with an HTML tag, which mail and patches never do.
pub fn is_html(start: &[u8]) -> bool {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^\u{feff}?\s*<([!?]|[A-Za-z][A-Za-z0-9]*[\s>/])")
            .expect("the pattern is valid")
    });
    TAG.is_match(start)
}

/// The number of the message page at `path`, such as `2010-August/002361.html`.
pub fn message_number(path: &str) -> Option<u64> {
    let stem = path.rsplit('/').next()?.strip_suffix(".html")?;
    stem.parse().ok().filter(|_| stem.len() >= 6)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_links_under_the_folder_count() {
        let html = br#"<A HREF=a.txt>, <a href='/list/b.txt#top'>, <a href="../c.txt">
            <a href="/list-two/d.txt"> <a href="//example.com/list/e.txt"> <a href="%2e%2e/f.txt">
            <a href="..%2Fg.txt"> <a href="file:///list/h.txt"> <!-- <a href="i.txt"> -->
            <a href="http://example.org/list/j.txt"> <link href="k.txt">"#;
        for page in ["list", "list/", "list/index.html?sort=1"] {
            let folder = Folder::of(&format!("https://example.org/{page}").parse().unwrap());
            let names: Vec<String> = folder.links(html).into_iter().map(|link| link.name).collect();
            assert_eq!(names, ["a.txt", "b.txt"], "{page}");
        }
    }
}
