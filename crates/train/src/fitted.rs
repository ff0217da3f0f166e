//! What counting or fitting a part gives, and its refusal to give anything for too little data.

use crate::scores::Table;
use anyhow::{Result, ensure};
use typomine_text::thousands;

/// What a step has made.
pub struct Fitted {
    /// The name and content of each of the part's files.
    pub files: Vec<(&'static str, Vec<u8>)>,
    pub scores: Vec<Table>,
}

/// Fails if the corpus has fewer than `least` of something, since a model that was fitted on so
/// little would be noise.
pub fn require(found: usize, least: usize, what: &str) -> Result<()> {
    ensure!(
        found >= least,
        "the corpus is too small: it needs at least {} {what}, and has {}",
        thousands(least as u64),
        thousands(found as u64)
    );
    Ok(())
}
