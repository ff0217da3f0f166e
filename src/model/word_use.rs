//! How living code uses a word.

use rustc_hash::FxHashMap;

/// How one tree uses a word.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WordCount {
    pub files: u32,
    pub uses: u32,
}

/// By word, in lower case.
pub type WordCounts = FxHashMap<Box<str>, WordCount>;

/// How some projects use a word, and how often they fixed it. Forks are one project.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WordUse {
    pub projects: u32,
    pub files: u32,
    /// 0 in the embedded corpus, which has no room for it.
    pub uses: u32,
    pub fixes: u32,
}

impl WordUse {
    /// Of two sets of projects that may overlap, the figures of the one with more files.
    pub fn or_wider(self, other: Self) -> Self {
        if other.files > self.files { other } else { self }
    }

    /// A typo lives in about as many files as it was fixed in, and seldom in three times as many.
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

/// What takes a source's counts from one tree to another.
pub struct TreeUpdate {
    pub tree: CountedTree,
    pub added: WordCounts,
    /// `None` removes all that was stored.
    pub removed: Option<WordCounts>,
}
