//! The typos of one tree.

/// What the model makes of an unknown word.
#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    pub word: String,
    /// That it is a typo.
    pub probability: f64,
    /// Each with its share of the likelihood, the best first.
    pub corrections: Vec<(String, f32)>,
    /// The wording and weight of each clue, the heaviest first.
    pub reasons: Vec<(&'static str, f32)>,
}

/// A word of a tree that a checker should flag.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    pub word: String,
    /// The database has no entry for it. Otherwise the entry gives its corrections.
    pub is_predicted: bool,
    pub probability: f64,
    /// The best first.
    pub corrections: Vec<String>,
    /// The first correction may be applied unasked. For an entry, that must be automatic too.
    pub automatic: bool,
    /// Paths and lines, in order.
    pub places: Vec<(String, u32)>,
}
