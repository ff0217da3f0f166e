//! The stored facts in the compact form that `learn` works on, so that millions fit in memory.

use super::{Class, Context, Marks, Role, Site};
use crate::patch::log::Relation;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// Everything that conclusions are drawn from, except the logs and the reviews.
#[derive(Default)]
pub struct Facts {
    pub mail: Vec<MailCopy>,
    /// The keys of every sighting, sorted by id.
    pub sightings: Vec<SightingKeys>,
    pub links: Links,
    pub edits: Vec<EditKeys>,
    pub texts: Texts,
}

impl Facts {
    /// Adds the mails, which are in order of item, and gives each sighting the key of its message.
    pub fn with_mail(mut self, mail: Vec<MailCopy>) -> Self {
        for sighting in &mut self.sightings {
            let found = mail.binary_search_by_key(&sighting.item, |copy| copy.item);
            sighting.message = found.map_or(0, |at| mail[at].key);
        }
        Self { mail, ..self }
    }
}

/// One copy of a mail. Several sources may each hold a copy of the same message.
pub struct MailCopy {
    pub item: u32,
    pub key: u64,
    pub has_message_id: bool,
    /// A hash of its date and title, or 0 if it lacks one of them.
    pub moment: u64,
    /// The copy with the lowest rank stands for the message. The rank depends on content alone.
    pub rank: u64,
}

/// The fields by which sightings are compared. Texts are held as hashes, and 0 stands for none.
#[derive(Debug, Clone, Copy, Default)]
pub struct SightingKeys {
    pub id: i64,
    pub item: u32,
    /// The key of the mail that holds it, or 0 for a commit in git.
    pub message: u64,
    /// Its position among the sightings of its item, since one mail can hold several commits.
    pub place: u32,
    pub date: Option<i64>,
    pub revision: i64,
    pub title: u64,
    pub sha: u64,
    pub project: u32,
    pub author: u32,
    pub authorship: u32,
    /// The number of lines that it replaced, or 0 if the diff was not read.
    pub size: u32,
    pub is_read: bool,
    pub role: Role,
    pub announced: bool,
    pub has_url: bool,
}

/// The first 16 digits of a sha, padded with zeros.
pub fn sha_prefix(sha: &str) -> u64 {
    let digits = sha.get(..16).unwrap_or(sha);
    u64::from_str_radix(digits, 16).map_or(0, |value| value << (4 * (16 - digits.len())))
}

/// The reviews and reverts that sightings refer to, each with the sighting's index. Few sightings
/// have any, so they are kept apart to save memory.
#[derive(Default)]
pub struct Links {
    pub reviews: Vec<(usize, String)>,
    pub relations: Vec<(usize, Relation)>,
}

/// The fields by which edits are compared and weighed.
#[derive(Debug, Clone, Copy)]
pub struct EditKeys {
    pub id: i64,
    /// The index of its sighting in [`Facts::sightings`].
    pub sighting: usize,
    pub path: Text,
    pub old: Text,
    pub new: Text,
    pub class: Class,
    pub context: Context,
    pub site: Site,
    pub marks: Marks,
    /// The words of its old line. It is empty unless the edit is a suspected misspelling.
    pub wording: Wording,
}

/// A rough set of the words of a line, for comparing lines cheaply. The hash of each word sets one
/// of 64 bits.
#[derive(Debug, Clone, Copy, Default)]
pub struct Wording(u64);

impl Wording {
    pub fn of(line: &str) -> Self {
        let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        Self(words.fold(0, |bits, word| bits | 1 << (xxh3_64(word.as_bytes()) % 64)))
    }

    /// Whether the lines share three quarters of their words.
    pub fn is_like(self, other: Self) -> bool {
        let shared = (self.0 & other.0).count_ones();
        let all = (self.0 | other.0).count_ones();
        shared >= 3 && shared * 4 >= all * 3
    }
}

/// The number of a word or path in [`Texts`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text(u32);

/// A string interner, which holds each distinct word and path once.
#[derive(Default)]
pub struct Texts {
    ids: FxHashMap<Arc<str>, Text>,
    texts: Vec<Arc<str>>,
}

impl Texts {
    pub fn intern(&mut self, text: &str) -> Text {
        if let Some(&id) = self.ids.get(text) {
            return id;
        }
        let id = Text(self.texts.len() as u32);
        let text = Arc::<str>::from(text);
        self.texts.push(Arc::clone(&text));
        self.ids.insert(text, id);
        id
    }

    pub fn get(&self, text: Text) -> &str {
        &self.texts[text.0 as usize]
    }
}
