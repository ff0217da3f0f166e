//! Looks up a name in a short list that is written as one string, such as `"doc docs man"`.

/// Whether a list of words that are separated by spaces holds this word.
pub fn is_among(word: &str, list: &str) -> bool {
    // `contains` is far quicker than splitting, and rules out most words.
    list.contains(word) && list.split_ascii_whitespace().any(|listed| listed == word)
}
