//! Looks up a name in a short list that is written as one string, such as `"doc docs man"`.

/// Whether a list of words that are separated by spaces holds this word.
pub fn is_among(word: &str, list: &str) -> bool {
    let Some(&first) = word.as_bytes().first() else { return false };
    let list = list.as_bytes();
    let is_gap = |at: usize| list.get(at).is_none_or(u8::is_ascii_whitespace);
    // Looking for the first letter is far quicker than splitting, and rules out most words.
    memchr::memchr_iter(first, list).any(|at| {
        is_gap(at.wrapping_sub(1))
            && is_gap(at + word.len())
            && list[at..].starts_with(word.as_bytes())
    }) && !word.contains(' ')
}
