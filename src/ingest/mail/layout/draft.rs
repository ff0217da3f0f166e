//! A sighting whose diff has been found but not read.

use super::{cvs, llvm_git, svn};
use crate::ingest::scope::Wanted;
use crate::model::Sighting;
use crate::patch::unified;
use crate::text;

pub struct Draft<'a> {
    pub sighting: Sighting,
    /// Texts that hold the diff, perhaps with prose around it.
    pub diffs: Vec<&'a [u8]>,
    pub dialect: Dialect,
    /// Why some of the diff is missing. It matters only if the diff is wanted.
    pub gap: Option<&'static str>,
}

/// What a mailer did to its diffs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Plain,
    Cvs,
    Svn,
    LlvmGit,
}

impl<'a> Draft<'a> {
    pub const SCRUBBED: &'static str = "the archive removed the attached patch";
    pub const CUT_SHORT: &'static str = "the diff is cut short";

    pub fn new(sighting: Sighting, diff: &'a [u8], dialect: Dialect) -> Self {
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
            let text = text::decode(bytes);
            let text = if dialect == Dialect::LlvmGit { llvm_git::repair(text) } else { text };
            let diff = unified::parse(&text);
            if diff.cut_hunks > 0 || text.contains("\n[... ") {
                gap = Some(Self::CUT_SHORT);
            } else if diff.files.is_empty() && text.contains("\n@@ -") {
                gap = Some("the diff is too damaged to read");
            }
            files.extend(diff.files);
        }
        for file in &mut files {
            match dialect {
                Dialect::Cvs => file.path = cvs::without_revision(&file.path).to_owned(),
                Dialect::Svn => file.path = svn::split_path(&file.path).1.to_owned(),
                Dialect::Plain | Dialect::LlvmGit => {}
            }
        }
        if let Some(gap) = gap.filter(|gap| !problems.iter().any(|known| known == gap)) {
            problems.push(gap.to_owned());
        }
        sighting.patch = Some(files);
        sighting
    }
}
