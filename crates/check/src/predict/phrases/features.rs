//! Turns a suspect into the numbers that the boosted trees weigh.

use super::confusions::Mistake;
use super::habits::Habits;
use super::network::{self, REACH};
use super::ngrams::ngram;
use super::suspects::{Suspect, Usage};
use super::token::{EDGE, FIRST_SPELLED, MARGIN, Token, UNKNOWN, Window};

/// The features of a suspect, in a fixed order. The model must be fitted again when they change.
pub fn features(suspect: &Suspect, usage: &Usage<'_>, habits: &Habits) -> Vec<f32> {
    let written = suspect.written;
    let corrected = suspect.corrected(usage.vocabulary);
    let mut features = Vec::with_capacity(64);
    features.extend(of_confusion(suspect, usage));
    features.extend(of_network(suspect, &corrected, usage));
    features.extend(compared([&written, &corrected].map(|window| ngram_counts(window, usage))));
    let uses = |window| habits.uses(window).map(|uses| (uses as f32).ln_1p());
    features.extend(compared([&written, &corrected].map(uses)));
    features.extend(of_sentence(&written, usage));
    features
}

/// For each feature, 1 if more of it can only speak for a mistake, -1 if only against, and else 0.
pub fn directions() -> Vec<i8> {
    let confusion = [0, 1, 1, 0, 0, 0, 1, 1];
    let network = [1, 1, 1, 1, -1, 1, 1, 1, 1, 1, 1, 1, 1, 1];
    let ngrams = [0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1];
    let habits = [-1, -1, -1, -1, 0, 1, 1, 1, 1];
    [&confusion[..], &network, &ngrams, &habits].concat()
}

/// What kind of mistake it would be, and how often people make it.
fn of_confusion(suspect: &Suspect, usage: &Usage<'_>) -> [f32; 8] {
    let confusion = suspect.confusion;
    let reverse = usage
        .confusions
        .of(confusion.right)
        .iter()
        .find(|reverse| reverse.0.right == confusion.wrong);
    let sound = match confusion.mistake {
        Mistake::Article => usage.sound_odds(confusion, Some(&suspect.written.after(1))),
        _ => 0.0,
    };
    let written = usage.vocabulary.log_count(confusion.wrong);
    [
        f32::from(confusion.mistake as u8),
        confusion.log_rate(usage.vocabulary),
        confusion.fixes as f32,
        reverse.map_or(0.0, |(reverse, _)| reverse.fixes as f32),
        written,
        usage.vocabulary.log_count(confusion.right),
        (confusion.fixes as f32 + 0.1).ln() - written,
        sound,
    ]
}

/// How much better the correction fits, and how much better its neighbours fit beside it.
fn of_network(suspect: &Suspect, corrected: &Window, usage: &Usage<'_>) -> [f32; 14] {
    let [before, after] = [&suspect.written, corrected].map(|window| neighbour_fits(window, usage));
    let gains: [f32; 4] = std::array::from_fn(|at| after[at] - before[at]);
    let shares =
        [suspect.confusion.wrong, suspect.confusion.right].map(|id| usage.vocabulary.log_share(id));
    let near = gains[1] + gains[2];
    let far = gains[0] + gains[3];
    [
        suspect.pair_odds,
        suspect.network_odds,
        suspect.network_odds - suspect.rival_odds,
        suspect.network_odds + (near + far) / 2.0,
        suspect.fits[0],
        suspect.fits[1],
        suspect.fits[1] - suspect.fits[0],
        suspect.fits[1] - shares[1],
        suspect.fits[1] - suspect.fits[0] - (shares[1] - shares[0]),
        near,
        far,
        gains[1].min(gains[2]),
        after.iter().sum(),
        after.into_iter().fold(f32::MAX, f32::min),
    ]
}

/// How much likelier than by chance the network finds the two words on each side of the place.
fn neighbour_fits(window: &Window, usage: &Usage<'_>) -> [f32; 4] {
    const _: () = assert!(REACH + 2 <= MARGIN);
    let end = MARGIN + window.width;
    [MARGIN - 2, MARGIN - 1, end, end + 1].map(|at| match window.tokens[at].id {
        EDGE => 0.0,
        id => {
            let expectation = usage.network.expect(&network::surroundings(&window.tokens, at, 1));
            usage.network.fit(&expectation, id) - usage.vocabulary.log_share(id)
        }
    })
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

/// Lists the counts of the written words, then those of the correction, then the correction's total
/// minus the written total.
fn compared<const N: usize>([written, corrected]: [[f32; N]; 2]) -> impl Iterator<Item = f32> {
    let gain = corrected.iter().sum::<f32>() - written.iter().sum::<f32>();
    written.into_iter().chain(corrected).chain([gain])
}

/// The features that say how much the words around the place look like plain English.
fn of_sentence(window: &Window, usage: &Usage<'_>) -> [f32; 9] {
    let left = &window.tokens[..MARGIN];
    let right = &window.tokens[MARGIN + window.width..][..MARGIN];
    let count = |tokens: &[Token], is_counted: fn(&Token) -> bool| {
        tokens.iter().filter(|token| is_counted(token)).count() as f32
    };
    let around = |is_counted| count(left, is_counted) + count(right, is_counted);
    let previous = window.before(1);
    let next = window.after(1);
    [
        count(left, |token| token.id != EDGE),
        count(right, |token| token.id != EDGE),
        around(|token| token.id == UNKNOWN),
        around(|token| token.id > UNKNOWN && token.id < FIRST_SPELLED),
        f32::from(previous.shape as u8),
        f32::from(next.shape as u8),
        usage.vocabulary.log_count(previous.id),
        usage.vocabulary.log_count(next.id),
        f32::from(u8::from(previous.id < FIRST_SPELLED) + u8::from(next.id < FIRST_SPELLED)),
    ]
}
