//! Decides which suspects of a sentence are reported, and which of them have one clear correction.

use super::confusions::Mistake;
use super::suspects::Suspect;

/// The least probability of a mistake that is reported, unless the project sets another. From here on,
/// nine findings in ten are real in edited prose too.
pub const REPORTED: f32 = 0.75;
/// The same for a doubled word that fewer than `OFTEN_FIXED` changes have fixed. People search only for the
/// well-known ones, so the model is too unsure of the others.
const REPORTED_IF_DOUBLED: f32 = 0.5;
const OFTEN_FIXED: u32 = 15;
/// Another correction is offered too if it has at least this share of the best one's probability.
const OFFERED_SHARE: f32 = 0.15;
/// A mistake makes nearby words look wrong too, so no second one is reported within this many
/// words.
const SHADOW: usize = 2;

/// One mistake in a sentence.
pub struct Verdict {
    /// The corrections of its place, best first. There is at least one.
    pub suspects: Vec<Suspect>,
    pub probability: f32,
    /// Whether the first correction is nearly certain.
    pub is_clear: bool,
}

/// The least probability of one correction at which `--unsafe-fixes` applies it.
///
/// A wrong ending or a word too many can often be mended in several ways, so those need more.
fn automatic_from(mistake: Mistake) -> f32 {
    match mistake {
        Mistake::Repeated | Mistake::Article => 0.8,
        Mistake::Confused => 0.85,
        Mistake::Ending | Mistake::Extra | Mistake::Missing => 0.9,
    }
}

/// Whether a word in capitals stands beside the place, which makes every correction less certain.
///
/// People read `HW` aloud in different ways, and `AND` may be a verb.
fn is_beside_abbreviation(suspect: &Suspect) -> bool {
    let beside = [suspect.written.before(1), suspect.written.after(1)];
    beside.iter().any(|token| token.onset[..2].iter().all(u8::is_ascii_uppercase))
}

/// The mistakes among the suspects of one sentence, each of which comes with its probability.
/// `least` is the least probability that is reported, if that is not the usual one.
pub fn verdicts(mut suspects: Vec<(Suspect, f32)>, least: Option<f32>) -> Vec<Verdict> {
    suspects.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut verdicts = Vec::new();
    for (index, &(best, probability)) in suspects.iter().enumerate() {
        let least = least.unwrap_or(match best.confusion.mistake {
            Mistake::Repeated if best.confusion.fixes < OFTEN_FIXED => REPORTED_IF_DOUBLED,
            _ => REPORTED,
        });
        let is_explained = |verdict: &Verdict| verdict.suspects[0].at.abs_diff(best.at) <= SHADOW;
        if probability < least.min(REPORTED) / 2.0 || verdicts.iter().any(is_explained) {
            continue;
        }
        let rivals = suspects[index + 1..].iter().filter(|(rival, _)| rival.is_rival_of(&best));
        let rivals: Vec<_> =
            rivals.filter(|(_, rival)| *rival >= probability * OFFERED_SHARE).collect();
        let all_wrong =
            rivals.iter().map(|(_, rival)| 1.0 - rival).product::<f32>() * (1.0 - probability);
        if 1.0 - all_wrong >= least {
            let is_same_place =
                |rival: &Suspect| rival.at == best.at && rival.written.width == best.written.width;
            let others = rivals.iter().map(|(rival, _)| *rival).filter(is_same_place);
            verdicts.push(Verdict {
                suspects: [best].into_iter().chain(others).collect(),
                probability: 1.0 - all_wrong,
                is_clear: probability >= automatic_from(best.confusion.mistake)
                    && rivals.is_empty()
                    && !is_beside_abbreviation(&best),
            });
        }
    }
    verdicts
}
