//! The spellings that are one slip away from a word.

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz'";

/// Calls `each` with every spelling that has one letter dropped, added, replaced or swapped, some
/// of them twice. It does nothing for a word that is not ASCII.
pub fn each_one_edit_away(word: &str, mut each: impl FnMut(&[u8])) {
    if !word.is_ascii() {
        return;
    }
    let word = word.as_bytes();
    let mut spelling = Vec::with_capacity(word.len() + 1);
    for at in 0..=word.len() {
        let (head, tail) = word.split_at(at);
        let mut try_letters = |rest: &[u8], unless: Option<&u8>| {
            spelling.clear();
            [head, b"a", rest].iter().for_each(|part| spelling.extend_from_slice(part));
            for letter in LETTERS.iter().filter(|letter| Some(*letter) != unless) {
                spelling[at] = *letter;
                each(&spelling);
            }
        };
        try_letters(tail, None);
        let [first, rest @ ..] = tail else { break };
        try_letters(rest, Some(first));
        spelling.remove(at);
        each(&spelling);
        if rest.first().is_some_and(|second| second != first) {
            spelling.insert(at + 1, *first);
            each(&spelling);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn they_are_all_the_spellings_at_distance_one() {
        let mut near = BTreeSet::new();
        each_one_edit_away("waht", |word| {
            near.insert(String::from_utf8(word.to_vec()).unwrap());
        });
        assert!(near.iter().all(|word| strsim::osa_distance(word, "waht") == 1));
        for word in ["what", "want", "wah", "aht", "wahts", "awht", "wath"] {
            assert!(near.contains(word), "{word}");
        }
        assert_eq!(near.len(), 4 + 3 + 4 * 26 + 5 * 27 - 4);
    }
}
