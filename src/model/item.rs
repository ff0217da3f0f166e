//! What is stored of one mail or commit.

use super::{Edit, Message, Sighting};
use crate::patch::log::Relation;

/// A change that replaces this many lines is large. No signal tells one larger change from another,
/// so counting may stop here.
pub const LARGE_CHANGE: u32 = 200;

/// One mail or commit in one source.
#[derive(Debug, Default)]
pub struct Item {
    pub digest: i64,
    /// The id of the stored item that this one replaces, if the mail or commit was read before.
    pub replaces: Option<i64>,
    /// Whether the next run must read the item again, because a missing part may be there by then.
    pub retry: bool,
    pub message: Option<Message>,
    pub sightings: Vec<MinedSighting>,
    pub problems: Vec<Problem>,
}

/// A sighting, with what the differ found in it.
#[derive(Debug)]
pub struct MinedSighting {
    /// The sighting without its patch. What is kept of the patch is in `files`.
    pub sighting: Sighting,
    pub title: u64,
    pub relation: Option<Relation>,
    pub announced: bool,
    /// The number of lines that it replaced, which is exact up to [`LARGE_CHANGE`]. It is `None` if
    /// the diff was not read.
    pub size: Option<usize>,
    pub files: Vec<MinedFile>,
}

#[derive(Debug)]
pub struct MinedFile {
    pub path: String,
    pub hunks: String,
    pub edits: Vec<Edit>,
}

/// What is stored of a commit's diff. It is the same in every fork.
#[derive(Debug)]
pub struct StoredDiff {
    /// The number of lines that it replaced, in all files.
    pub size: usize,
    /// The path and the hunks of each [`MinedFile`].
    pub files: Vec<(String, String)>,
}

#[derive(Debug, Clone)]
pub struct Problem {
    pub location: String,
    pub reason: String,
}
