//! Hunks, the parsers of diffs, and what a log says of other changes.

mod hunk;
pub mod log;
pub mod unified;

pub use hunk::{CONTEXT_LINES, FilePatch, Hunk, Line, Side};
