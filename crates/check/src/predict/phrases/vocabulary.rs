//! The words that the model knows by their spelling, and how often the corpus uses each.

use super::token::{self, FIRST_SPELLED, Id, NOTHING, Token};
use rustc_hash::FxHashMap;
use typomine_text::prose::sentences::Shape;

pub struct Vocabulary {
    /// The spelling of each id. The classes below [`FIRST_SPELLED`] have a name in brackets.
    words: Vec<String>,
    counts: Vec<u32>,
    log_counts: Vec<f32>,
    ids: FxHashMap<u32, Id>,
}

impl Vocabulary {
    /// Builds the vocabulary from each spelling and its count, in the order of their ids. The count
    /// of [`NOTHING`] is that of all tokens, since a gap follows each.
    pub fn new(words: Vec<(String, u32)>) -> Self {
        let (words, counts): (Vec<String>, Vec<u32>) = words.into_iter().unzip();
        let spelled = words.iter().zip(0..).skip(FIRST_SPELLED.into());
        let ids = spelled.map(|(word, id)| (token::key(word.as_bytes()), id)).collect();
        let log_counts = counts.iter().map(|&count| (count.max(1) as f32).ln()).collect();
        Self { words, counts, log_counts, ids }
    }

    /// Reads what [`Self::to_text`] wrote.
    pub fn parse(text: &str) -> Self {
        let rows = text.lines().filter_map(|line| line.split_once('\t'));
        Self::new(rows.map(|(word, count)| (word.into(), count.parse().unwrap_or(0))).collect())
    }

    pub fn to_text(&self) -> String {
        let rows = self.words.iter().zip(&self.counts);
        rows.map(|(word, count)| format!("{word}\t{count}\n")).collect()
    }

    pub fn size(&self) -> usize {
        self.words.len()
    }

    pub fn word(&self, id: Id) -> &str {
        if id == NOTHING { "" } else { &self.words[usize::from(id)] }
    }

    /// The id of a word in lower case. That of the empty word is [`NOTHING`].
    pub fn id(&self, word: &str) -> Option<Id> {
        let id =
            if word.is_empty() { NOTHING } else { *self.ids.get(&token::key(word.as_bytes()))? };
        (self.word(id) == word).then_some(id)
    }

    pub fn count(&self, id: Id) -> u32 {
        self.counts[usize::from(id)]
    }

    pub fn log_count(&self, id: Id) -> f32 {
        self.log_counts[usize::from(id)]
    }

    /// The logarithm of a word's share of all tokens.
    pub fn log_share(&self, id: Id) -> f32 {
        self.log_count(id) - self.log_count(NOTHING)
    }

    /// Gives the token its own id in place of its class, if it has one.
    pub fn identify(&self, token: Token) -> Token {
        let id = self.ids.get(&token.key).filter(|_| token.is_spelled());
        Token { id: id.copied().unwrap_or(token.id), ..token }
    }

    /// The token for the word with this id, as if written in lower case. It is `None` for
    /// [`NOTHING`], which stands for a gap between words.
    pub fn token(&self, id: Id) -> Option<Token> {
        (id != NOTHING).then(|| Token { id, ..Token::new(self.word(id).as_bytes(), Shape::Lower) })
    }
}
