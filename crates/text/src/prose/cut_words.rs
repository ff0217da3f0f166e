//! Tells a piece of a word from a word. Menus, markup and patterns cut words with marks, as in
//! `Con_figure`, `<u>R</u>eceive` and `dependenc(?:y|ies)`.

use crate::lexicon;

/// What may stand inside a word. A mark comes before any other that is its start or its end.
const MARKS: [&str; 25] = [
    "&amp;", "&shy;", "</kbd>", "<kbd>", "</em>", "<em>", "</u>", "<u>", "</b>", "<b>", "(?:", "&",
    "_", "~", "^", "*", "\\", "(", ")", "[", "]", "{", "}", "`", "\u{ad}",
];

/// Whether the word makes a valid one with the letters beyond the marks that touch it. `head` and
/// `tail` are the text on each side, up to the next gap.
pub fn is_piece_of_a_word(head: &str, word: &str, tail: &str) -> bool {
    let [near_head, far_head] = pieces(head, last_piece);
    let [near_tail, far_tail] = pieces(tail, first_piece);
    if near_head.is_empty() && near_tail.is_empty() {
        return false;
    }
    let starts = [["", ""], ["", near_head], [far_head, near_head]];
    let ends = [["", ""], [near_tail, ""], [near_tail, far_tail]];
    starts.iter().any(|[first, second]| {
        ends.iter().any(|[third, fourth]| {
            let whole = [*first, second, word, third, fourth].concat();
            whole.len() > word.len() && lexicon::is_common(&whole.to_lowercase())
        })
    })
}

/// The two nearest runs of letters. `take` gives one, and the text beyond it.
fn pieces<'a>(text: &'a str, take: fn(&'a str) -> Option<(&'a str, &'a str)>) -> [&'a str; 2] {
    let (near, rest) = take(text).unwrap_or_default();
    [near, take(rest).unwrap_or_default().0]
}

fn first_piece(text: &str) -> Option<(&str, &str)> {
    let letters = without_marks(text, |text, mark| text.strip_prefix(mark))?;
    let rest = letters.trim_start_matches(char::is_alphabetic);
    Some((&letters[..letters.len() - rest.len()], rest))
}

fn last_piece(text: &str) -> Option<(&str, &str)> {
    let letters = without_marks(text, |text, mark| text.strip_suffix(mark))?;
    let rest = letters.trim_end_matches(char::is_alphabetic);
    Some((&letters[rest.len()..], rest))
}

/// The text without the marks at one of its ends, if it has any there.
fn without_marks<'a>(
    text: &'a str,
    strip: fn(&'a str, &str) -> Option<&'a str>,
) -> Option<&'a str> {
    let without_one = |text: &&'a str| MARKS.iter().find_map(|mark| strip(text, mark));
    std::iter::successors(without_one(&text), without_one).last()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_put_together_across_marks() {
        for (head, word, tail) in [
            ("\"C_", "onnection", "\","),
            ("<u>R</u>", "eceive", ""),
            ("Con&amp;", "nection", ""),
            ("", "Prefe", "~rences"),
            ("", "Confi", "(g)ure"),
            ("/", "dependenc", "(?:y|ies)"),
            ("\"\\*B\\*", "inary", ""),
        ] {
            assert!(is_piece_of_a_word(head, word, tail), "{head}{word}{tail}");
        }
    }

    #[test]
    fn a_typo_beside_a_mark_is_still_a_word() {
        for (head, word, tail) in
            [("max_", "lenght", ""), ("&", "Recieve", ""), ("", "adress", "(es)")]
        {
            assert!(!is_piece_of_a_word(head, word, tail), "{head}{word}{tail}");
        }
    }
}
