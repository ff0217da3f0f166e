//! The output of a layout: sightings whose diffs have been located but not yet parsed.

use crate::ingest::mail::{diff, report};
use crate::ingest::scope::Wanted;
use crate::model::{MessageKind, Sighting};
use crate::patch::{self, FilePatch};
use std::borrow::Cow;

pub struct Draft<'a> {
    pub sighting: Sighting,
    /// The texts that hold the diff, perhaps with prose around it.
    pub diffs: Vec<&'a [u8]>,
    pub dialect: Dialect<'a>,
    /// The reason why some of the diff is missing, if any is. It matters only if the diff is
    /// wanted.
    pub gap: Option<&'static str>,
}

/// Reads the files of one diff.
pub type Parse<'a> = dyn FnMut(&[u8]) -> Vec<FilePatch> + 'a;

/// How a mailer's diffs differ from plain ones. Each case holds the function that handles it.
#[derive(Clone, Copy)]
pub enum Dialect<'a> {
    Plain,
    /// The function repairs the text before it is parsed.
    Damaged(fn(Cow<'_, str>) -> Cow<'_, str>),
    /// The function shortens each path to the one inside the project.
    Paths(fn(&str) -> &str),
    /// Only some sections of the text are diffs. `files` finds and parses them with the help of
    /// `head`, the text above the log.
    Sections {
        head: &'a [u8],
        files: fn(&[u8], &[u8], &mut Parse<'_>) -> Vec<FilePatch>,
    },
}

impl<'a> Draft<'a> {
    pub const SCRUBBED: &'static str = "the archive removed the attached patch";
    pub const CUT_SHORT: &'static str = "the diff is cut short";

    pub fn new(sighting: Sighting, diff: &'a [u8], dialect: Dialect<'a>) -> Self {
        Self { sighting, diffs: vec![diff], dialect, gap: None }
    }

    /// Completes the sighting. Its diff is parsed only if `wanted` asks for a change with this log.
    pub fn finish(self, wanted: Wanted<'_>, problems: &mut Vec<String>) -> Sighting {
        let Self { mut sighting, diffs, dialect, mut gap } = self;
        if !wanted.patch(&sighting.log) {
            return sighting;
        }
        let mut files = Vec::new();
        for bytes in diffs {
            let mut read = |bytes: &[u8]| {
                let text = typomine_text::decode(bytes);
                let text = if let Dialect::Damaged(repair) = dialect { repair(text) } else { text };
                let diff = patch::parse(&text);
                if diff.cut_hunks > 0 || text.contains("\n[... ") {
                    gap = Some(Self::CUT_SHORT);
                } else if diff.files.is_empty() && diff::holds_hunk(bytes) {
                    gap = Some("the diff is too damaged to read");
                }
                diff.files
            };
            files.extend(match dialect {
                Dialect::Sections { head, files } => files(head, bytes, &mut read),
                _ => read(bytes),
            });
        }
        if let Dialect::Paths(shorten) = dialect {
            files.iter_mut().for_each(|file| file.path = shorten(&file.path).to_owned());
        }
        if let Some(gap) = gap {
            report(problems, gap);
        }
        sighting.patch = Some(files);
        sighting
    }
}

/// What a layout found in a post.
pub struct Contents<'a> {
    pub kind: MessageKind,
    pub drafts: Vec<Draft<'a>>,
}

impl<'a> Contents<'a> {
    pub fn one(kind: MessageKind, draft: Draft<'a>) -> Self {
        Self { kind, drafts: vec![draft] }
    }

    pub fn no_change(kind: MessageKind) -> Self {
        Self { kind, drafts: Vec::new() }
    }
}

/// Joins a title and a description into one log.
pub fn log(title: &str, description: &str) -> String {
    match (title.trim(), description.trim()) {
        (only, "") | ("", only) => only.to_owned(),
        (title, description) => [title, description].join("\n\n"),
    }
}
