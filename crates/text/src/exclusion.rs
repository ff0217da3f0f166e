//! Why a file of a tree is left out of a check.

use serde::{Deserialize, Serialize};

/// The reason why nothing is reported in a file. The summary lists them in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Exclusion {
    Vendored,
    Generated,
    Translated,
    StoredPatch,
    Minified,
    /// The file lists words or misspellings, as a checker's dictionary does.
    WordList,
    /// The project's configuration of codespell or typos excludes the path.
    Configured,
    Binary,
    TooLarge,
    /// The path is a symbolic link. Its target is either checked anyway or not part of the tree.
    Link,
    Unreadable,
}

impl Exclusion {
    /// The words that follow a count in the summary, as in "12 vendored" or "1 stored patch".
    pub fn wording(self, count: usize) -> &'static str {
        let (one, several) = match self {
            Self::Vendored => return "vendored",
            Self::Generated => return "generated",
            Self::Translated => return "translated",
            Self::StoredPatch => ("stored patch", "stored patches"),
            Self::Minified => return "minified",
            Self::WordList => ("word list", "word lists"),
            Self::Configured => return "excluded by configuration",
            Self::Binary => return "binary",
            Self::TooLarge => return "too large",
            Self::Link => ("link", "links"),
            Self::Unreadable => return "unreadable",
        };
        if count == 1 { one } else { several }
    }
}
