//! Finds the places of a sentence where one of the known confusions would explain what is written.
//!
//! Three tests come one after another, each slower and better than the last: the counts of word pairs,
//! a glance of the network, and its reading of the sentence.

use super::comparative;
use super::confusions::{Confusion, Confusions, Mistake};
use super::gaps::{Beside, Gaps};
use super::network::{Expectation, NEIGHBOURS, Network};
use super::ngrams::Ngrams;
use super::sounds::{self, Sound};
use super::tense;
use super::token::{EDGE, FIRST_SPELLED, Id, MARGIN, NOTHING, Token, UNKNOWN, Window};
use super::vocabulary::Vocabulary;
use serde::{Deserialize, Serialize};
use std::cell::LazyCell;
use typomine_text::lexicon;
use typomine_text::prose::sentences::Shape;

/// The least log-odds of a mistake with which a place passes each of the three tests. The second takes
/// the mean of the glance's odds and of those by the pairs.
const LEAST_PAIR_ODDS: f32 = -8.0;
const LEAST_GLANCE_ODDS: f32 = -5.75;
const LEAST_READING_ODDS: f32 = -4.5;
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
    pub network: &'a Network<'a>,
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
    pub glance: Judgement,
    pub reading: Judgement,
    /// The lifts of the neighbours beside the written word, and beside the correction.
    pub neighbour_lifts: [[[f32; NEIGHBOURS]; 2]; 2],
    /// The highest odds that the reading gives to any other correction of this place or of one
    /// beside it.
    pub rival_odds: f32,
    /// Whether the sentence starts with a capital and ends with a stop, as edited text does.
    pub is_in_whole_sentence: bool,
    /// Whether the confusion has `than` on either side, and a comparative before it awaits one.
    pub is_after_comparative: bool,
}

/// What one expectation of the network says of a confusion.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Judgement {
    /// The log-odds of the mistake.
    pub odds: f32,
    /// The [`Network::lift`] of the written word, and of the correction.
    pub lifts: [f32; 2],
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

    /// Whether it is more than a rival of others.
    fn is_worth_weighing(&self) -> bool {
        self.confusion.mistake.is_plain_to_see() || self.reading.odds >= LEAST_READING_ODDS
    }
}

impl Usage<'_> {
    /// The suspects of a sentence, in the order of their places.
    pub fn suspects(&self, sentence: &[Token]) -> Vec<Suspect> {
        let mut suspects = Vec::new();
        let is_plain = |at: usize| sentence[at].is_plain_at(at);
        for (at, token) in sentence.iter().enumerate() {
            if at > 0
                && token.shape != Shape::Mark
                && self.may_lack_a_word(sentence[at - 1].id, token.id)
            {
                self.add_suspects(sentence, at, self.confusions.of(NOTHING), &mut suspects);
            }
            if !is_plain(at) || token.id < FIRST_SPELLED && token.id != UNKNOWN {
                continue;
            }
            if at > 0 && sentence[at - 1].key == token.key && is_plain(at - 1) {
                self.add_suspects(sentence, at, &[self.confusions.repeat(token.id)], &mut suspects);
            }
            self.add_suspects(sentence, at, self.confusions.of(token.id), &mut suspects);
        }
        for index in 0..suspects.len() {
            let suspect = suspects[index];
            let is_near = |other: &&Suspect| other.at.abs_diff(suspect.at) <= RIVAL_DISTANCE + 1;
            let near = suspects[..index].iter().rev().take_while(is_near);
            let near = near.chain(suspects[index + 1..].iter().take_while(is_near));
            let odds =
                near.filter(|other| other.is_rival_of(&suspect)).map(|rival| rival.reading.odds);
            suspects[index].rival_odds = odds.fold(LEAST_RIVAL_ODDS, f32::max);
        }
        suspects.retain(Suspect::is_worth_weighing);
        suspects
    }

    /// Whether [`Self::add_suspects`] might ask the network about the gap between two words.
    fn may_lack_a_word(&self, left: Id, right: Id) -> bool {
        /// The same odds are summed in another order here, which may round them differently.
        const ROUNDING: f32 = 0.01;
        let missing = || self.confusions.of(NOTHING).iter().map(|it| (it.right, it.log_rate));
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
        confusions: &[Confusion],
        suspects: &mut Vec<Suspect>,
    ) {
        const GROUP: usize = 16;
        let Some(&Confusion { wrong, .. }) = confusions.first() else { return };
        let width = usize::from(wrong != NOTHING);
        let id = |index: usize| sentence.get(index).map_or(EDGE, |token| token.id);
        let left = id(at.wrapping_sub(1));
        let right = id(at + width);
        let written_pairs = self.fit_by_pairs(left, wrong, right);
        let glanced = LazyCell::new(|| self.network.glance(sentence, at, width));
        let reading = LazyCell::new(|| self.network.read(sentence, at, width));
        let expected = LazyCell::new(|| reading.expectation());
        let beside_written =
            LazyCell::new(|| reading.lifts_beside((width > 0).then(|| sentence[at])));
        // The pairs of a whole group are looked up first, so that the waits for memory overlap.
        let with_pair_odds = confusions.chunks(GROUP).flat_map(|group| {
            let mut all_odds = [0.0; GROUP];
            for (odds, it) in all_odds.iter_mut().zip(group) {
                *odds = it.log_rate + self.fit_by_pairs(left, it.right, right) - written_pairs;
            }
            group.iter().zip(all_odds)
        });
        for (&confusion, pair_odds) in with_pair_odds {
            let is_plain_to_see = confusion.mistake.is_plain_to_see();
            if !is_plain_to_see && pair_odds < LEAST_PAIR_ODDS
                || !self.may_have_happened(confusion, sentence, at)
            {
                continue;
            }
            let glance = self.judge(&glanced, confusion);
            if !is_plain_to_see && glance.odds.midpoint(pair_odds) < LEAST_GLANCE_ODDS {
                continue;
            }
            let mut suspect = Suspect {
                at,
                confusion,
                written: Window::new(sentence, at, width),
                pair_odds,
                glance,
                reading: self.judge(&expected, confusion),
                neighbour_lifts: Default::default(),
                rival_odds: LEAST_RIVAL_ODDS,
                is_in_whole_sentence: self.is_whole(sentence),
                is_after_comparative: comparative::bears_on(
                    confusion,
                    &sentence[..at],
                    self.vocabulary,
                ),
            };
            if suspect.is_worth_weighing() {
                let correction = suspect.corrected(self.vocabulary).word();
                suspect.neighbour_lifts = [*beside_written, reading.lifts_beside(correction)];
            }
            suspects.push(suspect);
        }
    }

    /// Whether the words around `at` leave room for this confusion, however likely it is.
    fn may_have_happened(&self, confusion: Confusion, sentence: &[Token], at: usize) -> bool {
        let next = sentence.get(at + 1).filter(|next| next.shape != Shape::Mark);
        match confusion.mistake {
            Mistake::Extra => {
                // A doubled word is reported once, at its second place, and as nothing else.
                let is_copy = |token: &Token| token.id == confusion.wrong;
                // A lone letter before a mark, as in "for channel a.", is a name.
                let is_name = next.is_none() && self.vocabulary.word(confusion.wrong).len() == 1;
                at > 0 && !is_copy(&sentence[at - 1]) && !next.is_some_and(is_copy) && !is_name
            }
            Mistake::Article => next.is_some_and(|&next| {
                let wanted = Sound::after(self.vocabulary.word(confusion.right));
                // No article stands before a small word, so the `a` of "a or b" is a name.
                sounds::starts_with(wanted, next, self.ngrams)
                    && !(wanted == Sound::Vowel && self.names_letters(sentence, at))
                    && !(next.shape == Shape::Lower
                        && lexicon::is_function_word(self.vocabulary.word(next.id)))
            }),
            Mistake::Ending => {
                !tense::only_changes_tense(confusion, &sentence[..at], self.vocabulary)
            }
            // "had had" is the past perfect.
            Mistake::Repeated => self.vocabulary.word(confusion.wrong) != "had",
            Mistake::Confused | Mistake::Missing => true,
        }
    }

    /// Whether the `a` at `at` seems to be a variable, as in "let a equal one" and "set a equal to b".
    fn names_letters(&self, sentence: &[Token], at: usize) -> bool {
        let word = |token: &Token| self.vocabulary.word(token.id);
        sentence[..at].last().map(word) == Some("let")
            || sentence.iter().any(|token| token.shape == Shape::Lower && word(token) == "b")
    }

    fn judge(&self, expectation: &Expectation, confusion: Confusion) -> Judgement {
        let words = [confusion.wrong, confusion.right];
        let lifts = words.map(|word| self.network.lift(expectation, word));
        let shares = words.map(|word| self.vocabulary.log_share(word));
        Judgement {
            odds: confusion.log_rate + (shares[1] + lifts[1]) - (shares[0] + lifts[0]),
            lifts,
        }
    }

    fn is_whole(&self, sentence: &[Token]) -> bool {
        let is_stop = |last: &Token| matches!(self.vocabulary.word(last.id), "." | "?" | "!");
        sentence[0].shape == Shape::Capitalised && sentence.last().is_some_and(is_stop)
    }

    /// The logarithm of the chance of a word between two others, up to a constant.
    fn fit_by_pairs(&self, left: Id, word: Id, right: Id) -> f32 {
        if word == NOTHING {
            return self.attraction(left, right);
        }
        self.vocabulary.log_share(word) + self.attraction(left, word) + self.attraction(word, right)
    }

    fn attraction(&self, first: Id, second: Id) -> f32 {
        self.ngrams.attraction([first, second], self.vocabulary)
    }
}
