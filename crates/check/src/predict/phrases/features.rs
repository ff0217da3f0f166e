//! Turns a suspect into the numbers that the boosted trees weigh.

use super::confusions::Mistake;
use super::habits::Habits;
use super::ngrams::ngram;
use super::schema::Feature::{self, *};
use super::schema::Row;
use super::sounds;
use super::suspects::{Suspect, Usage};
use super::token::{EDGE, FIRST_SPELLED, MARGIN, Token, UNKNOWN, Window};

/// The features that [`ngram_counts`] gives, in its order.
const WRITTEN_NGRAMS: [Feature; 5] = [
    WrittenPairBefore,
    WrittenPairAfter,
    WrittenTripleBefore,
    WrittenTripleAround,
    WrittenTripleAfter,
];
const CORRECTED_NGRAMS: [Feature; 5] = [
    CorrectedPairBefore,
    CorrectedPairAfter,
    CorrectedTripleBefore,
    CorrectedTripleAround,
    CorrectedTripleAfter,
];

/// The features that [`Habits::uses`] gives, in its order.
const WRITTEN_HABITS: [Feature; 4] =
    [WrittenInTree, WrittenInTreeBefore, WrittenInTreeAfter, WrittenInTreeAround];
const CORRECTED_HABITS: [Feature; 4] =
    [CorrectedInTree, CorrectedInTreeBefore, CorrectedInTreeAfter, CorrectedInTreeAround];

/// The endings that tell the forms of a word apart. A word's form is the index of its ending.
const ENDINGS: [&str; 5] = ["'s", "s", "ed", "ing", "ly"];

/// Describes a suspect. The model must be fitted again when the result changes.
pub fn features(suspect: &Suspect, usage: &Usage<'_>, habits: &Habits) -> Row {
    let written = &suspect.written;
    let corrected = &suspect.corrected(usage.vocabulary);
    let mut row = Row::default();
    describe_confusion(&mut row, suspect, usage);
    describe_fit(&mut row, suspect, usage);
    let written_counts = set_all(&mut row, WRITTEN_NGRAMS, ngram_counts(written, usage));
    let corrected_counts = set_all(&mut row, CORRECTED_NGRAMS, ngram_counts(corrected, usage));
    row[NgramGain] = corrected_counts - written_counts;
    // No habit makes an article right that clashes with the next sound.
    if suspect.confusion.mistake == Mistake::Article {
        let wanted = sounds::Sound::after(usage.vocabulary.word(suspect.confusion.right));
        row[Sound] = sounds::odds_of(wanted, written.after(1), usage.ngrams);
    } else {
        let uses = |window| habits.uses(window).map(|uses| (uses as f32).ln_1p());
        let written_uses = set_all(&mut row, WRITTEN_HABITS, uses(written));
        let corrected_uses = set_all(&mut row, CORRECTED_HABITS, uses(corrected));
        row[HabitGain] = corrected_uses - written_uses;
    }
    describe_sentence(&mut row, written, usage);
    row[WholeSentence] = f32::from(suspect.is_in_whole_sentence);
    row[AfterComparative] = f32::from(suspect.is_after_comparative);
    row
}

/// Gives each of these features its value, and returns the sum of the values.
fn set_all<const N: usize>(row: &mut Row, features: [Feature; N], values: [f32; N]) -> f32 {
    for (feature, value) in features.into_iter().zip(values) {
        row[feature] = value;
    }
    values.iter().sum()
}

/// Says what kind of mistake it would be, and how often people make it.
fn describe_confusion(row: &mut Row, suspect: &Suspect, usage: &Usage<'_>) {
    let confusion = suspect.confusion;
    let mut of_correction = usage.confusions.of(confusion.right).iter();
    let reverse = of_correction.find(|reverse| reverse.right == confusion.wrong);
    row[Kind] = f32::from(confusion.mistake as u8);
    row[Rate] = confusion.log_rate;
    row[Fixes] = confusion.fixes as f32;
    row[ReverseFixes] = reverse.map_or(0.0, |reverse| reverse.fixes as f32);
    row[WrittenCount] = usage.vocabulary.log_count(confusion.wrong);
    row[CorrectionCount] = usage.vocabulary.log_count(confusion.right);
    row[FixesPerUse] = (row[Fixes] + 0.1).ln() - row[WrittenCount];
    [row[WrittenForm], row[CorrectionForm]] = [confusion.wrong, confusion.right].map(|id| {
        let word = usage.vocabulary.word(id);
        ENDINGS.iter().position(|ending| word.ends_with(ending)).unwrap_or(ENDINGS.len()) as f32
    });
}

/// Says how much better the correction fits, and how much better its neighbours fit beside it.
fn describe_fit(row: &mut Row, suspect: &Suspect, usage: &Usage<'_>) {
    let Suspect { confusion, glance, reading, neighbour_lifts: [before, after], .. } = suspect;
    let gains = |distance: usize| [0, 1].map(|side| after[side][distance] - before[side][distance]);
    let [near, far] = [0, 1].map(gains);
    row[PairOdds] = suspect.pair_odds;
    row[GlanceOdds] = glance.odds;
    row[ReadingOdds] = reading.odds;
    row[LeadOverRival] = reading.odds - suspect.rival_odds;
    [row[WrittenLift], row[CorrectionLift]] = reading.lifts;
    [row[WrittenGlanceLift], row[CorrectionGlanceLift]] = glance.lifts;
    row[LiftGain] = row[CorrectionLift] - row[WrittenLift];
    row[WrittenFit] = row[WrittenLift] + usage.vocabulary.log_share(confusion.wrong);
    row[CorrectionFit] = row[CorrectionLift] + usage.vocabulary.log_share(confusion.right);
    row[FitGain] = row[CorrectionFit] - row[WrittenFit];
    row[NearGain] = near[0] + near[1];
    row[FarGain] = far[0] + far[1];
    row[OddsWithNeighbours] = reading.odds + (row[NearGain] + row[FarGain]) / 2.0;
    row[PooledOdds] = (glance.odds + reading.odds + row[OddsWithNeighbours]) / 3.0;
    row[LeastNearGain] = near[0].min(near[1]);
    row[WrittenNeighbourFit] = before.as_flattened().iter().sum();
    row[NeighbourFit] = after.as_flattened().iter().sum();
    row[LeastNeighbourFit] = after.as_flattened().iter().copied().fold(f32::MAX, f32::min);
}

/// The corpus's counts of the two pairs and three triples that hold the place.
fn ngram_counts(window: &Window, usage: &Usage<'_>) -> [f32; 5] {
    let [a, b, c, d] = [window.before(2), window.before(1), window.after(1), window.after(2)]
        .map(|token| token.id);
    let word = window.id();
    let ngrams = match window.width {
        0 => [ngram([b, c]), ngram([b, c]), ngram([a, b, c]), ngram([b, c]), ngram([b, c, d])],
        _ => [
            ngram([b, word]),
            ngram([word, c]),
            ngram([a, b, word]),
            ngram([b, word, c]),
            ngram([word, c, d]),
        ],
    };
    ngrams.map(|ngram| usage.ngrams.log_count(ngram))
}

/// Says how much the words around the place look like plain English.
fn describe_sentence(row: &mut Row, window: &Window, usage: &Usage<'_>) {
    let left = &window.tokens[..MARGIN];
    let right = &window.tokens[MARGIN + window.width..][..MARGIN];
    let count = |tokens: &[Token], is_counted: fn(&Token) -> bool| {
        tokens.iter().filter(|token| is_counted(token)).count() as f32
    };
    let around = |is_counted| count(left, is_counted) + count(right, is_counted);
    let previous = window.before(1);
    let next = window.after(1);
    row[WordsBefore] = count(left, |token| token.id != EDGE);
    row[WordsAfter] = count(right, |token| token.id != EDGE);
    row[UnknownWords] = around(|token| token.id == UNKNOWN);
    row[NamesAndSymbols] = around(|token| token.id > UNKNOWN && token.id < FIRST_SPELLED);
    row[PreviousShape] = f32::from(previous.shape as u8);
    row[NextShape] = f32::from(next.shape as u8);
    row[PreviousCount] = usage.vocabulary.log_count(previous.id);
    row[NextCount] = usage.vocabulary.log_count(next.id);
    row[UnspelledNeighbours] = count(&[previous, next], |token| token.id < FIRST_SPELLED);
}
