//! How living code uses a word.

use rustc_hash::FxHashMap;

/// How one tree uses a word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WordCount {
    pub files: u32,
    pub uses: u32,
}

/// The count of each word of a tree, by the word in lower case.
pub type WordCounts = FxHashMap<Box<str>, WordCount>;

/// How widely a word is used in one way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Reach {
    pub projects: u32,
    pub files: u32,
}

/// How some projects use a word or phrase, and how often they fixed it. Forks are one project.
///
/// The trees of a database give only the first four figures. The embedded corpus gives all but
/// `uses`, and counts translations in `translating_projects` alone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WordUse {
    /// The projects that have the word in any form, also inside a longer name.
    pub projects: u32,
    pub files: u32,
    pub uses: u32,
    pub fixes: u32,
    pub fixing_projects: u32,
    /// How widely it is used as a whole word of a comment, a document or a string.
    pub in_text: Reach,
    /// How widely it is used as a whole name, which code declares or refers to.
    pub as_name: Reach,
    /// The projects that have it in text of another language.
    pub translating_projects: u32,
    /// The whole millions of changes in the database that the fixes are of. It is 0 for the corpus.
    pub millions_of_changes: u32,
}

impl WordUse {
    /// The figures with more files. The two sets of projects may overlap, so a sum would be wrong.
    pub fn or_wider(self, other: Self) -> Self {
        if other.files > self.files { other } else { self }
    }

    /// How many files keep the word for each time that it was fixed. A typo lives in about as many
    /// files as it was fixed in, and seldom in three times as many.
    pub fn files_per_fix(self) -> f64 {
        // A name is used again and again in its file. A typo is made once or twice.
        f64::from(self.files.max(self.uses / 4)) / (f64::from(self.fixes) + 1.0)
    }
}

/// The commit whose tree a source's counts are of.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct CountedTree {
    pub commit: String,
    /// The ids of the objects that the clone lacked, and whose words are not counted.
    pub missing: Vec<String>,
    /// The version of the readers that counted.
    pub readers: i64,
}

/// The changes to a source's stored word counts that bring them up to date with another tree.
pub struct TreeUpdate {
    pub tree: CountedTree,
    pub added: WordCounts,
    /// The counts to subtract. `None` removes all that was stored.
    pub removed: Option<WordCounts>,
}
