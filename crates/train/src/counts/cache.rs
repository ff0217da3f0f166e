//! Keeps the counts of a tree in a file, so that each step of the rebuild need not count again.

use super::one_tree::TreeCounts;
use crate::files;
use anyhow::{Context, Result};
use std::fmt::Write;
use std::fs;
use std::path::Path;

/// The counts in the file. If there is no such file, they are made by `count` and saved in it.
pub fn read_or_count(path: &Path, count: impl Fn() -> Result<TreeCounts>) -> Result<TreeCounts> {
    if let Ok(text) = fs::read_to_string(path) {
        let counts: Option<TreeCounts> = text.lines().map(parse_row).collect();
        return counts.with_context(|| format!("{} is damaged; delete it", path.display()));
    }
    let counts = count()?;
    save(path, &counts)?;
    Ok(counts)
}

fn parse_row(line: &str) -> Option<(Box<str>, [u32; 4])> {
    let mut cells = line.split('\t');
    let word = cells.next()?.into();
    let mut next = || cells.next()?.parse().ok();
    Some((word, [next()?, next()?, next()?, next()?]))
}

fn save(path: &Path, counts: &TreeCounts) -> Result<()> {
    let mut text = String::new();
    for (word, [any, in_text, as_name, in_translation]) in counts {
        writeln!(text, "{word}\t{any}\t{in_text}\t{as_name}\t{in_translation}")?;
    }
    files::write(path, text)
}
