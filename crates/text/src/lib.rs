//! What typomine's miner and its checker both read text with. It is pure, and knows no git.
//!
//! [`prose`] finds the comments, strings, words and sentences of a file, and [`lexicon`] says what
//! the embedded lists and counts know of a word. The interface serves typomine's own crates, and
//! may change in any release.

mod charset;
mod context;
mod display;
mod exclusion;
pub mod fitted;
pub mod lexicon;
pub mod prose;
#[cfg(test)]
mod testing;
pub mod word_file;
mod word_use;

pub use charset::*;
pub use context::{Context, Rewrite};
pub use display::*;
pub use exclusion::Exclusion;
pub use lexicon::slip::Slip;
pub use word_use::{Reach, WordCount, WordCounts, WordUse};
