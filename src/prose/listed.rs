//! The short lists of names that the tables of this layer are written as.

/// Whether a list of words that are separated by spaces holds this word.
pub fn is_among(word: &str, list: &str) -> bool {
    // The search is far quicker than the splitting, and most words fail it.
    list.contains(word) && list.split_ascii_whitespace().any(|listed| listed == word)
}
