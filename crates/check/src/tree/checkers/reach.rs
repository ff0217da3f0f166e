//! Finds the words that a checker's automatic fixing would also rewrite in places where they must
//! stay, such as in code.
//!
//! In doubt, this assumes that the checker touches a place. At worst, an automatic entry then
//! becomes one that is only flagged.

use super::words::{lowered, names, parts, whole_words};
use crate::Finding;
use crate::tree::{Accepted, Checker, Files, decoded_path, text_of};
use ignore::WalkBuilder;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use typomine_text::Exclusion;
use typomine_text::prose::file_name;
use typomine_text::{transcode, word_file::fold};

/// Both checkers take a file for binary if a zero stands among this many bytes at its start.
const PROBE_BYTES: u64 = 1024;

/// A file of any size is searched in pieces of this size, which overlap by more than a word.
const PIECE_BYTES: u64 = 1 << 20;
const OVERLAP_BYTES: usize = 256;

/// Everything that a checker reads when it runs in a tree.
pub struct Reach<'a> {
    pub files: &'a dyn Files,
    /// Where the tree is on disk, unless it is in a bare repository.
    pub root: Option<&'a Path>,
    pub accepted: &'a Accepted,
    /// The checker that will load the export. With `None`, it may be any.
    pub checker: Option<Checker>,
    /// The path of the file that the export is about to replace.
    pub output: Option<&'a str>,
}

impl Reach<'_> {
    /// The words of these findings, in lower case, that the checker would also touch at a place
    /// that is none of the findings.
    pub fn touched_elsewhere(&self, findings: &[&Finding]) -> FxHashSet<String> {
        let search = Search {
            words: findings.iter().map(|finding| fold(&finding.text).into_bytes()).collect(),
            checker: self.checker,
        };
        if search.words.is_empty() {
            return FxHashSet::default();
        }
        let allowed: FxHashSet<_> =
            findings.iter().map(|finding| (finding.file, finding.bytes.clone())).collect();
        let in_listed = |buffer: &mut Vec<u8>, (index, path): (usize, &String)| {
            let is_hidden_list = self.files.exclusion(index) == Some(Exclusion::WordList)
                && file_name(path).starts_with('.');
            let mut found = search.in_name(path);
            if is_hidden_list || self.output == Some(path) {
                return found;
            }
            if let Some(text) = text_of(self.files, index, buffer) {
                search.in_text(&text, |bytes| allowed.contains(&(index, bytes)), &mut found);
            } else if let Some(root) = self.root {
                let _ = search.in_file(&root.join(self.files.exact_path(index)), &mut found);
            }
            found
        };
        let in_unlisted = |(path, place): (String, PathBuf)| {
            let mut found = search.in_name(&path);
            let _ = search.in_file(&place, &mut found);
            found
        };
        let listed = self.files.paths().par_iter().enumerate().map_init(Vec::new, in_listed);
        let unlisted = self.unlisted_files().into_par_iter().map(in_unlisted);
        listed.chain(unlisted).flatten().collect()
    }

    /// The files that the checker reads and `check` does not: those of submodules and, for
    /// codespell, all that git ignores.
    fn unlisted_files(&self) -> Vec<(String, PathBuf)> {
        let Some(root) = self.root else { return Vec::new() };
        let mut walk = WalkBuilder::new(root);
        let is_typos = self.checker == Some(Checker::Typos);
        walk.standard_filters(false).hidden(!self.accepted.reads_hidden(self.checker));
        walk.git_ignore(is_typos && !self.accepted.reads_ignored());
        walk.filter_entry(|entry| entry.file_name() != ".git");
        let listed: FxHashSet<&str> = self.files.paths().iter().map(String::as_str).collect();
        let entries = walk.build().flatten().filter(|entry| !entry.path().is_dir());
        let named = entries.filter_map(|entry| {
            Some((decoded_path(entry.path().strip_prefix(root).ok()?), entry.into_path()))
        });
        let is_read = |path: &str| {
            !listed.contains(path)
                && self.output != Some(path)
                && self
                    .checker
                    .is_none_or(|checker| !self.accepted.is_skipped_at_root(path, checker))
        };
        named.filter(|(path, _)| is_read(path)).collect()
    }
}

struct Search {
    words: FxHashSet<Vec<u8>>,
    checker: Option<Checker>,
}

impl Search {
    /// The words that the checker would touch in a path. typos corrects the names of files and
    /// folders too, and codespell does not.
    fn in_name(&self, path: &str) -> FxHashSet<String> {
        let mut found = FxHashSet::default();
        if self.checker != Some(Checker::Codespell) {
            self.in_text(path.as_bytes(), |_| false, &mut found);
        }
        found
    }

    fn in_text(
        &self,
        text: &[u8],
        is_allowed: impl Fn(Range<usize>) -> bool,
        found: &mut FxHashSet<String>,
    ) {
        let mut buffer = Vec::new();
        let mut visit = |bytes: Range<usize>| {
            let word = lowered(&text[bytes.clone()], &mut buffer);
            if self.words.contains(word) && !is_allowed(bytes) {
                found.insert(String::from_utf8_lossy(word).into_owned());
            }
        };
        if self.checker != Some(Checker::Typos) {
            whole_words(text).chain(names(text)).for_each(&mut visit);
        }
        if self.checker != Some(Checker::Codespell) {
            for part in parts(text) {
                // typos passes over the letter of an escape, so it sees `word` in `\nword`.
                if matches!(text[..part.start].last(), Some(b'\\' | b'%')) {
                    visit(part.start + 1..part.end);
                }
                visit(part);
            }
        }
    }

    /// Searches a file on disk. codespell follows a link to a file, and has no limit on size.
    fn in_file(&self, place: &Path, found: &mut FxHashSet<String>) -> io::Result<()> {
        if !place.is_file() {
            return Ok(());
        }
        let mut file = File::open(place)?;
        let mut piece = Vec::new();
        file.by_ref().take(PROBE_BYTES).read_to_end(&mut piece)?;
        // typos reads and rewrites UTF-16 too.
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = piece[..] {
            file.take(64 * PIECE_BYTES).read_to_end(&mut piece)?;
            self.in_text(&transcode(piece.into(), b""), |_| false, found);
            return Ok(());
        }
        let mut has_more = !piece.contains(&0);
        while has_more {
            has_more =
                file.by_ref().take(PIECE_BYTES).read_to_end(&mut piece)? as u64 == PIECE_BYTES;
            self.in_text(&piece, |_| false, found);
            piece.drain(..piece.len().saturating_sub(OVERLAP_BYTES));
        }
        Ok(())
    }
}
