//! Whether one tree uses a listed word on purpose.
//!
//! A checker's list is right far more often than not, so a word stays flagged unless its places
//! speak for it. The thresholds were chosen by reading codespell's flags in trees of the wide corpus.

use crate::lexicon;
use crate::prose::Setting;

/// A misspelling that is copied about reaches a dozen sentences, and seldom this many.
const SENTENCES_PER_FIX: usize = 20;

/// With fewer uses, one sentence in which the correction fits keeps a name flagged.
const ESTABLISHED: usize = 10;

/// The fewest uses that can make a word a term. Two may be one line and its copy.
const SEVERAL: usize = 3;

/// The checker sees a word where there is none: `acount` in `aCount`, `nd` in `\nD`.
const MISCUT: Setting = Setting::JOINED.union(Setting::ESCAPED);

const NOT_ENGLISH: Setting =
    Setting::ADDRESS.union(Setting::FOREIGN_LINE).union(Setting::BESIDE_NAME);

const LIKE_CODE: Setting = Setting::PART
    .union(Setting::ALL_CAPITALS)
    .union(Setting::QUOTED)
    .union(Setting::ATTACHED)
    .union(Setting::DECLARED)
    .union(Setting::BESIDE_DIGIT);

/// One place where the checker would flag the word.
#[derive(Clone, Copy)]
pub struct Flag {
    pub setting: Setting,
    pub is_translation: bool,
    /// The tree has the correction beside one of the same neighbours: `and the` for `nd the`.
    pub correction_fits: bool,
}

/// What the corpus and the database know of the word.
#[derive(Clone, Copy, Default)]
pub struct Elsewhere {
    pub is_on_purpose: bool,
    pub fixes: usize,
}

impl Flag {
    fn is_in_sentence(&self) -> bool {
        let has = |marks| self.setting.intersects(marks);
        // `return ans` has an English neighbour too.
        let is_prose = !has(Setting::CODE) || has(Setting::BETWEEN_WORDS | Setting::ENGLISH_LINE);
        has(Setting::BESIDE_WORD) && is_prose && !has(MISCUT | NOT_ENGLISH | LIKE_CODE)
    }
}

/// Why the word is meant, if it is.
pub fn reason(word: &str, flags: &[Flag], elsewhere: Elsewhere) -> Option<&'static str> {
    // Of vendored and generated text, nothing is known but the count.
    let own: Vec<_> = flags.iter().filter(|flag| !flag.setting.contains(Setting::all())).collect();
    let mostly =
        |marks| 2 * own.iter().filter(|flag| flag.setting.intersects(marks)).count() > own.len();
    let sentences = own.iter().filter(|flag| flag.is_in_sentence()).count();
    let fitting = own.iter().filter(|flag| flag.is_in_sentence() && flag.correction_fits).count();
    let (uses, is_valid) = (flags.len(), lexicon::is_valid(word));
    let uses_per_fix = uses / (elsewhere.fixes + 1);
    let is_never_fixed = elsewhere.fixes == 0;

    if 2 * flags.iter().filter(|flag| flag.is_translation).count() > uses {
        Some("it stands in translations")
    } else if mostly(MISCUT) {
        Some("it is a name of several words, or follows an escape")
    } else if sentences > 0 && 3 * sentences >= own.len() {
        let is_word = is_valid || elsewhere.is_on_purpose && is_never_fixed;
        let is_term = is_word && uses >= SEVERAL && 2 * fitting < sentences;
        (is_term || uses_per_fix >= SENTENCES_PER_FIX)
            .then_some("this tree's sentences keep using it")
    } else if fitting > 0 && uses < ESTABLISHED || own.is_empty() && uses < SEVERAL {
        None
    } else if is_valid || elsewhere.is_on_purpose {
        Some("it is a name here, and a known word or name elsewhere")
    } else if is_never_fixed && mostly(NOT_ENGLISH) && (uses > 1 || word.len() <= 6) {
        Some("it is in an address, a person's name or another language")
    } else {
        (uses_per_fix >= uses_of_a_name(word)).then_some("this tree uses it as a name")
    }
}

/// `bu` or `clen` is chosen as a name. `lifecyle` is more likely a slip that the compiler then
/// made its author repeat.
fn uses_of_a_name(word: &str) -> usize {
    match word.len() {
        ..=4 => 1,
        5..=6 => 5,
        _ => 12,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAME: Flag = flag(Setting::CODE);
    const SENTENCE: Flag = flag(Setting::BESIDE_WORD);
    const FITTING: Flag = Flag { correction_fits: true, ..SENTENCE };
    const UNSEEN: Elsewhere = Elsewhere { is_on_purpose: false, fixes: 0 };
    const MEANT: Elsewhere = Elsewhere { is_on_purpose: true, fixes: 0 };
    const FIXED: Elsewhere = Elsewhere { is_on_purpose: false, fixes: 9 };

    const fn flag(setting: Setting) -> Flag {
        Flag { setting, is_translation: false, correction_fits: false }
    }

    fn is_meant(word: &str, flags: &[Flag], elsewhere: Elsewhere) -> bool {
        reason(word, flags, elsewhere).is_some()
    }

    #[test]
    fn a_name_needs_more_uses_the_longer_it_is_and_the_more_it_was_fixed() {
        assert!(is_meant("clen", &[NAME], UNSEEN));
        assert!(!is_meant("clen", &[NAME; 9], FIXED));
        assert!(!is_meant("lifecyle", &[NAME; 11], UNSEEN));
        assert!(is_meant("lifecyle", &[NAME; 12], UNSEEN));
        assert!(is_meant("uptodate", &[NAME], MEANT));
    }

    #[test]
    fn a_name_elsewhere_is_still_a_typo_in_a_sentence() {
        assert!(!is_meant("nd", &[SENTENCE], MEANT));
        assert!(!is_meant("nd", &[FITTING, NAME, NAME, NAME], MEANT));
        assert!(is_meant("nd", &[&[FITTING][..], &[NAME; 9]].concat(), MEANT));
    }

    #[test]
    fn sentences_make_a_term_only_by_repeating_it() {
        assert!(!is_meant("trough", &[SENTENCE], MEANT));
        assert!(is_meant("trough", &[SENTENCE; 3], MEANT));
        assert!(!is_meant("trough", &[FITTING; 3], MEANT));
        assert!(is_meant("adaptee", &[SENTENCE; 20], UNSEEN));
        assert!(!is_meant("recieve", &[SENTENCE; 20], FIXED));
    }

    #[test]
    fn other_languages_and_miscut_words_are_meant() {
        let vendored = flag(Setting::all());
        assert!(!is_meant("existant", &[vendored], FIXED));
        assert!(is_meant("existant", &[Flag { is_translation: true, ..vendored }], FIXED));
        assert!(is_meant("acount", &[flag(Setting::JOINED)], FIXED));
        assert!(is_meant("raison", &[flag(Setting::FOREIGN_LINE | Setting::BESIDE_WORD)], UNSEEN));
    }
}
