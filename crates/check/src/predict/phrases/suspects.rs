//! Finds the places of a sentence where one of the known confusions would explain what is written.
//!
//! The counts of word pairs are cheap to look up, so they choose the few places that the network
//! is asked about.

use super::confusions::{Confusion, Confusions, Mistake};
use super::gaps::{Beside, Gaps};
use super::network::{self, Expectation, Network};
use super::ngrams::{Ngrams, ngram};
use super::token::{EDGE, FIRST_SPELLED, Id, MARGIN, NOTHING, Token, Window};
use super::vocabulary::Vocabulary;
use serde::{Deserialize, Serialize};
use typomine_text::prose::sentences::Shape;

/// The least log-odds of a mistake, going by word pairs, at which the network is asked.
const LEAST_PAIR_ODDS: f32 = -7.5;
/// The least log-odds of a mistake, going by the network, at which a place is a suspect.
const LEAST_NETWORK_ODDS: f32 = -5.0;
/// A correction with at least these log-odds counts as a rival of others, even if it is no suspect.
const LEAST_RIVAL_ODDS: f32 = -6.5;
/// Two corrections are rivals if fewer than this many words lie between them, since they may fix
/// the same mistake. `a files` is fixed by dropping `a`, or by writing `file`.
const RIVAL_DISTANCE: usize = 1;

/// What the corpus shows to be usual, and which mistakes were fixed in it.
#[derive(Clone, Copy)]
pub struct Usage<'a> {
    pub vocabulary: &'a Vocabulary,
    pub confusions: &'a Confusions,
    pub ngrams: &'a Ngrams,
    pub network: &'a Network,
    /// This must not be shared with a usage that has other counts or confusions.
    pub gaps: &'a Gaps,
}

/// A place that may hold a mistake, with one correction for it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Suspect {
    /// The index in its sentence of the wrong word, or of the word after a missing one.
    pub at: usize,
    pub confusion: Confusion,
    pub written: Window,
    /// The log-odds of the mistake, going by the counts of word pairs.
    pub pair_odds: f32,
    /// The log-odds of the mistake, going by the network.
    pub network_odds: f32,
    /// How well the network finds the written word to fit, and how well the correction.
    pub fits: [f32; 2],
    /// The highest `network_odds` of any other correction of this place or of one beside it.
    pub rival_odds: f32,
}

impl Suspect {
    /// Whether both may be corrections of one mistake: `a files` is mended by dropping `a`, or by
    /// writing `file`.
    pub fn is_rival_of(&self, other: &Self) -> bool {
        let start = self.at.max(other.at);
        let end = self.end().min(other.end());
        start < end + RIVAL_DISTANCE || start == end
    }

    fn end(&self) -> usize {
        self.at + self.written.width
    }

    /// The window as it is after the correction.
    pub fn corrected(&self, vocabulary: &Vocabulary) -> Window {
        let shape =
            if self.written.width == 1 { self.written.tokens[MARGIN].shape } else { Shape::Lower };
        let word = vocabulary.token(self.confusion.right).map(|word| Token { shape, ..word });
        self.written.with(word)
    }
}

impl Usage<'_> {
    /// The suspects of a sentence, in the order of their places.
    pub fn suspects(&self, sentence: &[Token]) -> Vec<Suspect> {
        let mut suspects = Vec::new();
        // A capital inside a sentence marks a name, which is no word to correct.
        let is_plain = |at: usize| {
            sentence[at].shape == Shape::Lower
                || sentence[at].shape == Shape::Capitalised && at == 0
        };
        for (at, token) in sentence.iter().enumerate() {
            if at > 0
                && token.shape != Shape::Mark
                && self.may_lack_a_word(sentence[at - 1].id, token.id)
            {
                self.add_suspects(sentence, at, self.confusions.of(NOTHING), &mut suspects);
            }
            if !is_plain(at) || token.id < FIRST_SPELLED {
                continue;
            }
            if at > 0 && sentence[at - 1].id == token.id && is_plain(at - 1) {
                let repeat = self.confusions.repeat(token.id);
                let rated = [(repeat, repeat.log_rate(self.vocabulary))];
                self.add_suspects(sentence, at, &rated, &mut suspects);
            }
            self.add_suspects(sentence, at, self.confusions.of(token.id), &mut suspects);
        }
        for index in 0..suspects.len() {
            let suspect = suspects[index];
            let is_near = |other: &&Suspect| other.at.abs_diff(suspect.at) <= RIVAL_DISTANCE + 1;
            let near = suspects[..index].iter().rev().take_while(is_near);
            let near = near.chain(suspects[index + 1..].iter().take_while(is_near));
            let odds =
                near.filter(|other| other.is_rival_of(&suspect)).map(|rival| rival.network_odds);
            suspects[index].rival_odds = odds.fold(LEAST_RIVAL_ODDS, f32::max);
        }
        suspects.retain(|suspect| {
            let is_always_suspect =
                matches!(suspect.confusion.mistake, Mistake::Repeated | Mistake::Article);
            is_always_suspect || suspect.network_odds >= LEAST_NETWORK_ODDS
        });
        suspects
    }

    /// Whether [`Self::add_suspects`] might ask the network about the gap between two words.
    fn may_lack_a_word(&self, left: Id, right: Id) -> bool {
        /// The same odds are summed in another order here, which may round them differently.
        const ROUNDING: f32 = 0.01;
        let missing =
            || self.confusions.of(NOTHING).iter().map(|(confusion, rate)| (confusion.right, rate));
        let beside = |word: Id| Beside {
            after: missing()
                .map(|(next, rate)| {
                    rate + self.vocabulary.log_share(next) + self.attraction(word, next)
                })
                .collect(),
            before: missing().map(|(previous, _)| self.attraction(previous, word)).collect(),
        };
        self.gaps.highest_odds(left, right, beside) - self.attraction(left, right) + ROUNDING
            >= LEAST_PAIR_ODDS
    }

    /// Adds a suspect for each of the `confusions` that may have happened at `at`. They must all
    /// have the same wrong word.
    fn add_suspects(
        &self,
        sentence: &[Token],
        at: usize,
        confusions: &[(Confusion, f32)],
        suspects: &mut Vec<Suspect>,
    ) {
        let Some((Confusion { wrong, .. }, _)) = confusions.first() else { return };
        let wrong = *wrong;
        let width = usize::from(wrong != NOTHING);
        let id = |index: usize| sentence.get(index).map_or(EDGE, |token| token.id);
        let left = id(at.wrapping_sub(1));
        let right = id(at + width);
        let written_pairs = self.fit_by_pairs(left, wrong, right);
        let is_before_mark = sentence.get(at + 1).is_none_or(|next| next.shape == Shape::Mark);
        let mut expectation: Option<Expectation> = None;
        for &(confusion, log_rate) in confusions {
            // A doubled word, and an article that clashes with the next sound, are always suspects.
            let is_always_suspect = match confusion.mistake {
                // A doubled word is reported once, at its second place, and as nothing else.
                Mistake::Extra if left == wrong || right == wrong || at == 0 => continue,
                // A lone letter before a mark, as in "for channel a.", is a name.
                Mistake::Extra if self.vocabulary.word(wrong).len() == 1 && is_before_mark => {
                    continue;
                }
                Mistake::Repeated => true,
                Mistake::Article => self.sound_odds(confusion, sentence.get(at + 1)) > 0.0,
                _ => false,
            };
            let pair_odds =
                log_rate + self.fit_by_pairs(left, confusion.right, right) - written_pairs;
            if pair_odds < LEAST_PAIR_ODDS && !is_always_suspect {
                continue;
            }
            let surroundings = || network::surroundings(sentence, at, width);
            let expectation =
                expectation.get_or_insert_with(|| self.network.expect(&surroundings()));
            let fits = [wrong, confusion.right].map(|word| self.network.fit(expectation, word));
            let network_odds = log_rate + fits[1] - fits[0];
            if is_always_suspect
                || network_odds >= LEAST_RIVAL_ODDS && confusion.mistake != Mistake::Article
            {
                let written = Window::new(sentence, at, width);
                let rival_odds = LEAST_RIVAL_ODDS;
                suspects.push(Suspect {
                    at,
                    confusion,
                    written,
                    pair_odds,
                    network_odds,
                    fits,
                    rival_odds,
                });
            }
        }
    }

    /// The log-odds that the sound of the `next` word asks for the article that a confusion
    /// proposes.
    pub fn sound_odds(&self, confusion: Confusion, next: Option<&Token>) -> f32 {
        let Some(next) = next.filter(|next| next.shape != Shape::Mark) else { return 0.0 };
        let odds = self.ngrams.odds_of_an(*next);
        if self.vocabulary.word(confusion.right) == "an" { odds } else { -odds }
    }

    /// The logarithm of the chance of a word between two others, up to a constant.
    fn fit_by_pairs(&self, left: Id, word: Id, right: Id) -> f32 {
        if word == NOTHING {
            return self.attraction(left, right);
        }
        self.vocabulary.log_share(word) + self.attraction(left, word) + self.attraction(word, right)
    }

    /// The logarithm of how much more often two words stand together than chance would have it.
    fn attraction(&self, first: Id, second: Id) -> f32 {
        let by_chance = self.vocabulary.log_count(first) + self.vocabulary.log_share(second);
        match self.ngrams.log_count(ngram([first, second])) {
            0.0 => (-by_chance).min(-0.5),
            seen => seen - by_chance,
        }
    }
}
