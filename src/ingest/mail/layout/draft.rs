//! A sighting whose diff has been found but not read.

use super::{cvs, diff, llvm_git, svn};
use crate::ingest::mail::report;
use crate::ingest::scope::Wanted;
use crate::model::Sighting;
use crate::patch;
use crate::text;

pub struct Draft<'a> {
    pub sighting: Sighting,
    /// Texts that hold the diff, perhaps with prose around it.
    pub diffs: Vec<&'a [u8]>,
    pub dialect: Dialect<'a>,
    /// Why some of the diff is missing. It matters only if the diff is wanted.
    pub gap: Option<&'static str>,
}

/// What a mailer did to its diffs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect<'a> {
    Plain,
    /// With the text above the log, which names the folder and the files.
    Cvs(&'a [u8]),
    Svn,
    LlvmGit,
}

impl<'a> Draft<'a> {
    pub const SCRUBBED: &'static str = "the archive removed the attached patch";
    pub const CUT_SHORT: &'static str = "the diff is cut short";

    pub fn new(sighting: Sighting, diff: &'a [u8], dialect: Dialect<'a>) -> Self {
        Self { sighting, diffs: vec![diff], dialect, gap: None }
    }

    /// Reads the diff, if its log makes it wanted.
    pub fn finish(self, wanted: Wanted<'_>, problems: &mut Vec<String>) -> Sighting {
        let Self { mut sighting, diffs, dialect, mut gap } = self;
        if !wanted.patch(&sighting.log) {
            return sighting;
        }
        let mut files = Vec::new();
        for bytes in diffs {
            let mut read = |bytes: &[u8]| {
                let text = text::decode(bytes);
                let text = if dialect == Dialect::LlvmGit { llvm_git::repair(text) } else { text };
                let diff = patch::parse(&text);
                if diff.cut_hunks > 0 || text.contains("\n[... ") {
                    gap = Some(Self::CUT_SHORT);
                } else if diff.files.is_empty() && diff::holds_hunk(bytes) {
                    gap = Some("the diff is too damaged to read");
                }
                diff.files
            };
            files.extend(match dialect {
                Dialect::Cvs(head) => cvs::files(head, bytes, read),
                _ => read(bytes),
            });
        }
        if dialect == Dialect::Svn {
            files.iter_mut().for_each(|file| file.path = svn::split_path(&file.path).1.to_owned());
        }
        if let Some(gap) = gap {
            report(problems, gap);
        }
        sighting.patch = Some(files);
        sighting
    }
}
