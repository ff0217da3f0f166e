//! Tells the lines and names that were added since an older commit from those that it had.

use super::blobs::Blobs;
use super::changes::{Change, Changes, Comparison, DIFF};
use super::{fields, path_of};
use crate::Finding;
use crate::tree::{Contents, Files, INCLUDED_FILE_BYTES, Unread, text_files};
use anyhow::{Context, Result, bail};
use gix::bstr::ByteSlice;
use gix_imara_diff::{Algorithm, Diff, InternedInput};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ffi::OsString;
use typomine_text::prose::file_name;
use xxhash_rust::xxh3::xxh3_64;

/// How one file differs from its older version.
#[derive(Default)]
struct Difference {
    /// The hash of each added line, by its number.
    added: FxHashMap<u32, u64>,
    /// The hashes of the removed lines.
    removed: Vec<u64>,
    /// The added lines as git sees them, if a filter cleans the file in a way that cannot be undone.
    /// The work tree then has lines that git would never store.
    cleaned: Option<Vec<u8>>,
}

/// Compares the files of a tree with one older commit.
struct Comparer<'a> {
    changes: &'a Changes,
    comparison: &'a Comparison,
    new: &'a Contents,
    blobs: Blobs,
    /// The files that git converts between its store and the work tree.
    converted: FxHashSet<Vec<u8>>,
}

impl Changes {
    /// Keeps the findings on new lines and in new names. They must be sorted by file.
    ///
    /// A line that another place has lost was moved and not added, however it is now indented. So
    /// renaming, splitting or joining files adds nothing.
    pub fn keep_new(&self, findings: &mut Vec<Finding>, new: &Contents) -> Result<()> {
        for comparison in &self.comparisons {
            if findings.is_empty() {
                break;
            }
            let comparer = Comparer::new(self, comparison, new)?;
            let mut files = Vec::from_iter(findings.iter().map(|finding| finding.file));
            files.dedup();
            let (differences, mut removed) = comparer.compare(&files)?;
            let mut is_new_line = FxHashMap::default();
            findings.retain(|finding| {
                if finding.is_in_name() {
                    return comparison.has_new_name(&new.paths()[finding.file], &finding.text);
                }
                let Difference { added, cleaned, .. } = &differences[&finding.file];
                let Some(hash) = added.get(&finding.line) else { return false };
                let is_new = is_new_line.entry((finding.file, finding.line));
                *is_new.or_insert_with(|| !take_one(&mut removed, hash))
                    && cleaned.as_ref().is_none_or(|lines| lines.contains_str(&finding.text))
            });
        }
        Ok(())
    }

    /// Those of these files that have any new line.
    pub fn with_new_lines(&self, mut files: Vec<usize>, new: &Contents) -> Result<Vec<usize>> {
        for comparison in &self.comparisons {
            if files.is_empty() {
                break;
            }
            let (differences, mut removed) =
                Comparer::new(self, comparison, new)?.compare(&files)?;
            files.retain(|file| {
                let Difference { added, .. } = &differences[file];
                added.values().filter(|hash| !take_one(&mut removed, hash)).count() > 0
            });
        }
        Ok(files)
    }
}

impl Comparison {
    /// Whether the file is new, and no file that is gone had this word in its name.
    fn has_new_name(&self, path: &str, word: &str) -> bool {
        let had_word = |(old_path, change): (&String, &Change)| {
            change.is_deleted && file_name(old_path).to_lowercase().contains(&word.to_lowercase())
        };
        self.files.get(path).is_none_or(|change| change.is_added)
            && !self.files.iter().any(had_word)
    }
}

impl<'a> Comparer<'a> {
    fn new(changes: &'a Changes, comparison: &'a Comparison, new: &'a Contents) -> Result<Self> {
        let git = &changes.git;
        let mut comparer = Self {
            changes,
            comparison,
            new,
            blobs: Blobs::new(git, true),
            converted: FxHashSet::default(),
        };
        // To count the lines, git fetches all the blobs that a partial clone lacks at once. A failure
        // shows later, at the blob that is then missing.
        if !git.configured(r"^(remote\..*\.promisor|extensions\.partialclone)$").is_empty() {
            let _ = git.run(&comparer.diff_arguments("--shortstat"));
        }
        if !changes.is_staged && !git.is_bare && !comparison.files.is_empty() {
            let paths = Vec::from_iter(comparison.files.values().map(|change| &change.path[..]));
            let names = ["check-attr", "-z", "--stdin", "filter", "working-tree-encoding", "ident"];
            let output = git.run_on_paths(&names, &paths)?;
            for [path, _, value] in Vec::from_iter(fields(&output)).as_chunks().0 {
                if !matches!(*value, b"unspecified" | b"unset") {
                    comparer.converted.insert(path.to_vec());
                }
            }
        }
        Ok(comparer)
    }

    fn diff_arguments(&self, option: &str) -> Vec<OsString> {
        let sides = self.comparison.sides.iter().map(String::as_str);
        let arguments =
            ["--literal-pathspecs"].into_iter().chain(DIFF).chain([option]).chain(sides);
        arguments.map(OsString::from).collect()
    }

    /// Returns the difference of each of these files, and how often each line was removed from any
    /// file of the tree.
    fn compare(
        &self,
        files: &[usize],
    ) -> Result<(FxHashMap<usize, Difference>, FxHashMap<u64, usize>)> {
        let compare = |&file: &usize| Ok((file, self.difference(&self.new.paths()[file])?));
        let differences: FxHashMap<_, _> = files.par_iter().map(compare).collect::<Result<_>>()?;
        let added = differences.values().flat_map(|difference| difference.added.values());
        let mut removed: FxHashMap<u64, usize> = added.map(|&hash| (hash, 0)).collect();
        let others = self.comparison.files.par_iter().filter(|(path, change)| {
            let is_compared =
                self.new.index_of(path).is_some_and(|file| differences.contains_key(&file));
            !removed.is_empty() && change.old_blob.is_some() && !is_compared
        });
        let mut lost: Vec<u64> = others
            .flat_map_iter(|(path, _)| self.difference(path).unwrap_or_default().removed)
            .filter(|hash| removed.contains_key(hash))
            .collect();
        lost.extend(differences.values().flat_map(|difference| &difference.removed));
        lost.into_iter().for_each(|hash| *removed.entry(hash).or_default() += 1);
        Ok((differences, removed))
    }

    fn difference(&self, path: &str) -> Result<Difference> {
        let change = self.comparison.files.get(path);
        let mut before = Vec::new();
        let mut cleaned = None;
        if let Some(change) = change {
            cleaned = self
                .read_old(change, &mut before)
                .with_context(|| format!("cannot read the old {path}"))?;
        }
        let mut after = Vec::new();
        let file = self.new.index_of(path);
        let is_read = file.is_some_and(|file| {
            self.new.read(file, &mut after) || self.new.read_raw(file, &mut after)
        });
        if !is_read && change.is_none_or(|change| !change.is_deleted) {
            // What cannot be read has lost no line that we know of, and may have gained any.
            return Ok(Difference {
                added: [(1, 0)].into_iter().collect(),
                ..Difference::default()
            });
        }
        let before = line_hashes(&before);
        let after = if is_read { line_hashes(&after) } else { Vec::new() };
        let mut input = InternedInput::<u64>::default();
        input.update_before(before.iter().copied());
        input.update_after(after.iter().copied());
        let mut diff = Diff::compute(Algorithm::Myers, &input);
        diff.postprocess_no_heuristic(&input);
        let added = diff.hunks().flat_map(|hunk| hunk.after).map(|at| (at + 1, after[at as usize]));
        let removed = diff.hunks().flat_map(|hunk| hunk.before).map(|at| before[at as usize]);
        Ok(Difference { added: added.collect(), removed: removed.collect(), cleaned })
    }

    /// Reads the older version as the work tree would have had it. The result is
    /// [`Difference::cleaned`].
    fn read_old(&self, change: &Change, buffer: &mut Vec<u8>) -> Result<Option<Vec<u8>>> {
        let Some(blob) = &change.old_blob else { return Ok(None) };
        match self.blobs.read(blob, INCLUDED_FILE_BYTES, buffer) {
            Err(Unread::Failed(cause)) => bail!(cause),
            Err(_) => buffer.clear(),
            Ok(()) => {}
        }
        if !self.converted.contains(&change.path) {
            return Ok(None);
        }
        let git = &self.changes.git;
        let path = path_of(&change.path).into_os_string();
        let arguments =
            ["cat-file".into(), "--filters".into(), "--path".into(), path.clone(), blob.into()];
        let smudged = git.run(&arguments)?;
        if smudged != *buffer {
            *buffer = smudged;
            return Ok(None);
        }
        let patch = git.run(&[self.diff_arguments("--unified=0"), vec![path]].concat())?;
        let Some(hunks) = patch.find("\n@@") else { return Ok(None) };
        let added = patch[hunks..].lines_with_terminator().filter(|line| line.starts_with(b"+"));
        Ok(Some(added.flatten().copied().collect()))
    }
}

/// Takes one from the count of a line, and returns whether there was one.
fn take_one(counts: &mut FxHashMap<u64, usize>, line: &u64) -> bool {
    counts.get_mut(line).filter(|count| **count > 0).map(|count| *count -= 1).is_some()
}

/// Hashes each line without the space around it, so that a checkout with CRLF equals its commit.
fn line_hashes(bytes: &[u8]) -> Vec<u64> {
    let text = text_files::text(bytes).unwrap_or(bytes.into());
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
    text.lines().map(|line| xxh3_64(line.trim_ascii())).collect()
}
