//! Finds a word in the bytes of a file, and tells how alike the words around two places are.

use super::super::equal_ends::common_tail;
use crate::model::FixedWord;
use gix::bstr::ByteSlice;
use std::ops::Range;
use xxhash_rust::xxh3::xxh3_64;

/// How many words on either side of a place are compared, also across the ends of lines.
const NEIGHBOURS: usize = 8;

/// Neighbours are looked for within this many bytes of a place.
const REACH_BYTES: usize = 240;

/// Two places that share this many neighbours in a row are taken for the same text.
const SAME_PHRASE: usize = 3;

/// Finds the word in the version of the file from which it was removed.
pub fn locate(file: &[u8], word: &FixedWord) -> Option<Range<usize>> {
    let text = &word.old_line.text;
    let edges = || text.char_indices().map(|(at, _)| at).chain([text.len()]);
    let mut edges = edges().skip((word.old_line.column as usize).checked_sub(1)?);
    let start = edges.next()?;
    let end = edges.nth(word.word.chars().count().checked_sub(1)?)?;
    let before = &text.as_bytes()[..start];
    let spelling = &text.as_bytes()[start..end];

    let mut ends = memchr::memchr_iter(b'\n', file).map(|at| at + 1);
    let line_start = match word.old_line_number.checked_sub(2) {
        Some(above) => ends.nth(above as usize)?,
        None => 0,
    };
    let line = &file[line_start..ends.next().unwrap_or(file.len())];
    // The line may hold the word twice, and the stored excerpt may be only a part of the line. So
    // take the occurrence whose preceding text matches the excerpt best.
    let unmatched = |at: &usize| before.len() - common_tail(&line[..*at], before);
    let at = line_start + line.find_iter(spelling).min_by_key(unmatched)?;
    Some(at..at + spelling.len())
}

/// Finds each place where `word` stands whole or as part of an identifier: `lengt` is in `getLengt`
/// and not in `length`. `word` and `lowered`, a copy of `text`, are in lower case.
pub fn places(text: &[u8], lowered: &[u8], word: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let found = memchr::memmem::find_iter(lowered, word).map(|at| at..at + word.len());
    found.filter(|place| is_edge(text, place.start) && is_edge(text, place.end))
}

fn is_edge(text: &[u8], at: usize) -> bool {
    match (&text[..at], &text[at..]) {
        // A word may start after `\n`, `%s` or roff's `\fB`.
        ([.., b'\\' | b'%', _] | [.., b'\\', b'f', _], _) => true,
        ([.., b'a'..=b'z'], [b'A'..=b'Z', ..]) => true,
        // A word starts at the `R` of `HTTPReply`.
        ([.., b'A'..=b'Z'], [b'A'..=b'Z', b'a'..=b'z', ..]) => true,
        ([.., before], [after, ..]) => {
            !(before.is_ascii_alphabetic() && after.is_ascii_alphabetic())
        }
        _ => true,
    }
}

/// Hashes of the words before and after a place, nearest first. Indentation, line breaks and
/// comment markers are no words, so rewrapping leaves them as they were.
pub struct Neighbours {
    sides: [Vec<u64>; 2],
    /// How many words of each side are on the line of the place itself.
    in_line: [usize; 2],
}

/// How alike the words around two places are. Values compare field by field, in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likeness {
    /// How many of the `in_a_row` neighbours are on the word's own line, at both places.
    in_line: usize,
    in_a_row: usize,
    shared: usize,
    is_identical: bool,
}

impl Neighbours {
    pub fn of(text: &[u8], place: &Range<usize>) -> Self {
        fn hashes<'a>(words: impl Iterator<Item = &'a [u8]>) -> Vec<u64> {
            let words = words.filter(|word| !word.is_empty()).take(NEIGHBOURS);
            words.map(|word| xxh3_64(&word.to_ascii_lowercase())).collect()
        }
        let is_gap = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric();
        let before = &text[place.start.saturating_sub(REACH_BYTES)..place.start];
        let after = &text[place.end..text.len().min(place.end + REACH_BYTES)];
        let is_line_end = |byte: &u8| *byte == b'\n';
        let own_line = [before.rsplit(is_line_end).next(), after.split(is_line_end).next()];
        let count = |side: &[u8]| side.split(is_gap).filter(|word| !word.is_empty()).count();
        Self {
            sides: [hashes(before.rsplit(is_gap)), hashes(after.split(is_gap))],
            in_line: own_line.map(|side| side.map_or(0, count)),
        }
    }

    pub fn likeness(&self, other: &Self) -> Likeness {
        let in_a_row = |side: usize| {
            self.sides[side].iter().zip(&other.sides[side]).take_while(|(a, b)| a == b).count()
        };
        let in_line = |side: usize| in_a_row(side).min(self.in_line[side]).min(other.in_line[side]);
        let is_shared = |word: &&u64| other.sides.iter().any(|side| side.contains(word));
        Likeness {
            in_line: in_line(0) + in_line(1),
            in_a_row: in_a_row(0) + in_a_row(1),
            shared: self.sides.iter().flatten().filter(is_shared).count(),
            is_identical: self.sides == other.sides,
        }
    }
}

impl Likeness {
    pub fn is_same_text(self) -> bool {
        self.is_identical || self.in_a_row >= SAME_PHRASE || self.shared > NEIGHBOURS
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Excerpt;

    #[test]
    fn a_word_is_found_whole_or_as_part_of_a_name() {
        let count = |text: &str| {
            places(text.as_bytes(), text.to_ascii_lowercase().as_bytes(), b"lengt").count()
        };
        for text in ["lengt", "getLengt()", "MAX_LENGT", "IOLengtOf", r"\nlengt", r"\fBlengt\fP"] {
            assert_eq!(count(text), 1, "{text}");
        }
        assert_eq!(count("length LENGTH wavelengt"), 0);
    }

    #[test]
    fn the_column_tells_two_words_of_a_line_apart() {
        let word = |column| FixedWord {
            word: "teh".into(),
            old_line_number: 2,
            old_line: Excerpt { text: "é teh end, teh start".into(), column },
            ..FixedWord::default()
        };
        let file = "teh\né teh end, teh start\n".as_bytes();
        assert_eq!(locate(file, &word(3)), Some(7..10));
        assert_eq!(locate(file, &word(12)), Some(16..19));
        assert_eq!(locate(b"teh\nanother line\n", &word(3)), None);
    }

    #[test]
    fn rewrapped_text_is_the_same_and_another_sentence_is_not() {
        let around = |text: &str| {
            let at = text.find("recieve").unwrap();
            Neighbours::of(text.as_bytes(), &(at..at + 7))
        };
        let first = around("// Wait until we recieve a whole packet.");
        assert!(
            first.likeness(&around(" * Then wait until we\n * recieve a byte.")).is_same_text()
        );
        assert!(!first.likeness(&around("// Clients recieve a token.")).is_same_text());
    }
}
