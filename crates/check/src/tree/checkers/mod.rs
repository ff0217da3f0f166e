//! A tree as codespell and typos see it: which files they read, and what they take for a word.

mod flags;
mod reach;
mod words;

pub use flags::{Flags, flags};
pub use reach::Reach;
