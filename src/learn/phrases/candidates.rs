//! The phrases that one edit may have fixed: its word, with up to three of its neighbours.

use super::clauses::each_clause;
use crate::model::{Excerpt, WordChange};
use typomine_text::lexicon;

pub const MOST_WORDS: usize = 4;

/// A phrase of the old line, and what stands in its place in the new line. Both are in lower case.
#[derive(Debug, PartialEq, Eq)]
pub struct Candidate {
    pub phrase: String,
    pub correction: String,
    /// Where the phrase starts in the old line and the correction in the new one, counted in
    /// characters from 1.
    pub columns: [u32; 2],
}

/// Lists the phrases around an edit whose other words stayed as they were. The change of `then` to
/// `than` in `is bigger then that` gives `bigger then`, `then that`, `is bigger then` and so on.
pub fn candidates(change: &WordChange) -> Vec<Candidate> {
    let WordChange { old_word, new_word, old_line, new_line } = change;
    let is_insertion = old_word.is_empty();
    let (line, other_line, other_word) =
        if is_insertion { (new_line, old_line, old_word) } else { (old_line, new_line, new_word) };
    let Some((words, at)) = clause_around(line) else { return Vec::new() };
    let other_clauses = clauses(&other_line.text);
    let mut found = Vec::<Candidate>::new();
    // A phrase with a missing word needs a neighbour on each side of the gap: `needs be`.
    let (least, most) = if is_insertion { (1, MOST_WORDS) } else { (0, MOST_WORDS - 1) };
    for before in least..=most.min(at) {
        for after in least..=(most - before).min(words.len() - at - 1) {
            let own = &words[at - before..=at + after];
            let mut other = own.to_vec();
            other.splice(before..=before, other_word.split_terminator(' '));
            if before + after == 0 || !is_ordinary(own) || !is_ordinary(&other) {
                continue;
            }
            let Some(other_column) = find(&other, &other_clauses, &other_line.text) else {
                continue;
            };
            let mut sides = [(own, column_of(own[0], &line.text)), (&other, other_column)];
            sides.rotate_left(usize::from(is_insertion));
            let [phrase, correction] = sides.map(|(words, _)| words.join(" ").to_lowercase());
            if found.iter().all(|earlier| earlier.phrase != phrase) {
                found.push(Candidate { phrase, correction, columns: sides.map(|side| side.1) });
            }
        }
    }
    found
}

fn clauses(line: &str) -> Vec<Vec<&str>> {
    let mut clauses = Vec::new();
    each_clause([line], |words| clauses.push(words.to_vec()));
    clauses
}

/// The clause that holds the excerpt's word, and the word's index in it.
fn clause_around(line: &Excerpt) -> Option<(Vec<&str>, usize)> {
    clauses(&line.text).into_iter().find_map(|words| {
        let at = words.iter().position(|word| column_of(word, &line.text) == line.column)?;
        Some((words, at))
    })
}

/// The column at which these words stand in a row, whatever their capitals.
fn find(words: &[&str], clauses: &[Vec<&str>], line: &str) -> Option<u32> {
    let is_same = |run: &&[&str]| run.iter().zip(words).all(|(a, b)| a.eq_ignore_ascii_case(b));
    let run = clauses.iter().flat_map(|clause| clause.windows(words.len())).find(is_same)?;
    Some(column_of(run[0], line))
}

/// The column at which `word` starts, counted in characters from 1. `word` must be a slice of
/// `line`.
fn column_of(word: &str, line: &str) -> u32 {
    line[..word.as_ptr().addr() - line.as_ptr().addr()].chars().count() as u32 + 1
}

/// Whether these are valid words with no name, abbreviation or variable among them. Phrases are
/// kept in lower case, so one with `URL` would make a checker offer `a url` for `an URL`.
fn is_ordinary(words: &[&str]) -> bool {
    words.iter().enumerate().all(|(at, word)| {
        let lower = word.to_ascii_lowercase();
        let has_capital = word.bytes().skip(usize::from(at == 0)).any(|b| b.is_ascii_uppercase());
        !has_capital
            && (word.len() > 1 || lower == "a")
            && lexicon::is_valid(&lower)
            && lexicon::capitalised(&lower).is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The candidates of an edit, as `wrong->right`. Each line marks the edited word, or the place
    /// of the missing one, with brackets.
    fn phrases(old: &str, new: &str) -> Vec<String> {
        let side = |line: &str| {
            let (before, rest) = line.split_once('[').unwrap();
            let column = before.chars().count() as u32 + 1;
            let excerpt = Excerpt { text: line.replace(['[', ']'], ""), column };
            (rest.split_once(']').unwrap().0.to_lowercase(), excerpt)
        };
        let (old_word, old_line) = side(old);
        let (new_word, new_line) = side(new);
        let found = candidates(&WordChange { old_word, new_word, old_line, new_line });
        found
            .iter()
            .map(|candidate| format!("{}->{}", candidate.phrase, candidate.correction))
            .collect()
    }

    #[test]
    fn a_replaced_word_takes_the_neighbours_that_stayed() {
        assert_eq!(
            phrases("// é: Bigger [then] that was", "// é: Bigger [than] that is"),
            [
                "then that->than that",
                "bigger then->bigger than",
                "bigger then that->bigger than that"
            ]
        );
    }

    #[test]
    fn a_missing_word_needs_both_neighbours_and_a_doubled_one_its_twin() {
        assert_eq!(phrases("needs []be", "needs [to] be"), ["needs be->needs to be"]);
        assert_eq!(phrases("# the [the]", "# the[]"), ["the the->the"]);
    }

    #[test]
    fn names_variables_and_code_make_no_phrase() {
        for rest in ["URL", "x", "vector_size", "Windows", "zzyzxq"] {
            assert_eq!(phrases(&format!("[an] {rest}"), &format!("[a] {rest}")), [""; 0]);
        }
    }
}
