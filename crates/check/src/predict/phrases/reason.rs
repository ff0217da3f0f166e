//! Says in one sentence why a place is taken for a mistake.

use super::confusions::Mistake;
use super::ngrams::ngram;
use super::suspects::{Suspect, Usage};
use super::token::{FIRST_SPELLED, Id, NOTHING};

/// The counts of two phrases are quoted if their logarithms differ by at least this much.
const CLEAR_DIFFERENCE: f32 = 2.0;

pub fn reason(suspect: &Suspect, usage: &Usage<'_>) -> String {
    let confusion = suspect.confusion;
    let [wrong, right] = [confusion.wrong, confusion.right].map(|id| usage.vocabulary.word(id));
    let evidence = match confusion.mistake {
        Mistake::Repeated if confusion.wrong < FIRST_SPELLED => "The word is written twice".into(),
        Mistake::Repeated => format!("\"{wrong}\" is written twice"),
        Mistake::Article => format!("The next word starts with a sound that takes \"{right}\""),
        mistake => commoner_phrase(suspect, usage).unwrap_or_else(|| match mistake {
            Mistake::Extra => format!("The words around \"{wrong}\" fit far better without it"),
            Mistake::Missing => {
                format!("The words here fit far better with \"{right}\" between them")
            }
            _ => format!("\"{right}\" fits these words far better than \"{wrong}\""),
        }),
    };
    match confusion.fixes {
        0 => format!("{evidence}."),
        1 => format!("{evidence}, and the corpus has one such fix."),
        fixes => format!("{evidence}, and the corpus has {fixes} such fixes."),
    }
}

/// Names the phrase that the correction makes, if it is much commoner than the one that is written.
fn commoner_phrase(suspect: &Suspect, usage: &Usage<'_>) -> Option<String> {
    let left = suspect.written.before(1).id;
    let right = suspect.written.after(1).id;
    let is_word = |id: Id| usage.vocabulary.word(id).starts_with(|c: char| c.is_ascii_lowercase());
    let [written, meant] = [suspect.confusion.wrong, suspect.confusion.right];
    let phrases = |word| [[left, word, right], [left, word, NOTHING], [NOTHING, word, right]];
    let log_count = |phrase: [Id; 3]| {
        let words: Vec<Id> = phrase.into_iter().filter(|&id| id != NOTHING).collect();
        words.iter().all(|&id| id >= FIRST_SPELLED && is_word(id)).then_some(())?;
        let count = match words[..] {
            [a, b] => usage.ngrams.log_count(ngram([a, b])),
            [a, b, c] => usage.ngrams.log_count(ngram([a, b, c])),
            _ => return None,
        };
        let words: Vec<&str> = words.iter().map(|&id| usage.vocabulary.word(id)).collect();
        Some((count, words.join(" ")))
    };
    let pairs = phrases(written).into_iter().zip(phrases(meant));
    let pairs = pairs.filter_map(|(written, meant)| Some((log_count(written)?, log_count(meant)?)));
    let (written, meant) = pairs.max_by(|(a, b), (c, d)| (b.0 - a.0).total_cmp(&(d.0 - c.0)))?;
    (meant.0 - written.0 >= CLEAR_DIFFERENCE)
        .then(|| format!("\"{}\" is far commoner than \"{}\"", meant.1, written.1))
}
