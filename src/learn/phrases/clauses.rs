//! Cuts text into the runs of plain words that a phrase can lie in.

/// The marks that may open or close a run of words, as in `("an vector")`.
const OPENING: [char; 4] = ['(', '"', '“', '*'];
const CLOSING: [char; 10] = [')', '"', '”', '*', '.', ',', ';', ':', '!', '?'];

/// Calls `each` with every run of words that only white space separates. Anything else ends a run:
/// `see the -a option, or a_b` gives `see the`, `option` and `or`. The words are slices of `lines`.
pub fn each_clause<'a>(lines: impl IntoIterator<Item = &'a str>, mut each: impl FnMut(&[&'a str])) {
    let mut words = Vec::new();
    let mut end_clause = |words: &mut Vec<&'a str>| {
        if !words.is_empty() {
            each(words);
            words.clear();
        }
    };
    for chunk in lines.into_iter().flat_map(str::split_ascii_whitespace) {
        let opened = chunk.trim_start_matches(OPENING);
        let word = opened.trim_end_matches(CLOSING);
        let is_plain = is_plain(word);
        if !is_plain || opened.len() < chunk.len() {
            end_clause(&mut words);
        }
        words.extend(is_plain.then_some(word));
        if word.len() < opened.len() {
            end_clause(&mut words);
        }
    }
    end_clause(&mut words);
}

fn is_plain(word: &str) -> bool {
    !word.is_empty()
        && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'\'')
        && !word.starts_with('\'')
        && !word.ends_with('\'')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clauses(lines: &[&str]) -> Vec<String> {
        let mut found = Vec::new();
        each_clause(lines.iter().copied(), |words| found.push(words.join(" ")));
        found
    }

    #[test]
    fn punctuation_and_code_end_a_clause_and_a_line_does_not() {
        assert_eq!(clauses(&["see the -a option, or a_b"]), ["see the", "option", "or"]);
        assert_eq!(
            clauses(&["it's in the", "the (first) one."]),
            ["it's in the the", "first", "one"]
        );
        assert_eq!(clauses(&["an vector.push() call"]), ["an", "call"]);
    }
}
