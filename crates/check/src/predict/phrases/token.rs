//! The words of sentences, in the compact form that the model reads.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use typomine_text::prose::sentences::{Shape, Word};

/// The index of a word in the vocabulary.
pub type Id = u16;

/// The absence of a word: what a deletion writes, and what an insertion replaces.
pub const NOTHING: Id = 0;
/// What stands before the start of a sentence and after its end.
pub const EDGE: Id = 1;
/// A word in lower case that the vocabulary lacks.
pub const UNKNOWN: Id = 2;
/// A name or a piece of inline code.
pub const NAME: Id = 3;
pub const NUMBER: Id = 4;
/// An operator, or other punctuation that the vocabulary lacks.
pub const SYMBOL: Id = 5;
/// The lowest id that stands for one spelling. Those below it stand for a class.
pub const FIRST_SPELLED: Id = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Token {
    /// A hash of the word in lower case.
    pub key: u32,
    /// The word's first letters, which say how it sounds. They are capitals only for an
    /// abbreviation, and all zero if its sound is unknown.
    pub onset: [u8; 4],
    /// The word's index in the vocabulary. Until the vocabulary has looked the word up, this is the
    /// id of its class, such as [`UNKNOWN`] or [`NAME`].
    pub id: Id,
    /// A hash of its last two letters, which hint at its part of speech.
    pub ending: u8,
    pub shape: Shape,
}

impl Token {
    pub const EDGE: Self = Self { key: 0, onset: [0; 4], id: EDGE, ending: 0, shape: Shape::Mark };

    pub fn new(text: &[u8], shape: Shape) -> Self {
        let id = match shape {
            Shape::Lower | Shape::Compound => UNKNOWN,
            Shape::Capitalised | Shape::Upper | Shape::Name | Shape::Code => NAME,
            Shape::Number => NUMBER,
            Shape::Mark => SYMBOL,
        };
        let letters = text.iter().rev().skip_while(|byte| !byte.is_ascii_alphabetic()).take(2);
        let ending = letters.fold(0, |hash, byte| hash * 37 + u32::from(byte % 32)) % 251;
        Self { key: key(text), onset: onset(text), id, ending: ending as u8, shape }
    }

    /// Whether it is an ordinary word at this index of a sentence. A capital inside a sentence marks a
    /// name, which is no word to correct.
    pub fn is_plain_at(self, at: usize) -> bool {
        self.shape == Shape::Lower || self.shape == Shape::Capitalised && at == 0
    }

    /// Whether the token may be looked up in the vocabulary by its spelling. Names and code have
    /// only the id of their class.
    pub fn is_spelled(self) -> bool {
        matches!(self.shape, Shape::Lower | Shape::Capitalised | Shape::Upper | Shape::Mark)
    }
}

impl From<&Word<'_>> for Token {
    fn from(word: &Word<'_>) -> Self {
        Self::new(word.text, word.shape)
    }
}

/// The FNV-1a hash of a word in lower case. A curly apostrophe counts as a straight one.
pub fn key(text: &[u8]) -> u32 {
    let bytes = text.iter().filter(|byte| !matches!(byte, 0xe2 | 0x80));
    let folded = bytes.map(|&byte| if byte == 0x99 { b'\'' } else { byte.to_ascii_lowercase() });
    folded.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The start of the first word of a name: `ssl` for `SslHandler`, and `SSLE` for `SSLEngine`.
///
/// It is empty if nothing tells how people start to read the name. They may read a sign aloud, as in
/// `.env`, `__init__` or `&str`, and a manual may show only the end of a path such as `a.b.Node`. The name of a
/// macro is not shown at all, as in AsciiDoc's `link:a.html[…]` and POD's `C<…>`.
fn onset(text: &[u8]) -> [u8; 4] {
    let start = text.iter().position(|byte| !matches!(byte, b'`' | b'"' | b'\''));
    let text = &text[start.unwrap_or(text.len())..];
    let mut onset = [0; 4];
    let first_word = || text.iter().take_while(|byte| !byte.is_ascii_whitespace());
    let is_macro = matches!(text, [b'A'..=b'Z', b'<', ..])
        || first_word().skip_while(|&&byte| byte != b':').any(|&byte| byte == b'[');
    if is_macro || first_word().filter(|&&byte| byte == b'.').count() > 1 {
        return onset;
    }
    if text.first().is_some_and(u8::is_ascii_digit) {
        return spoken_onset(text);
    }
    let is_abbreviation =
        !text.get(1).is_some_and(|next| next.is_ascii_lowercase() || !next.is_ascii());
    for (at, &byte) in text.iter().take(4).enumerate() {
        let starts_word = at > 0 && !is_abbreviation && byte.is_ascii_uppercase();
        if starts_word || !byte.is_ascii_alphanumeric() {
            break;
        }
        onset[at] =
            if is_abbreviation { byte.to_ascii_uppercase() } else { byte.to_ascii_lowercase() };
    }
    onset
}

/// The start of a word that sounds as this number starts. It is empty for `0` and `1100`, which people
/// read in two ways.
fn spoken_onset(number: &[u8]) -> [u8; 4] {
    match &number[..number.iter().take_while(|byte| byte.is_ascii_digit()).count()] {
        [b'8', ..] | [b'1', b'1' | b'8'] => *b"eigh",
        [b'0', ..] | [b'1', b'1' | b'8', _, _, ..] => [0; 4],
        _ => *b"twen",
    }
}

/// A hash of a run of numbers, which is the same on every platform.
pub fn hash(parts: impl IntoIterator<Item = u32>) -> u64 {
    parts.into_iter().fold(0x243f_6a88_85a3_08d3, |hash, part| {
        let product = (hash ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ product >> 29
    })
}

/// A hash that is equal for sentences which are written alike.
pub fn fingerprint(sentence: &[Token]) -> u64 {
    hash(sentence.iter().flat_map(|token| {
        [
            token.key,
            u32::from_le_bytes(token.onset),
            u32::from(token.ending) << 8 | token.shape as u32,
        ]
    }))
}

/// A list of sentences whose tokens are stored end to end.
#[derive(Default)]
pub struct Sentences {
    pub tokens: Vec<Token>,
    ends: Vec<usize>,
}

impl Sentences {
    pub fn push(&mut self, sentence: impl IntoIterator<Item = Token>) {
        self.tokens.extend(sentence);
        self.ends.push(self.tokens.len());
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, index: usize) -> &[Token] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.tokens[start..self.ends[index]]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[Token]> {
        (0..self.count()).map(|index| self.get(index))
    }

    /// Adds those of the `sentences` whose `identity` is not yet in `seen`.
    pub fn add_unseen<'a>(
        &mut self,
        sentences: impl Iterator<Item = &'a [Token]>,
        seen: &mut FxHashSet<u64>,
        identity: impl Fn(&[Token]) -> u64,
    ) {
        for sentence in sentences.filter(|sentence| seen.insert(identity(sentence))) {
            self.push(sentence.iter().copied());
        }
    }
}

/// How many tokens on each side of a place the model looks at.
pub const MARGIN: usize = 6;

/// The tokens around one place of a sentence, with one word or none in that place.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Window {
    /// The tokens in order, with the place at index [`MARGIN`]. [`Token::EDGE`] fills the positions
    /// past the sentence's ends.
    pub tokens: [Token; 2 * MARGIN + 1],
    /// The number of words in the place, which is 0 or 1.
    pub width: usize,
}

impl Window {
    /// The window of the word at `at` if `width` is 1, and of the gap before it if `width` is 0.
    pub fn new(sentence: &[Token], at: usize, width: usize) -> Self {
        let token = |offset: usize| sentence.get((at + offset).wrapping_sub(MARGIN)).copied();
        Self { tokens: std::array::from_fn(|offset| token(offset).unwrap_or(Token::EDGE)), width }
    }

    /// The same surroundings, with `word` in the place.
    pub fn with(&self, word: Option<Token>) -> Self {
        let mut tokens = [Token::EDGE; 2 * MARGIN + 1];
        let width = usize::from(word.is_some());
        tokens[..MARGIN].copy_from_slice(&self.tokens[..MARGIN]);
        tokens[MARGIN] = word.unwrap_or(Token::EDGE);
        tokens[MARGIN + width..][..MARGIN]
            .copy_from_slice(&self.tokens[MARGIN + self.width..][..MARGIN]);
        Self { tokens, width }
    }

    /// The word in the place, unless that is a gap.
    pub fn word(&self) -> Option<Token> {
        (self.width > 0).then_some(self.tokens[MARGIN])
    }

    /// The id of the word in the place.
    pub fn id(&self) -> Id {
        self.word().map_or(NOTHING, |word| word.id)
    }

    /// The token that stands this far before the place, counted from 1.
    pub fn before(&self, distance: usize) -> Token {
        self.tokens[MARGIN - distance]
    }

    /// The token that stands this far after the place, counted from 1.
    pub fn after(&self, distance: usize) -> Token {
        self.tokens[MARGIN + self.width + distance - 1]
    }
}
