//! Plants mistakes in a tree's sentences, each as often as the corpus fixed it.
//!
//! Real fixes are few, and many only reword a sentence that was right. Planted mistakes are plenty,
//! and show the boosted trees how a wrong sentence looks in this very kind of text.

use super::fixes::OldSentence;
use typomine_check::predict::phrases::confusions::{Confusion, Confusions, Mistake};
use typomine_check::predict::phrases::token::{
    self, FIRST_SPELLED, Id, NOTHING, Sentences, Token, UNKNOWN,
};
use typomine_check::predict::phrases::vocabulary::Vocabulary;
use typomine_text::prose::sentences::Shape;

/// Mistakes are planted this many times as often as they were fixed, and weigh that much less.
pub const OVERSAMPLING: f32 = 24.0;

/// The mistakes that can be made of each word, each with its chance of being planted.
pub struct Planter<'a> {
    by_meant: Vec<Vec<(Confusion, f32)>>,
    vocabulary: &'a Vocabulary,
}

impl<'a> Planter<'a> {
    pub fn new(confusions: &Confusions, vocabulary: &'a Vocabulary) -> Self {
        let mut by_meant = vec![Vec::new(); vocabulary.size()];
        let mut add = |meant: Id, confusion: Confusion| {
            by_meant[usize::from(meant)].push((confusion, OVERSAMPLING * confusion.log_rate.exp()));
        };
        for word in 0..vocabulary.size() as Id {
            confusions.of(word).iter().for_each(|&confusion| add(confusion.right, confusion));
            if word >= FIRST_SPELLED || word == UNKNOWN {
                add(word, confusions.repeat(word));
            }
        }
        Self { by_meant, vocabulary }
    }

    /// Copies of some of the sentences, each with one mistake. A hash of each place decides, so the
    /// result does not depend on their order.
    pub fn plant(&self, today: &Sentences) -> Vec<OldSentence> {
        let mut planted = Vec::new();
        for sentence in today.iter() {
            let fingerprint = token::fingerprint(sentence);
            for (at, word) in sentence.iter().enumerate() {
                let hash = token::hash([fingerprint as u32, (fingerprint >> 32) as u32, at as u32]);
                let mut draw = (hash >> 40) as f32 / (1 << 24) as f32;
                let of_word =
                    self.by_meant[usize::from(word.id)].iter().filter(|_| word.is_plain_at(at));
                let drawn =
                    of_word.chain(&self.by_meant[usize::from(NOTHING)]).find(|(_, chance)| {
                        draw -= chance;
                        draw < 0.0
                    });
                planted.extend(
                    drawn.map(|&(confusion, _)| self.with_mistake(sentence, at, confusion)),
                );
            }
        }
        planted
    }

    fn with_mistake(&self, sentence: &[Token], mut at: usize, confusion: Confusion) -> OldSentence {
        let mut tokens = sentence.to_vec();
        let meant = sentence[at];
        let wrong = self.vocabulary.token(confusion.wrong);
        match confusion.mistake {
            Mistake::Repeated => {
                at += 1;
                tokens.insert(at, Token { shape: Shape::Lower, ..meant });
            }
            Mistake::Extra => _ = tokens.splice(at..at, wrong),
            _ => _ = tokens.splice(at..=at, wrong.map(|word| Token { shape: meant.shape, ..word })),
        }
        OldSentence {
            tokens,
            at,
            mistake: confusion.mistake,
            words: [confusion.wrong, confusion.right],
        }
    }
}
