//! An entry of the dictionary.

/// An accepted pair, with its correction followed to the end of any chain.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Entry {
    pub misspelling: String,
    pub correction: String,
    pub fixes: usize,
    pub occurrences: usize,
    pub confidence: f64,
    pub first_seen: Option<i64>,
    pub last_seen: Option<i64>,
    /// Whether a checker may apply the correction without asking, because nobody writes the
    /// misspelling on purpose and no other correction is about as likely. At most one entry of a
    /// misspelling is automatic.
    pub automatic: bool,
    /// Likely corrections of the misspelling that have no entry, the best first.
    pub alternatives: Vec<String>,
}
