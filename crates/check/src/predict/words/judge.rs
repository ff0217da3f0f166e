//! Gives each place of each suspect its probability.

use super::evidence::{Case, Evidence};
use super::features::Feature;
use super::model::MODEL;
use super::scope::Scope;
use super::suspects::{self, Asked, Suspect};
use crate::Prediction;
use crate::predict::knowledge::Knowledge;
use crate::tree::{self, Mention};
use rayon::prelude::*;
use std::cell::LazyCell;
use strum::VariantArray;
use typomine_text::lexicon::{self, SlipRates, Standing};
use typomine_text::prose::{Place, Setting};

/// A correction other than the best is offered only if it has at least this share of the
/// likelihood.
const OFFERED_FROM: f32 = 0.03;

const MOST_OFFERED: usize = 4;

/// What the model makes of one suspect.
pub struct JudgedWord<'a> {
    pub word: &'a str,
    /// Every occurrence in the files that are counted, also those that are never reported.
    pub mentions: &'a [Mention],
    /// The occurrences that could be reported, in order. Those in the names of files come last.
    pub places: Vec<JudgedPlace<'a>>,
}

pub struct JudgedPlace<'a> {
    pub mention: &'a Mention,
    pub place: Place,
    /// The probability that the word is a typo here.
    pub probability: f64,
    /// The corrections in lower case, best first, each with its share of the likelihood.
    pub corrections: Vec<(&'a str, f32)>,
    /// How many known fixes made the best correction.
    pub fixes: u32,
    /// Whether the best correction is only a guess. No known fix made it, and it changes several
    /// letters, or the tree lacks it, or the word is very short or regularly formed. A word that the
    /// lists of rare and obscure words have may be meant, so its correction is a guess too. So is one that
    /// another close word rivals.
    pub is_guess: bool,
    /// Whether the probability says nothing here: the word is shorter than any that the model was
    /// fitted on, and stands inside an English sentence. Only `audit` and reviews ask about such
    /// words.
    pub is_beyond_the_model: bool,
}

/// The suspects of some files, and where they stand in their tree.
pub struct WordJudge<'a> {
    evidence: Evidence<'a>,
    suspects: Vec<Suspect>,
}

impl<'a> WordJudge<'a> {
    /// Searches the tree for the suspects of the scope. `narrow` may drop suspects or corrections.
    pub fn new(
        scope: Scope<'a>,
        (knowledge, slips): (&'a dyn Knowledge, &'a SlipRates),
        asked: &Asked<'_>,
        narrow: impl FnMut(&mut Suspect) -> bool,
    ) -> Self {
        let index = scope.index;
        let is_doubtful =
            |word: &str| asked.contains_key(word) || suspects::why_meant(word, knowledge).is_none();
        let (mut words, in_names) = rayon::join(|| scope.words(), || scope.in_names(is_doubtful));
        words.extend(in_names.keys().map(String::as_str));
        let mut suspects = suspects::find(&words, index, (knowledge, slips), scope.memo, asked);
        suspects.dedup_by(|a, b| a.word == b.word);
        suspects.retain_mut(narrow);
        let numbers = suspects.iter().filter_map(|suspect| index.number(&suspect.word));
        let mentions = tree::find_mentions(index, scope.files, scope.memo, numbers);
        let evidence =
            Evidence::new(index, (knowledge, slips), &suspects, mentions, in_names, scope.texts);
        Self { evidence, suspects }
    }

    /// Each suspect with its features, sorted by word.
    pub fn cases(&self) -> impl IndexedParallelIterator<Item = (&Suspect, Case<'_>)> {
        self.suspects.par_iter().map(|suspect| (suspect, self.evidence.case(suspect)))
    }

    /// Judges every suspect. They are sorted by word.
    pub fn judge_all(&self) -> Vec<JudgedWord<'_>> {
        self.judge_where(|_| true)
    }

    /// Judges the suspects whose word is wanted. They are sorted by word.
    pub fn judge_where(&self, is_wanted: impl Fn(&str) -> bool + Sync) -> Vec<JudgedWord<'_>> {
        let wanted = self.suspects.par_iter().filter(|suspect| is_wanted(&suspect.word));
        wanted.map(|suspect| self.judge(suspect, &self.evidence.case(suspect))).collect()
    }

    fn judge<'j>(&'j self, suspect: &'j Suspect, case: &Case<'j>) -> JudgedWord<'j> {
        let is_rare = LazyCell::new(|| {
            matches!(lexicon::standing(&suspect.word), Standing::Rare | Standing::Obscure)
        });
        let judge_place = |(index, &(mention, place)): (usize, &(&'j Mention, Place))| {
            let choice = case.features(index).choose(&MODEL.choice)?;
            let is_beyond_the_model = suspect.word.len() < suspects::SHORTEST
                && place
                    .setting
                    .contains(Setting::BARE | Setting::BETWEEN_WORDS | Setting::ENGLISH_LINE)
                && !place.setting.intersects(Setting::CODE | Setting::ALL_CAPITALS)
                && choice.row[Feature::NameShare] == 0.0;
            let probability = f64::from(MODEL.typo.probability(&choice.row.0));
            let offered = choice.ranked.iter().take(MOST_OFFERED).enumerate();
            let offered = offered.filter(|(rank, (_, share))| *rank == 0 || *share >= OFFERED_FROM);
            let is_far = choice.row[Feature::SeveralLetters] + choice.row[Feature::Derived] > 0.0
                || choice.row[Feature::CorrectionNotInTree] > 0.0
                || suspect.word.len() <= 3;
            Some(JudgedPlace {
                is_guess: is_far && choice.row[Feature::SeenFixed] == 0.0
                    || choice.row[Feature::Listed] > 0.0 && *is_rare
                    || choice.is_rivalled,
                is_beyond_the_model,
                fixes: suspect.corrections[choice.ranked[0].0].1,
                mention,
                place,
                // A probability of 1 is reserved for words that a person reviewed.
                probability: (probability * 1000.0).floor().min(999.0) / 1000.0,
                corrections: offered
                    .map(|(_, &(at, share))| (&*suspect.corrections[at].0, share))
                    .collect(),
            })
        };
        let places = case.places.iter().enumerate().filter_map(judge_place).collect();
        JudgedWord {
            word: &suspect.word,
            mentions: self.evidence.mentions_of(&suspect.word),
            places,
        }
    }

    /// Judges one word, and says what weighed most at its likeliest place.
    pub fn explain(&self, word: &str) -> Option<(JudgedWord<'_>, Prediction)> {
        let suspect = self.suspects.iter().find(|suspect| suspect.word == word)?;
        let case = self.evidence.case(suspect);
        let judged = self.judge(suspect, &case);
        let likeliest =
            judged.places.iter().max_by(|a, b| a.probability.total_cmp(&b.probability))?;
        let index = case.places.iter().position(|(mention, _)| *mention == likeliest.mention)?;
        let moved = MODEL.typo.contributions(&case.features(index).choose(&MODEL.choice)?.row.0);
        let wordings = Feature::VARIANTS.iter().map(|feature| feature.wording());
        let mut reasons: Vec<(&str, f32)> = wordings.zip(moved).collect();
        reasons.sort_by(|a, b| b.1.total_cmp(&a.1));
        let corrections =
            likeliest.corrections.iter().map(|&(right, share)| (right.to_owned(), share));
        let prediction = Prediction {
            word: word.to_owned(),
            probability: likeliest.probability,
            corrections: corrections.collect(),
            reasons,
        };
        Some((judged, prediction))
    }
}
