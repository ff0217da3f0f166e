//! Finds the commit that a notice is about.
//!
//! A log may mention other commits, as in `Fixes: 1a2b3c4` or `commit 1a2b3c4… upstream.` So a hash
//! counts only where programs put it: in a field for it, or in the mail's first paragraph.

use super::paragraph;
use crate::ingest::mail::separator;
use std::cmp::Reverse;

/// The shortest abbreviation of a hash that git writes.
const SHORT_HASH: usize = 7;

pub struct CommitName {
    /// The commit's hash in lower case, which some programs abbreviate.
    pub hash: String,
    /// The offset of the paragraph that names the commit.
    pub offset: usize,
    pub naming: Naming,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    /// A line `commit HASH` stands above the author, as `git show` prints it.
    GitShow,
    /// The hash is the value of a field, such as `Commit:`.
    Field,
    /// Only a link or a sentence in the first paragraph has the hash.
    Opening,
}

impl CommitName {
    pub fn find(head: &str) -> Option<Self> {
        const KEYS: [&str; 8] = [
            "commit",
            "commit id",
            "commit-id",
            "changeset",
            "hash",
            "new revision",
            "revision",
            "sha",
        ];
        let mut names = Vec::new();
        for (offset, paragraph) in paragraph::all(head) {
            let mut rest = paragraph;
            for line in paragraph.split_inclusive('\n') {
                if let Some(hash) = separator::commit_sha(rest.as_bytes()) {
                    names.push(Self { hash, offset, naming: Naming::GitShow });
                }
                rest = &rest[line.len()..];
            }
            if paragraph::is_fields(paragraph) {
                let fields = paragraph.lines().filter_map(paragraph::field);
                let values = fields.filter(|(key, _)| KEYS.contains(key));
                names.extend(values.filter_map(|(_, value)| Self::in_text(value, offset)));
            }
        }
        let opening = || {
            let (offset, paragraph) = paragraph::all(head).next()?;
            // This may be the log of a patch or a request to pull, which mention other commits. A
            // program gives the commit's link, starts a line with its name, or puts it in brackets.
            let names_it = |line: &&str| {
                let value = paragraph::field(line).map_or(*line, |(_, value)| value);
                paragraph::is_link(value)
                    || paragraph::words(line).take(2).any(|word| word == "commit")
                    || line.contains('[')
            };
            let name =
                paragraph.lines().filter(names_it).find_map(|line| Self::in_text(line, offset))?;
            Some(Self { naming: Naming::Opening, ..name })
        };
        names.into_iter().min_by_key(|name| Reverse(name.hash.len())).or_else(opening)
    }

    /// The longest hash in a text, which may be a link.
    fn in_text(text: &str, offset: usize) -> Option<Self> {
        let hashes = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| is_hash(word));
        let hash = hashes.min_by_key(|hash| Reverse(hash.len()))?;
        Some(Self { hash: hash.to_ascii_lowercase(), offset, naming: Naming::Field })
    }

    pub fn is_mentioned_in(&self, text: &str) -> bool {
        text.contains(&self.hash[..SHORT_HASH])
    }

    /// The address of the commit's web page. A link to one of its trees or files is no such page.
    pub fn link<'a>(&self, head: &'a str) -> Option<&'a str> {
        let is_of_a_part = |link: &str| ["/blob/", "/tree/"].iter().any(|part| link.contains(part));
        self.links(head).find(|link| !is_of_a_part(link))
    }

    /// All the links that hold the commit's hash.
    pub fn links<'a>(&self, head: &'a str) -> impl Iterator<Item = &'a str> {
        let words = head.split_whitespace().map(|word| word.trim_matches(['<', '>']));
        words.filter(|word| paragraph::is_link(word) && self.is_mentioned_in(word))
    }
}

/// Whether the word is a hash, whole or abbreviated. A short one must have a letter and a digit, or
/// it may be a number or a word such as `effaced`.
fn is_hash(word: &str) -> bool {
    let has = |test: fn(&u8) -> bool| word.as_bytes().iter().any(test);
    is_hexadecimal(word)
        && (word.len() >= 12 || has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic))
}

/// Whether the word has the length and the digits of a hash.
pub fn is_hexadecimal(word: &str) -> bool {
    (SHORT_HASH..=64).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}
