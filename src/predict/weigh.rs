//! Which clues apply to a suspect, and to each of its corrections.

use super::clues::Clue::{self, *};
use super::clues::{Clues, Weights};
use super::{Predictor, Suspect};
use crate::lexicon::{self, Standing, slip};
use crate::model::{Slip, WordCount};
use crate::prose::Setting;
use crate::tree::{Mention, Mentions};
use rustc_hash::FxHashSet;

/// The strength of each is the share of the word's places that have the setting.
const BY_SETTING: [(Clue, Setting); 23] = [
    (TestFile, Setting::TEST_FILE),
    (ProseFile, Setting::PROSE_FILE),
    (Code, Setting::CODE),
    (Clue::String, Setting::STRING),
    (Part, Setting::PART),
    (Joined, Setting::JOINED),
    (AllCapitals, Setting::ALL_CAPITALS),
    (Capitalised, Setting::CAPITALISED),
    (BesideWord, Setting::BESIDE_WORD),
    (BetweenWords, Setting::BETWEEN_WORDS),
    (BesideSmallWord, Setting::BESIDE_SMALL_WORD),
    (BesideUnknown, Setting::BESIDE_UNKNOWN),
    (BesideName, Setting::BESIDE_NAME),
    (Quoted, Setting::QUOTED),
    (Attached, Setting::ATTACHED),
    (Hyphenated, Setting::HYPHENATED),
    (Address, Setting::ADDRESS),
    (Declared, Setting::DECLARED),
    (EnglishLine, Setting::ENGLISH_LINE),
    (ForeignLine, Setting::FOREIGN_LINE),
    (Credits, Setting::CREDITS),
    (Escaped, Setting::ESCAPED),
    (BesideDigit, Setting::BESIDE_DIGIT),
];

const ENDINGS: [&str; 7] = ["s", "es", "d", "ed", "ing", "er", "'s"];

/// All that is weighed of one suspect.
#[derive(Debug, Clone)]
pub struct Case {
    pub word: Clues,
    /// In the order of the suspect's corrections.
    pub corrections: Vec<Clues>,
}

impl Case {
    /// Each correction's share of the likelihood.
    pub fn shares(&self, choice: &Weights) -> Vec<f32> {
        let scores: Vec<f32> = self.corrections.iter().map(|clues| clues.score(choice)).collect();
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = scores.iter().map(|score| (score - best).exp()).sum();
        scores.iter().map(|score| (score - best).exp() / total).collect()
    }

    pub fn clues_with(&self, correction: usize) -> Clues {
        Clues([&self.word.0[..], &self.corrections[correction].0].concat())
    }
}

fn log(count: u32) -> f32 {
    (count as f32).ln_1p()
}

fn share(places: &[&Mention], holds: impl Fn(&Mention) -> bool) -> f32 {
    places.iter().filter(|place| holds(place)).count() as f32 / places.len() as f32
}

impl Predictor<'_> {
    /// `None` if the word stands only in what the project did not write.
    pub fn case(&self, suspect: &Suspect, mentions: &Mentions<'_>) -> Option<Case> {
        let all = mentions.of(&suspect.word);
        let places: Vec<&Mention> = all.iter().filter(|place| place.place.is_some()).collect();
        if places.is_empty() {
            return None;
        }
        let mut word = Clues::default();
        self.add_spelling(suspect, &mut word);
        self.add_use(&suspect.word, &places, &mut word);
        add_places(&suspect.word, &places, &mut word);
        word.add_if(AlsoNotOurs, places.len() < all.len());
        let of_correction = |(right, fixes): &(std::string::String, u32)| {
            let mut clues = Clues::default();
            self.add_slip(&suspect.word, right, &mut clues);
            clues.add_if(SeenFixed, *fixes > 0);
            clues.add(OftenFixed, log(fixes.saturating_sub(1)));
            self.add_correction(&suspect.word, right, &mut clues);
            clues.add(CorrectionInFile, share(&places, |place| mentions.shares_file(place, right)));
            for (clue, sides) in [(CorrectionFitsOneSide, 1), (CorrectionFitsBothSides, 2)] {
                clues.add(
                    clue,
                    share(&places, |place| mentions.fitting_neighbours(place, right) >= sides),
                );
            }
            clues
        };
        Some(Case { word, corrections: suspect.corrections.iter().map(of_correction).collect() })
    }

    fn count(&self, word: &str) -> WordCount {
        self.counts.get(word).copied().unwrap_or_default()
    }

    /// A word that programmers build names from.
    fn is_building_block(&self, word: &str) -> bool {
        word.len() >= 3 && self.count(word).files >= 3 && lexicon::is_valid(word)
    }

    fn add_spelling(&self, suspect: &Suspect, clues: &mut Clues) {
        let word = suspect.word.as_str();
        clues.add(Base, 1.0);
        clues.add_if(VeryShort, word.len() <= 3);
        clues.add_if(Short, word.len() == 4);
        clues.add_if(FiveLetters, word.len() == 5);
        clues.add(Length, (word.len().clamp(6, 12) - 6) as f32 / 3.0);
        clues.add_if(Listed, lexicon::standing(word) != Standing::Unknown);
        clues.add_if(Derived, lexicon::is_derived(word));
        let mut halves = (1..word.len()).map(|at| word.split_at(at));
        let is_block = |word: &str| self.is_building_block(word);
        clues.add_if(Compound, halves.clone().any(|(a, b)| is_block(a) && is_block(b)));
        clues.add_if(
            Tagged,
            halves.any(|(a, b)| a.len() <= 2 && is_block(b) || is_block(a) && b.len() <= 2),
        );
        clues.add_if(OddLetters, !self.slips.has_usual_letters(word));
        let stems = || {
            ENDINGS
                .iter()
                .filter_map(|ending| word.strip_suffix(ending))
                .filter(|stem| stem.len() > 2)
        };
        let longer = ENDINGS.map(|ending| [word, ending].concat());
        let mut forms = stems()
            .chain(longer.iter().map(|form| form.as_str()))
            .filter(|form| !lexicon::is_valid(form));
        clues.add_if(Inflected, forms.clone().any(|form| self.counts.contains_key(form)));
        clues.add_if(
            StemMeant,
            forms.any(|form| {
                lexicon::meaning(form, self.knowledge.usage(form), Default::default())
                    == lexicon::Meaning::Meant
            }),
        );
        clues.add(Family, log(suspect.relatives as u32));
    }

    fn add_use(&self, word: &str, places: &[&Mention], clues: &mut Clues) {
        let (count, usage) = (self.count(word), self.knowledge.usage(word));
        let phrases: FxHashSet<[u32; 2]> = places.iter().map(|place| place.neighbours).collect();
        clues.add(Uses, log(count.uses - 1));
        clues.add(Files, log(count.files - 1));
        clues.add(Phrases, log(phrases.len() as u32 - 1));
        clues.add_if(InOtherProjects, usage.projects > 0);
        clues.add(OtherProjects, log(usage.projects.saturating_sub(1)));
        clues.add(UsesPerFix, (usage.files as f32 / (usage.fixes + 1) as f32).ln_1p());
    }

    fn add_slip(&self, wrong: &str, right: &str, clues: &mut Clues) {
        let likelihood = self.slips.likelihood(wrong, right);
        clues.add(SlipRate, likelihood.rate / 2.0);
        clues.add(SlipPlace, likelihood.place / 2.0);
        let is_vowel = matches!(slip::difference(wrong, right).1, "a" | "e" | "i" | "o" | "u");
        match slip::slip(wrong, right) {
            Some(Slip::Transposition) => clues.add(Swapped, 1.0),
            Some(Slip::DoubledLetter | Slip::UndoubledLetter) => clues.add(Doubling, 1.0),
            Some(Slip::DroppedLetter) => {
                clues.add(if is_vowel { DroppedVowel } else { DroppedConsonant }, 1.0)
            }
            Some(Slip::ExtraLetter) => clues.add(ExtraLetter, 1.0),
            Some(Slip::Apostrophe) => clues.add(Apostrophe, 1.0),
            _ => clues.add_if(SeveralLetters, slip::distance(wrong, right) > 1),
        }
        clues.add_if(FirstLetter, wrong.bytes().next() != right.bytes().next());
        clues.add_if(LastLetter, wrong.bytes().last() != right.bytes().last());
        clues.add_if(Truncated, right.starts_with(wrong));
    }

    fn add_correction(&self, wrong: &str, right: &str, clues: &mut Clues) {
        // Of `a lot`, the rarer word speaks for both.
        let least = |of: &dyn Fn(&str) -> u32| right.split(' ').map(of).min().unwrap_or(0);
        let uses = least(&|word| self.count(word).uses);
        clues.add(CorrectionInCorpus, log(least(&|word| self.knowledge.usage(word).files)) / 3.0);
        clues.add(CorrectionInTree, log(uses) / 3.0);
        clues.add_if(CorrectionNotInTree, uses == 0);
        clues.add_if(RivalsCorrection, uses > 0 && self.count(wrong).uses.saturating_mul(4) > uses);
        clues.add_if(CorrectionEnglish, right.split(' ').all(lexicon::is_common));
        clues.add_if(CorrectionUnlisted, !right.split(' ').all(lexicon::is_valid));
    }
}

fn add_places(word: &str, places: &[&Mention], clues: &mut Clues) {
    for (clue, setting) in BY_SETTING {
        clues.add(clue, share(places, |place| place.setting().contains(setting)));
    }
    let is_name =
        |place: &Mention| place.setting() & (Setting::CODE | Setting::PART) == Setting::CODE;
    let (parts, names) =
        (share(places, |place| place.setting().contains(Setting::PART)), share(places, is_name));
    clues.add(LongPart, if word.len() >= 7 { parts } else { 0.0 });
    clues.add(WholeIdentifier, names);
    clues.add_if(AlsoInCode, names > 0.0 && names < 1.0);
    let crowding = places.iter().map(|place| place.crowding).sum::<f32>() / places.len() as f32;
    clues.add(Crowded, (crowding * 200.0).ln_1p());
}
