//! How the current trees of projects use a word.

use rustc_hash::FxHashMap;

/// How one tree uses a word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WordCount {
    pub files: u32,
    pub uses: u32,
}

/// The count of each word of a tree, by the word in lower case.
pub type WordCounts = FxHashMap<Box<str>, WordCount>;

/// The numbers of projects and files that use a word in one way, such as in text or as a name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Reach {
    pub projects: u32,
    pub files: u32,
}

/// How some projects use a word or phrase, and how often they fixed it. Forks are one project.
///
/// A database fills only `projects`, `files`, `uses`, `fixes` and `millions_of_changes`. The
/// embedded corpus leaves `uses` and `millions_of_changes` at 0. There, a use in translated text
/// adds to `translating_projects` and to no other field.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WordUse {
    /// The projects that have the word in any form, also inside a longer name.
    pub projects: u32,
    pub files: u32,
    pub uses: u32,
    pub fixes: u32,
    pub fixing_projects: u32,
    /// How widely the word is used as a whole word of a comment, a document or a string.
    pub in_text: Reach,
    /// How widely the word is used as a whole name, which code declares or refers to.
    pub as_name: Reach,
    /// The number of projects that have the word in text of another language.
    pub translating_projects: u32,
    /// The size of the database in which the fixes were counted, in whole millions of changes. It
    /// is 0 for the embedded corpus.
    pub millions_of_changes: u32,
}

impl WordUse {
    /// Returns whichever of the two counts more files. Their projects may overlap, so adding them
    /// would be wrong.
    pub fn or_wider(self, other: Self) -> Self {
        if other.files > self.files { other } else { self }
    }

    /// How many files still have the word, per fix of it. For a typo this is about 1, and seldom as
    /// much as 3.
    pub fn files_per_fix(self) -> f64 {
        // A name is repeated within its file and a typo is not, so four uses count as one file.
        f64::from(self.files.max(self.uses / 4)) / (f64::from(self.fixes) + 1.0)
    }
}
