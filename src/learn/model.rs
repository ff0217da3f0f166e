//! The types that `learn` takes from the store and gives back.

use crate::differ::slip::{self, Slip};
use crate::differ::{Class, Context, Marks};
use crate::patch::Role;
use crate::patch::log::Relation;
use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::rc::Rc;

/// One record of a message.
pub struct MailCopy {
    pub id: i64,
    pub key: i64,
    /// Lowest for the copy that stands for the message. It depends on content alone.
    pub rank: u64,
}

/// One sighting of a change. Texts are hashes, and 0 stands for none.
#[derive(Debug, Clone, Copy, Default)]
pub struct Seen {
    pub id: i64,
    /// The message, and the place in it.
    pub in_message: u64,
    pub date: Option<i64>,
    pub revision: i64,
    pub title: u64,
    pub sha: u64,
    pub project: u32,
    pub author: u32,
    pub size: Option<u32>,
    pub role: Role,
    pub announced: bool,
    pub has_url: bool,
}

/// The first 16 digits of a sha, padded with zeros.
pub fn sha_prefix(sha: &str) -> u64 {
    let digits = sha.get(..16).unwrap_or(sha);
    u64::from_str_radix(digits, 16).map_or(0, |value| value << (4 * (16 - digits.len())))
}

/// What few sightings have, by their index. It is kept apart so that a million stay small.
#[derive(Default)]
pub struct Links {
    pub reviews: Vec<(usize, String)>,
    pub relations: Vec<(usize, Relation)>,
}

/// One edit in one sighting.
#[derive(Debug, Clone, Copy)]
pub struct Occurrence {
    pub id: i64,
    /// Index of the sighting.
    pub sighting: usize,
    pub path: Text,
    pub old: Text,
    pub new: Text,
    pub class: Class,
    pub context: Context,
    pub site: i64,
    pub marks: Marks,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Text(u32);

/// Each distinct word and path, once.
#[derive(Default)]
pub struct Texts {
    ids: FxHashMap<Rc<str>, Text>,
    texts: Vec<Rc<str>>,
}

impl Texts {
    pub fn intern(&mut self, text: &str) -> Text {
        if let Some(&id) = self.ids.get(text) {
            return id;
        }
        let (id, text) = (Text(self.texts.len() as u32), Rc::<str>::from(text));
        self.texts.push(Rc::clone(&text));
        self.ids.insert(text, id);
        id
    }

    pub fn get(&self, text: Text) -> &str {
        &self.texts[text.0 as usize]
    }
}

/// What a change has beyond its best sighting. `*_from` are ids of other sightings.
#[derive(Debug, Default, PartialEq)]
pub struct ChangeFacts {
    pub id: i64,
    pub revision_from: Option<i64>,
    pub sha_from: Option<i64>,
    pub url_from: Option<i64>,
    pub announced: bool,
    pub reverted: bool,
}

/// A person's decision.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Review {
    pub misspelling: String,
    /// `None` rejects the word whatever its correction.
    pub correction: Option<String>,
    pub accepted: bool,
}

impl Review {
    /// Checks words that a person typed. The correction keeps its capitals, as a name needs.
    pub fn new(wrong: &str, right: Option<&str>, accepted: bool) -> Result<Self> {
        let tidy = |text: &str| -> Result<String> {
            let text = text.trim().replace('’', "'");
            let is_syntax =
                text.contains("->") || text.contains(|c: char| c.is_control() || c == '#');
            ensure!(!text.is_empty() && !is_syntax, "{text:?} is not a word");
            Ok(text)
        };
        let (misspelling, correction) = (tidy(wrong)?.to_lowercase(), right.map(tidy).transpose()?);
        ensure!(right.is_some() || !misspelling.contains(' '), "{misspelling:?} is not one word");
        let is_same = correction.as_ref().is_some_and(|right| right.to_lowercase() == misspelling);
        ensure!(!is_same, "{misspelling:?} cannot be its own correction");
        Ok(Self { misspelling, correction, accepted })
    }
}

/// One distinct replacement, with its evidence and what became of it.
#[derive(Debug, Clone)]
pub struct Pair {
    pub old: String,
    pub new: String,
    pub class: Class,
    pub slip: Option<Slip>,
    pub edits: Vec<PairEdit>,
    pub fixes: Vec<Fix>,
    pub signals: Vec<Signal>,
    pub confidence: f64,
    pub verdict: Verdict,
    pub reason: Cow<'static, str>,
    /// Of an accepted pair, after chains are resolved.
    pub corrections: Vec<String>,
}

impl Pair {
    pub fn new(old: &str, new: &str, class: Class) -> Self {
        Self {
            old: old.to_owned(),
            new: new.to_owned(),
            class,
            slip: slip::slip(old, new).filter(|_| class != Class::Case),
            edits: Vec::new(),
            fixes: Vec::new(),
            signals: Vec::new(),
            confidence: 0.0,
            verdict: Verdict::Rejected,
            reason: Cow::Borrowed(""),
            corrections: Vec::new(),
        }
    }

    /// The letters that were typed, and those that were meant.
    pub fn difference(&self) -> (&str, &str) {
        slip::difference(&self.old, &self.new)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct PairEdit {
    pub id: i64,
    pub change_id: i64,
    /// It belongs to one of the pair's fixes.
    pub counted: bool,
}

/// One change that made a replacement, and that is no revert, reverted or a copy of another.
#[derive(Debug, Clone, Default)]
pub struct Fix {
    /// Index of the change's best sighting.
    pub change: usize,
    pub date: Option<i64>,
    pub announced: bool,
    pub landed: bool,
    /// Lines that the whole change replaced.
    pub size: u32,
    pub places: Vec<Place>,
}

#[derive(Debug, Clone, Copy)]
pub struct Place {
    pub context: Context,
    pub marks: Marks,
    pub in_tests: bool,
}

/// One piece of evidence. The weight is in log-odds: above zero it speaks for the pair.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Signal(pub Cow<'static, str>, pub f64);

crate::named_enum! {
    pub enum Verdict {
        Accepted = "accepted",
        Doubtful = "doubtful",
        Rejected = "rejected",
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    pub misspelling: String,
    pub correction: String,
    pub fixes: usize,
    pub occurrences: usize,
    pub confidence: f64,
    pub first_seen: Option<i64>,
    pub last_seen: Option<i64>,
}
