//! Works out the features of a suspect: those of the word, of each place and of each correction.

use super::features::Feature::{self, *};
use super::features::{BY_SETTING, CorrectionRow, Row};
use super::suspects::Suspect;
use crate::predict::knowledge::Knowledge;
use crate::tree::{Mention, Mentions};
use rustc_hash::FxHashSet;
use typomine_text::lexicon::{self, Meaning, SlipRates, Standing, slip};
use typomine_text::prose::{Place, Setting};
use typomine_text::{Slip, WordCount, WordCounts};

const ENDINGS: [&str; 8] = ["s", "es", "d", "ed", "ing", "er", "ly", "'s"];

/// All that is known of one tree and of the world outside it.
pub struct Evidence<'a> {
    pub counts: &'a WordCounts,
    pub knowledge: &'a dyn Knowledge,
    pub slips: &'a SlipRates,
    pub mentions: Mentions<'a>,
    /// How many words the tree has, counting each use.
    pub size: f32,
}

/// The features of one suspect that are the same at all of its places.
pub struct Case<'a> {
    evidence: &'a Evidence<'a>,
    suspect: &'a Suspect,
    word: Row,
    corrections: Vec<CorrectionRow>,
    /// The places at which the word may be reported, in order.
    pub places: Vec<(&'a Mention, Place)>,
}

/// The features of one place, before its correction is chosen.
#[derive(Clone)]
pub struct PlaceFeatures {
    pub row: Row,
    /// Each correction that could stand here, by its index among the suspect's.
    pub corrections: Vec<(usize, CorrectionRow)>,
}

fn log(count: u32) -> f32 {
    (count as f32).ln_1p()
}

fn shortened(row: &Row) -> CorrectionRow {
    std::array::from_fn(|at| row.0[at])
}

impl<'a> Evidence<'a> {
    pub fn case(&'a self, suspect: &'a Suspect) -> Case<'a> {
        let all = self.mentions.of(&suspect.word);
        let described = all.iter().filter_map(|mention| Some((mention, mention.place?)));
        let mut places: Vec<(&Mention, Place)> = described.collect();
        let mut word = Row::default();
        word.set_if(AlsoExcluded, places.len() < all.len());
        add_shares(&places, &mut word);
        places.retain(|(mention, place)| {
            !place.is_no_word()
                && !place.setting.contains(Setting::JOINED)
                && !lexicon::is_name(&mention.text)
        });
        let mut corrections = Vec::new();
        if !places.is_empty() {
            self.add_spelling(suspect, &mut word);
            self.add_use(&suspect.word, &mut word);
            corrections.extend(
                suspect.corrections.iter().map(|correction| self.correction(suspect, correction)),
            );
        }
        Case { evidence: self, suspect, word, corrections, places }
    }

    fn count(&self, word: &str) -> WordCount {
        self.counts.get(word).copied().unwrap_or_default()
    }

    fn is_meant(&self, word: &str) -> bool {
        let usage = self.knowledge.usage(word);
        usage.projects > 0 && lexicon::meaning(word, usage, Default::default()) == Meaning::Meant
    }

    /// Whether programmers build names from this word.
    fn is_building_block(&self, word: &str) -> bool {
        word.len() >= 3 && lexicon::is_listed(word) && self.knowledge.usage(word).projects >= 50
    }

    fn add_spelling(&self, suspect: &Suspect, row: &mut Row) {
        let word = suspect.word.as_str();
        row[Length] = word.len() as f32;
        row.set_if(Listed, lexicon::standing(word) != Standing::Unknown);
        row.set_if(Derived, lexicon::is_derived(word));
        let mut halves = (1..word.len()).map(|at| word.split_at(at));
        let is_block = |word: &str| self.is_building_block(word);
        row.set_if(Compound, halves.clone().any(|(a, b)| is_block(a) && is_block(b)));
        let is_tagged =
            |(a, b): (&str, &str)| a.len() <= 2 && is_block(b) || b.len() <= 2 && is_block(a);
        row.set_if(Tagged, halves.any(is_tagged));
        row.set_if(Clipped, suspect.is_clipped);
        row.set_if(OddLetters, !self.slips.has_usual_letters(word));
        row[Vowels] =
            word.matches(['a', 'e', 'i', 'o', 'u', 'y']).count() as f32 / word.len() as f32;
        let stems = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
        let longer = ENDINGS.map(|ending| [word, ending].concat());
        let forms = stems.filter(|stem| stem.len() > 2).chain(longer.iter().map(String::as_str));
        let mut forms = forms.filter(|form| !lexicon::is_valid(form));
        row.set_if(Inflected, forms.clone().any(|form| self.counts.contains_key(form)));
        row.set_if(StemMeant, forms.any(|form| self.is_meant(form)));
        row[Family] = log(suspect.relatives as u32);
    }

    fn add_use(&self, word: &str, row: &mut Row) {
        let count = self.count(word);
        let usage = self.knowledge.usage(word);
        let per = |count: u32, other: u32| (count as f32 / (other + 1) as f32).ln_1p();
        row.set_if(Meant, self.is_meant(word));
        row[Projects] = log(usage.projects);
        row[TextProjects] = log(usage.in_text.projects);
        row[NameProjects] = log(usage.as_name.projects);
        row[FilesPerProject] = per(usage.files, usage.projects);
        row[FilesPerFix] = per(usage.files, usage.fixes);
        row[TextFilesPerFix] = per(usage.in_text.files, usage.fixes);
        row[Fixes] = log(usage.fixes);
        row[FixingShare] = per(usage.fixing_projects, usage.projects);
        // Rounding keeps the decision trees from recognising a project of the corpus by its size.
        row[TreeSize] = self.size.log10().round().min(6.0);
        row[Uses] = log(count.uses);
        row[Files] = log(count.files);
    }

    fn correction(&self, suspect: &Suspect, (right, fixes): &(String, u32)) -> CorrectionRow {
        let wrong = suspect.word.as_str();
        let mut row = Row::default();
        self.add_slip(wrong, right, &mut row);
        let all_fixes: u32 = suspect.corrections.iter().map(|(_, fixes)| fixes).sum();
        row.set_if(SeenFixed, *fixes > 0);
        row[OftenFixed] = log(fixes.saturating_sub(1));
        row[ShareOfFixes] = *fixes as f32 / (all_fixes + 1) as f32;
        // A correction of two words, such as `a lot`, gets the counts of its rarer word.
        let rarer = right.split(' ').min_by_key(|word| self.count(word).uses).unwrap_or(right);
        let uses = self.count(rarer).uses;
        let usage = self.knowledge.usage(rarer);
        row[CorrectionInCorpus] = log(usage.files) / 3.0;
        row[CorrectionInText] = log(usage.in_text.files) / 3.0;
        row[CorrectionInTree] = log(uses) / 3.0;
        row.set_if(CorrectionNotInTree, uses == 0);
        let own_uses = self.count(wrong).uses as f32;
        row[RivalsCorrection] = (own_uses - 1.0) / (own_uses + uses as f32);
        row.set_if(CorrectionEnglish, right.split(' ').all(lexicon::is_common));
        row.set_if(CorrectionUnlisted, !right.split(' ').all(lexicon::is_valid));
        row.set_if(CorrectionSmall, lexicon::is_function_word(right));
        if let Some((first, second)) = right.split_once(' ') {
            row[SplitInTree] = log(self.mentions.bigram_count(first, second));
        }
        shortened(&row)
    }

    fn add_slip(&self, wrong: &str, right: &str, row: &mut Row) {
        let likelihood = self.slips.likelihood(wrong, right);
        (row[SlipRate], row[SlipPlace]) = (likelihood.rate / 2.0, likelihood.place / 2.0);
        let is_vowel = matches!(slip::difference(wrong, right).1, "a" | "e" | "i" | "o" | "u");
        let kind: Option<Feature> = match slip::slip(wrong, right) {
            Some(Slip::Transposition) => Some(Swapped),
            Some(Slip::DoubledLetter | Slip::UndoubledLetter) => Some(Doubling),
            Some(Slip::DroppedLetter) if is_vowel => Some(DroppedVowel),
            Some(Slip::DroppedLetter) => Some(DroppedConsonant),
            Some(Slip::ExtraLetter) => Some(ExtraLetter),
            Some(Slip::NeighbouringKey) => Some(NeighbouringKey),
            Some(Slip::SoundAlike) => Some(SoundAlike),
            Some(Slip::LostSpace) => Some(LostSpace),
            Some(Slip::Apostrophe) => Some(Apostrophe),
            _ => None,
        };
        kind.into_iter().for_each(|kind| row[kind] = 1.0);
        let is_several = slip::distance(wrong, right) > 1;
        row.set_if(SeveralLetters, is_several);
        row.set_if(Jumbled, is_several && slip::is_jumble(wrong, right));
        row.set_if(FirstLetter, wrong.bytes().next() != right.bytes().next());
        row.set_if(LastLetter, wrong.bytes().last() != right.bytes().last());
        row.set_if(Truncated, right.starts_with(wrong));
        row.set_if(Extended, wrong.starts_with(right));
        row.set_if(
            SameEnding,
            ENDINGS.iter().any(|end| wrong.ends_with(end) && right.ends_with(end)),
        );
        row.set_if(Affix, lexicon::is_affix_change(wrong, right));
    }
}

/// Adds the share of the word's places that are names, quotes and so on. A word that is a name in
/// one place is probably a name in the others.
fn add_shares(places: &[(&Mention, Place)], row: &mut Row) {
    let share = |holds: &dyn Fn(Setting) -> bool| {
        places.iter().filter(|(_, place)| holds(place.setting)).count() as f32
            / places.len().max(1) as f32
    };
    row[NameShare] =
        share(&|setting| setting.contains(Setting::CODE) && !setting.contains(Setting::PART));
    row[PartShare] = share(&|setting| setting.contains(Setting::PART));
    row[SentenceShare] = share(&|setting| {
        setting.contains(Setting::BARE | Setting::BESIDE_WORD)
            && !setting.intersects(Setting::CODE | Setting::SAMPLE)
    });
    row[CapitalsShare] =
        share(&|setting| setting.intersects(Setting::CAPITALISED | Setting::ALL_CAPITALS));
    row[QuotedShare] = share(&|setting| setting.intersects(Setting::QUOTED | Setting::SAMPLE));
    row[AddressShare] = share(&|setting| setting.intersects(Setting::ADDRESS | Setting::PATH));
    row[ForeignShare] = share(&|setting| setting.contains(Setting::FOREIGN_LINE));
    let phrases: FxHashSet<[u32; 2]> =
        places.iter().map(|(mention, _)| mention.neighbours).collect();
    row[Phrases] = log(phrases.len() as u32);
}

impl Case<'_> {
    /// The features of the place with this index.
    pub fn features(&self, index: usize) -> PlaceFeatures {
        let (mention, place) = self.places[index];
        let mut row = self.word.clone();
        for &(feature, setting) in BY_SETTING {
            row.set_if(feature, place.setting.contains(setting));
        }
        let until = |end: usize| self.places.partition_point(|(other, _)| other.file < end);
        row[UsesInFile] = log((until(mention.file + 1) - until(mention.file)) as u32);
        row.set_if(StartsCapital, mention.text.starts_with(char::is_uppercase));
        let [before, after] = self.evidence.mentions.neighbours(mention);
        let word = &*self.suspect.word;
        let joined = [
            before.map(|neighbour| [neighbour, word].concat()),
            after.map(|neighbour| [word, neighbour].concat()),
        ];
        row.set_if(
            JoinsNeighbour,
            joined.iter().flatten().any(|compound| lexicon::is_listed(compound)),
        );
        row[ValidShare] = place.valid_share;
        row[Crowded] = (mention.crowding * 200.0).ln_1p();
        let is_name = place.setting.intersects(Setting::CODE | Setting::PART);
        let fits = |right: &str| !is_name || !right.contains([' ', '\'', '-']);
        // If the usual correction cannot stand in a name, none is offered there: `dont` in a name
        // means `don't`, and is no typo of `dot`.
        let usual = self.suspect.corrections.iter().max_by_key(|(_, fixes)| fixes);
        let is_possible = usual.is_none_or(|(right, fixes)| *fixes == 0 || fits(right));
        let corrections = self.suspect.corrections.iter().zip(&self.corrections).enumerate();
        let corrections =
            corrections.filter(|(_, ((right, _), _))| is_possible && fits(right)).map(
                |(at, ((right, _), general))| (at, self.with_neighbours(*general, mention, right)),
            );
        PlaceFeatures { row, corrections: corrections.collect() }
    }

    fn with_neighbours(
        &self,
        mut row: CorrectionRow,
        mention: &Mention,
        right: &str,
    ) -> CorrectionRow {
        let Evidence { mentions, size, .. } = self.evidence;
        let (first, last) = right.split_once(' ').unwrap_or((right, right));
        let [before, after] = mentions.neighbours(mention);
        row[CorrectionInFile as usize] = f32::from(mentions.shares_file(mention, right));
        let sides = [
            (FitsBefore, before.map(|neighbour| [neighbour, first])),
            (FitsAfter, after.map(|neighbour| [last, neighbour])),
        ];
        for (feature, [a, b]) in sides.into_iter().filter_map(|(side, words)| Some((side, words?)))
        {
            let seen = mentions.bigram_count(a, b);
            let [a, b] = [a, b].map(|word| self.evidence.count(word).uses as f32);
            let expected = a * b / size;
            row[feature as usize] = log(seen) / 2.0;
            row[FittingSides as usize] += f32::from(seen > 0);
            row[MisfitSides as usize] += f32::from(seen == 0 && expected >= 1.0);
            row[AttractsNeighbours as usize] += ((seen as f32 + 0.3) / (expected + 0.3)).ln() / 2.0;
        }
        row
    }
}
