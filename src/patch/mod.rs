//! Hunks, the parsers of diffs, and what a log says of other changes.

mod context;
mod cursor;
mod diff;
mod hunk;
pub mod log;
pub mod unified;

pub use context::CONTEXT_RULE;
pub use diff::parse;
pub use hunk::{CONTEXT_LINES, ContextStart, FilePatch, Hunk, Line, Side};
