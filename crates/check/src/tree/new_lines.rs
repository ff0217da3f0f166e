//! Tells the lines that were added since an older version of a tree from those that it had.

use super::{Files, Unread, text_files};
use crate::Finding;
use anyhow::{Result, bail};
use gix_imara_diff::{Algorithm, Diff, InternedInput};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

/// The lines that one file gained, as their numbers and hashes.
struct Added {
    file: usize,
    lines: Vec<(u32, u64)>,
}

/// Keeps the findings on the lines that `new` has gained since `old`. They must be sorted by file.
///
/// Only files with findings are compared. A line that came from a file which is now gone was
/// moved and not added, so renaming, splitting or joining files adds nothing.
pub fn keep_new(findings: &mut Vec<Finding>, old: &dyn Files, new: &dyn Files) -> Result<()> {
    let mut old_files: FxHashMap<&str, usize> =
        old.paths().iter().map(String::as_str).zip(0..).collect();
    let compare = |in_file: &[Finding]| {
        let file = in_file[0].file;
        let mut before = Vec::new();
        let mut after = Vec::new();
        let path = &new.paths()[file];
        match old_files.get(path.as_str()).map(|&index| old.try_read(index, &mut before)) {
            Some(Err(Unread::Failed(cause))) => bail!("cannot read the old {path}: {cause}"),
            Some(Err(_)) => before.clear(),
            _ => {}
        }
        new.read(file, &mut after);
        let wanted: FxHashSet<u32> = in_file.iter().map(|finding| finding.line).collect();
        let mut lines = added_lines(&line_hashes(&before), &line_hashes(&after));
        lines.retain(|(number, _)| wanted.contains(number));
        Ok(Added { file, lines })
    };
    let by_file = findings.par_chunk_by(|a, b| a.file == b.file);
    let added: Vec<Added> = by_file.map(compare).collect::<Result<_>>()?;
    for path in new.paths() {
        old_files.remove(path.as_str());
    }
    let mut moved = count_lines(old, old_files.into_values().collect(), &added);
    let mut kept = FxHashSet::default();
    for Added { file, lines } in added {
        for (number, hash) in lines {
            match moved.get_mut(&hash) {
                Some(left @ 1..) => *left -= 1,
                _ => _ = kept.insert((file, number)),
            }
        }
    }
    findings.retain(|finding| kept.contains(&(finding.file, finding.line)));
    Ok(())
}

/// Hashes each line without its end, so that a checkout with CRLF equals its commit.
fn line_hashes(bytes: &[u8]) -> Vec<u64> {
    let text = text_files::text(bytes).unwrap_or_default();
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
    let lines = text.split(|&byte| byte == b'\n');
    lines.map(|line| xxh3_64(line.strip_suffix(b"\r").unwrap_or(line))).collect()
}

fn added_lines(before: &[u64], after: &[u64]) -> Vec<(u32, u64)> {
    let mut input = InternedInput::<u64>::default();
    input.update_before(before.iter().copied());
    input.update_after(after.iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    diff.hunks().flat_map(|hunk| hunk.after).map(|at| (at + 1, after[at as usize])).collect()
}

/// Counts how often these files of `old` hold each of the added lines.
fn count_lines(old: &dyn Files, files: Vec<usize>, added: &[Added]) -> FxHashMap<u64, usize> {
    let lines = added.iter().flat_map(|added| &added.lines);
    let mut counts: FxHashMap<u64, usize> = lines.map(|&(_, hash)| (hash, 0)).collect();
    if counts.is_empty() {
        return counts;
    }
    let held_by = |buffer: &mut Vec<u8>, file| {
        let mut hashes = if old.read(file, buffer) { line_hashes(buffer) } else { Vec::new() };
        hashes.retain(|hash| counts.contains_key(hash));
        hashes
    };
    let held: Vec<u64> = files.into_par_iter().map_init(Vec::new, held_by).flatten().collect();
    held.into_iter().for_each(|hash| *counts.entry(hash).or_default() += 1);
    counts
}
