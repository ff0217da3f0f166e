//! Works out the features of a suspect: those of the word, of each place and of each correction.

use super::features::Feature::{self, *};
use super::features::{BY_SETTING, CorrectionRow, Row};
use super::formation::Formation;
use super::size::Size;
use super::surroundings::Surroundings;
use super::suspects::Suspect;
use crate::predict::knowledge::Knowledge;
use crate::predict::phrases;
use crate::tree::{Mention, WordIndex};
use rustc_hash::{FxHashMap, FxHashSet};
use typomine_text::lexicon::{self, Meaning, SlipRates, Standing, slip};
use typomine_text::prose::{Place, Setting};
use typomine_text::{Slip, WordCount, WordUse};

/// A place with at least this many copies counts once. People also copy a term a few times, and the
/// model has learned what that means.
const COPIES_FROM: usize = 4;

/// A correction's number of files is raised to this power to give its chance of being mistyped.
const USE_EXPONENT: f32 = 0.6;

/// A correction is seldom used if fewer projects than this have it.
const SELDOM_USED_BELOW: u32 = 12;

/// A word is a usual name only if at least this many projects have it as one.
const NAMING_PROJECTS: u32 = 8;

const ENDINGS: [&str; 8] = ["s", "es", "d", "ed", "ing", "er", "ly", "'s"];

/// All that is known of one tree and of the world outside it.
pub struct Evidence<'a> {
    index: &'a WordIndex,
    knowledge: &'a dyn Knowledge,
    slips: &'a SlipRates,
    /// The mentions of each suspect in the texts of the tree, by its number.
    mentions: FxHashMap<u32, Vec<Mention>>,
    /// The mentions of each word in the names that are judged.
    in_names: FxHashMap<String, Vec<Mention>>,
    /// The files whose text is judged, in order.
    judged: &'a [usize],
    surroundings: Surroundings,
    size: Size,
}

/// The features of one suspect that are the same at all of its places.
pub struct Case<'a> {
    evidence: &'a Evidence<'a>,
    suspect: &'a Suspect,
    /// The features of each correction, with its uses in the tree.
    corrections: Vec<(CorrectionRow, u32)>,
    /// How the tree uses the word.
    all: Spread,
    /// The same if the copies of a place count as one. It is `None` if there are no copies.
    distinct: Option<Spread>,
    /// The places at which the word may be reported, in order.
    pub places: Vec<(&'a Mention, Place)>,
}

/// What follows from some of the mentions of a word.
struct Spread {
    /// The features of the word, given these mentions.
    word: Row,
    uses: u32,
    /// The file of each mention that could be reported, in order.
    files: Vec<usize>,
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
    /// Takes the mentions of the suspects in the texts of the tree, and in the names that are judged.
    pub fn new(
        index: &'a WordIndex,
        (knowledge, slips): (&'a dyn Knowledge, &'a SlipRates),
        suspects: &[Suspect],
        mentions: FxHashMap<u32, Vec<Mention>>,
        in_names: FxHashMap<String, Vec<Mention>>,
        judged: &'a [usize],
    ) -> Self {
        let size = Size::of(index);
        let surroundings = Surroundings::default();
        let mut evidence =
            Self { index, knowledge, slips, mentions, in_names, judged, surroundings, size };
        let judged_mentions =
            |suspect| (suspect, Vec::from_iter(evidence.judged_mentions(suspect)));
        evidence.surroundings = Surroundings::find(
            index,
            &evidence.size.is_english,
            &Vec::from_iter(suspects.iter().map(judged_mentions)),
        );
        evidence
    }

    /// The mentions of a suspect in the texts of the tree, in order of file and line.
    pub fn mentions_of(&self, word: &str) -> &[Mention] {
        let mentions = self.index.number(word).and_then(|number| self.mentions.get(&number));
        mentions.map_or(&[], Vec::as_slice)
    }

    fn judged_mentions(&self, suspect: &Suspect) -> impl Iterator<Item = &Mention> {
        let in_texts = self.mentions_of(&suspect.word).iter();
        let in_texts = in_texts.filter(|mention| self.judged.binary_search(&mention.file).is_ok());
        in_texts.chain(self.in_names.get(&suspect.word).into_iter().flatten())
    }

    pub fn case(&'a self, suspect: &'a Suspect) -> Case<'a> {
        let judged = self.judged_mentions(suspect).filter_map(reportable);
        let is_usual_name = is_usual_name(self.knowledge.usage(&suspect.word));
        let places = Vec::from_iter(judged.filter(|(_, place)| {
            (!suspect.is_only_copied || is_in_sentence(place))
                && !(is_usual_name && is_whole_name(place.setting))
        }));
        let mut word = Row::default();
        let mut corrections = Vec::new();
        let mut mentions = Vec::new();
        if !places.is_empty() {
            self.add_spelling(suspect, &mut word);
            self.add_use(&suspect.word, &mut word);
            let formation = Formation::of(&suspect.word, self.index, self.knowledge, &mut word);
            let surprise = self.slips.surprise(&suspect.word);
            word[Surprise] = surprise / (suspect.word.len() + 1) as f32;
            let correction =
                |correction| self.correction(suspect, correction, &formation, surprise);
            corrections.extend(suspect.corrections.iter().map(correction));
            mentions.extend(
                self.mentions_of(&suspect.word).iter().filter(|mention| !mention.is_encoded()),
            );
        }
        let distinct =
            without_copies(&mentions).map(|distinct| Spread::of(&distinct, word.clone()));
        Case {
            evidence: self,
            suspect,
            corrections,
            all: Spread::of(&mentions, word),
            distinct,
            places,
        }
    }

    fn count(&self, word: &str) -> WordCount {
        self.index.count(word)
    }

    /// How often the tree has two words in a row, one of which is a correction.
    fn bigram_count(&self, first: &str, second: &str) -> u32 {
        let pair = self.index.number(first).zip(self.index.number(second));
        pair.map_or(0, |pair| self.surroundings.bigrams.get(pair.into()))
    }

    /// The words before and after a mention, where it has them.
    fn neighbours(&self, mention: &Mention) -> [Option<&'a str>; 2] {
        mention.neighbours.map(|number| Some(self.index.word(number?)))
    }

    fn is_meant(&self, word: &str) -> bool {
        let usage = self.knowledge.usage(word);
        usage.projects > 0 && lexicon::meaning(word, usage, Default::default()) == Meaning::Meant
    }

    fn add_spelling(&self, suspect: &Suspect, row: &mut Row) {
        let word = suspect.word.as_str();
        row[Length] = word.len() as f32;
        row.set_if(Listed, lexicon::standing(word) != Standing::Unknown);
        row.set_if(Clipped, suspect.is_clipped);
        row.set_if(OddLetters, !self.slips.has_usual_letters(word));
        row[Vowels] =
            word.matches(['a', 'e', 'i', 'o', 'u', 'y']).count() as f32 / word.len() as f32;
        let stems = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
        let longer = ENDINGS.map(|ending| [word, ending].concat());
        let forms = stems.filter(|stem| stem.len() > 2).chain(longer.iter().map(String::as_str));
        let mut forms = forms.filter(|form| !lexicon::is_valid(form));
        row[Inflected] = log(forms.clone().map(|form| self.count(form).uses).sum());
        row.set_if(StemMeant, forms.any(|form| self.is_meant(form)));
        row[Family] = log(suspect.relatives as u32);
    }

    fn add_use(&self, word: &str, row: &mut Row) {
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
        row[FixingProjects] = log(usage.fixing_projects);
        row[TextFixingShare] = per(usage.fixing_projects, usage.in_text.projects);
        row[Translated] = log(usage.translating_projects);
        // Rounding keeps the decision trees from recognising a project of the corpus by its size.
        row[TreeSize] = log(self.size.vocabulary).round().min(8.0);
    }

    fn correction(
        &self,
        suspect: &Suspect,
        (right, fixes): &(String, u32),
        formation: &Formation,
        surprise: f32,
    ) -> (CorrectionRow, u32) {
        let wrong = suspect.word.as_str();
        let mut row = Row::default();
        self.add_slip(wrong, right, &mut row);
        formation.add_correction(right, &mut row);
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
        let other_ways = self.knowledge.misspellings(right).saturating_sub(u32::from(*fixes > 0));
        row[CorrectionMisspelled] = log(other_ways) / 2.0;
        row.set_if(CorrectionSeldomUsed, usage.projects < SELDOM_USED_BELOW);
        row[LessEnglish] = (surprise - self.slips.surprise(&right.replace(' ', ""))) / 5.0;
        let as_slip = 2.0 * (row[SlipRate] + row[SlipPlace]) + USE_EXPONENT * log(usage.files);
        row[SlipOverCoinage] = (as_slip + surprise) / 10.0;
        row[CorrectionInTree] = log(uses) / 3.0;
        row.set_if(CorrectionNotInTree, uses == 0);
        row.set_if(CorrectionEnglish, right.split(' ').all(lexicon::is_common));
        row.set_if(CorrectionUnlisted, !right.split(' ').all(lexicon::is_valid));
        row.set_if(CorrectionSmall, lexicon::is_function_word(right));
        if let Some((first, second)) = right.split_once(' ') {
            row[SplitInTree] = log(self.bigram_count(first, second));
            row[SplitInCorpus] = log(phrases::living_count(right).unwrap_or(0));
        }
        (shortened(&row), uses)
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
        let edits = slip::distance(wrong, right);
        let is_several = edits > 1;
        row[Slips] = likelihood.slips as f32;
        row[Edits] = edits as f32;
        row.set_if(SameConsonants, slip::has_same_consonants(wrong, right));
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

/// Whether it is a whole word in capitals, as an abbreviation is. Every part of a constant's name has
/// capitals, so there they say nothing.
fn is_in_capitals(setting: Setting) -> bool {
    setting.contains(Setting::ALL_CAPITALS) && !setting.contains(Setting::PART)
}

fn is_whole_name(setting: Setting) -> bool {
    setting.contains(Setting::CODE) && !setting.contains(Setting::PART)
}

/// Whether many projects choose the word as a name, as they do `numer`, compared with those that fix it.
/// Names are so seldom fixed that the model cannot learn this from the fixes.
fn is_usual_name(usage: WordUse) -> bool {
    usage.as_name.projects >= NAMING_PROJECTS.max(usage.fixing_projects / 3)
}

/// A mention with its place, if a typo could be reported there.
fn reportable(mention: &Mention) -> Option<(&Mention, Place)> {
    let place = mention.place.filter(|place| {
        !place.is_no_word()
            && !place.setting.contains(Setting::JOINED)
            && !lexicon::is_name(&mention.text)
    });
    Some((mention, place?))
}

/// Whether the word stands among others in English text. Only there are copies no sign that it is
/// meant, since code has to repeat its names exactly.
fn is_in_sentence(place: &Place) -> bool {
    place.setting.contains(Setting::BARE | Setting::BESIDE_WORD | Setting::ENGLISH_LINE)
        && !place.setting.intersects(Setting::CODE | Setting::SAMPLE | Setting::PART)
}

/// The mentions with only one for each place that has many copies, if there is such a place.
fn without_copies<'m>(mentions: &[&'m Mention]) -> Option<Vec<&'m Mention>> {
    if mentions.len() < COPIES_FROM {
        return None;
    }
    let mut sorted = mentions.to_vec();
    // The copy that is kept is one in the project's own text, if there is any.
    sorted.sort_by_key(|mention| (mention.surroundings, mention.place.is_none()));
    let places = sorted.chunk_by(|a, b| a.surroundings == b.surroundings);
    let kept =
        places.flat_map(|copies| if copies.len() < COPIES_FROM { copies } else { &copies[..1] });
    let mut kept = Vec::from_iter(kept.copied());
    kept.sort_by_key(|mention| mention.file);
    (kept.len() < mentions.len()).then_some(kept)
}

impl Spread {
    /// Takes mentions in the order of their files, and the features that do not depend on them.
    fn of(mentions: &[&Mention], mut word: Row) -> Self {
        let described = mentions.iter().filter_map(|&mention| Some((mention, mention.place?)));
        let described = Vec::from_iter(described);
        word.set_if(AlsoExcluded, described.len() < mentions.len());
        add_shares(&described, &mut word);
        word[Uses] = log(mentions.len() as u32);
        word[Files] = log(mentions.chunk_by(|a, b| a.file == b.file).count() as u32);
        let files =
            mentions.iter().filter_map(|mention| Some(reportable(mention)?.0.file)).collect();
        Self { word, uses: mentions.len() as u32, files }
    }
}

/// Adds the share of the word's places that are names, quotes and so on. A word that is a name in
/// one place is probably a name in the others.
fn add_shares(places: &[(&Mention, Place)], row: &mut Row) {
    let share = |holds: &dyn Fn(Setting) -> bool| {
        places.iter().filter(|(_, place)| holds(place.setting)).count() as f32
            / places.len().max(1) as f32
    };
    row[NameShare] = share(&is_whole_name);
    row[PartShare] = share(&|setting| setting.contains(Setting::PART));
    row[SentenceShare] = share(&|setting| {
        setting.contains(Setting::BARE | Setting::BESIDE_WORD)
            && !setting.intersects(Setting::CODE | Setting::SAMPLE)
    });
    row[CapitalsShare] =
        share(&|setting| setting.contains(Setting::CAPITALISED) || is_in_capitals(setting));
    row[QuotedShare] = share(&|setting| setting.intersects(Setting::QUOTED | Setting::SAMPLE));
    row[AddressShare] = share(&|setting| setting.intersects(Setting::ADDRESS | Setting::PATH));
    row[ForeignShare] = share(&|setting| setting.contains(Setting::FOREIGN_LINE));
    let phrases: FxHashSet<[Option<u32>; 2]> =
        places.iter().map(|(mention, _)| mention.neighbours).collect();
    row[Phrases] = log(phrases.len() as u32);
}

impl Case<'_> {
    /// The features of the place with this index.
    pub fn features(&self, index: usize) -> PlaceFeatures {
        let (mention, place) = self.places[index];
        let with_name;
        let spread = match &self.distinct {
            // The names of files are not counted, so this one is added as one more use.
            _ if mention.bytes.is_empty() => {
                let mut mentions = Vec::from_iter(self.evidence.mentions_of(&self.suspect.word));
                mentions
                    .insert(mentions.partition_point(|other| other.file < mention.file), mention);
                with_name = Spread::of(&mentions, self.all.word.clone());
                &with_name
            }
            Some(distinct) if is_in_sentence(&place) => distinct,
            _ => &self.all,
        };
        let mut row = spread.word.clone();
        for &(feature, setting) in BY_SETTING {
            row.set_if(feature, place.setting.contains(setting));
        }
        let until = |end: usize| spread.files.partition_point(|&file| file < end);
        row[UsesInFile] = log((until(mention.file + 1) - until(mention.file)).max(1) as u32);
        row.set_if(AllCapitals, is_in_capitals(place.setting));
        row.set_if(StartsCapital, mention.text.starts_with(char::is_uppercase));
        let [before, after] = self.evidence.neighbours(mention);
        let word = &*self.suspect.word;
        let joined = [
            before.map(|neighbour| [neighbour, word].concat()),
            after.map(|neighbour| [word, neighbour].concat()),
        ];
        row.set_if(
            JoinsNeighbour,
            joined.iter().flatten().any(|compound| lexicon::is_listed(compound)),
        );
        let english = [before, after]
            .into_iter()
            .flatten()
            .filter(|word| word.len() > 2 && lexicon::is_listed(word));
        row[EnglishNeighbours] = english.count() as f32;
        row[ValidShare] = place.valid_share;
        row[Crowded] = (self.evidence.surroundings.crowding(mention) * 100.0).ln_1p();
        let is_name = place.setting.intersects(Setting::CODE | Setting::PART);
        let fits = |right: &str| !is_name || !right.contains([' ', '\'', '-']);
        // If the usual correction cannot stand in a name, none is offered there: `dont` in a name
        // means `don't`, and is no typo of `dot`.
        let usual = self.suspect.corrections.iter().max_by_key(|(_, fixes)| fixes);
        let is_possible = usual.is_none_or(|(right, fixes)| *fixes == 0 || fits(right));
        let corrections = self.suspect.corrections.iter().zip(&self.corrections).enumerate();
        let corrections = corrections.filter(|(_, ((right, _), _))| is_possible && fits(right));
        let corrections = corrections.map(|(at, ((right, _), &(mut general, uses)))| {
            let own_uses = spread.uses as f32;
            general[RivalsCorrection as usize] = (own_uses - 1.0) / (own_uses + uses as f32);
            (at, self.with_neighbours(general, mention, right))
        });
        PlaceFeatures { row, corrections: corrections.collect() }
    }

    fn with_neighbours(
        &self,
        mut row: CorrectionRow,
        mention: &Mention,
        right: &str,
    ) -> CorrectionRow {
        let Evidence { index, surroundings, size, .. } = self.evidence;
        let (first, last) = right.split_once(' ').unwrap_or((right, right));
        let [before, after] = self.evidence.neighbours(mention);
        row[CorrectionInFile as usize] = f32::from(
            index.number(right).is_some_and(|right| surroundings.file_has(mention.file, right)),
        );
        let sides = [
            (FitsBefore, before.map(|neighbour| [neighbour, first])),
            (FitsAfter, after.map(|neighbour| [last, neighbour])),
        ];
        for (feature, [a, b]) in sides.into_iter().filter_map(|(side, words)| Some((side, words?)))
        {
            // The corpus's rarer pairs are not embedded, so a missing one is not held against a word.
            row[FitsOtherProjects as usize] += phrases::attraction(a, b).max(0.0) / 2.0;
            let seen = self.evidence.bigram_count(a, b);
            let [a, b] = [a, b].map(|word| self.evidence.count(word).uses as f32);
            let expected = a * b / size.words;
            row[feature as usize] = log(seen) / 2.0;
            row[FittingSides as usize] += f32::from(seen > 0);
            row[MisfitSides as usize] += f32::from(seen == 0 && expected >= 1.0);
            row[AttractsNeighbours as usize] += ((seen as f32 + 0.3) / (expected + 0.3)).ln() / 2.0;
        }
        row
    }
}
