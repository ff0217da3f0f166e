//! Which files differ from the older commits that `--staged` and `--base` compare with.

use super::{Git, fields};
use anyhow::{Context, Result};
use gix::bstr::ByteSlice;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use typomine_text::decode;

/// The differences from each older commit. Only what differs from all of them is new.
pub struct Changes {
    pub(super) git: Git,
    pub(super) is_staged: bool,
    pub(super) comparisons: Vec<Comparison>,
    /// The files that git does not track. They are new unless a comparison has an old version.
    untracked: FxHashSet<String>,
}

/// The differences from one older commit.
pub(super) struct Comparison {
    /// The arguments that tell `git diff` what to compare.
    pub sides: Vec<String>,
    /// The files that were added, changed or deleted.
    pub files: BTreeMap<String, Change>,
}

pub(super) struct Change {
    /// The path as git spells it, which need not be UTF-8.
    pub path: Vec<u8>,
    /// The blob of the older version, if there was a file.
    pub old_blob: Option<String>,
    pub is_added: bool,
    pub is_deleted: bool,
}

/// These make `git diff` the same whatever the user has configured.
pub(super) const DIFF: [&str; 6] =
    ["diff", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules"];

impl Git {
    /// The lines that the staged changes remove.
    pub fn removed_lines(&self) -> Vec<u8> {
        let patch =
            self.run(&[&DIFF[..], &["--cached", "--unified=0"]].concat()).unwrap_or_default();
        patch
            .lines_with_terminator()
            .filter(|line| line.starts_with(b"-"))
            .flatten()
            .copied()
            .collect()
    }
}

impl Changes {
    /// Compares the index if `is_staged`, and else the work tree. It is compared with the merge
    /// base of `base` or, without one, with the parents of the next commit.
    pub fn find(git: &Git, base: Option<&str>, is_staged: bool) -> Result<Self> {
        let older = base.map_or_else(|| git.parents(), |revision| git.merge_bases(revision))?;
        let mut all_sides = Vec::from_iter(older.into_iter().map(|commit| vec![commit]));
        if all_sides.is_empty() {
            all_sides.push(Vec::new());
        }
        let mut comparisons = Vec::new();
        for mut sides in all_sides {
            if is_staged {
                sides.insert(0, "--cached".into());
            } else if git.is_bare {
                sides.push("HEAD".into());
            }
            sides.push("--".into());
            let mut arguments = [&DIFF[..], &["--raw", "-z", "--no-abbrev"]].concat();
            arguments.extend(sides.iter().map(String::as_str));
            let output = git.run(&arguments).context("cannot read the index and compare it")?;
            comparisons.push(Comparison { sides, files: parse(&output) });
        }
        Ok(Self { git: git.clone(), is_staged, comparisons, untracked: FxHashSet::default() })
    }

    pub fn add_untracked(&mut self, untracked: FxHashSet<String>) {
        self.untracked = untracked;
    }

    /// Whether the file at this path may have new lines.
    pub fn has(&self, path: &str) -> bool {
        let differs = |comparison: &Comparison| {
            comparison.files.get(path).is_some_and(|change| !change.is_deleted)
        };
        self.untracked.contains(path) || self.comparisons.iter().all(differs)
    }

    /// The paths of the files that may have new lines.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let differing = self.comparisons.iter().take(1).flat_map(|first| first.files.keys());
        differing.chain(&self.untracked).map(String::as_str).filter(|path| self.has(path))
    }

    /// Whether an older commit had this path, and the newer side has not.
    pub fn has_deleted(&self, path: &str) -> bool {
        let mut changes =
            self.comparisons.iter().filter_map(|comparison| comparison.files.get(path));
        changes.any(|change| change.is_deleted)
    }
}

/// Reads the output of `git diff --raw -z`, in which `:100644 100644 OLD NEW M` precedes each path.
fn parse(output: &[u8]) -> BTreeMap<String, Change> {
    let mut files = BTreeMap::new();
    let mut fields = fields(output);
    while let (Some(about), Some(path)) = (fields.next(), fields.next()) {
        let [old_mode, _, old, _, status] = Vec::from_iter(about.split_str(" "))[..] else {
            continue;
        };
        let change = Change {
            path: path.to_vec(),
            old_blob: old_mode.starts_with(b":100").then(|| decode(old).into_owned()),
            is_added: status == b"A",
            is_deleted: status == b"D",
        };
        files.insert(decode(path).into_owned(), change);
    }
    files
}
