//! Finds the suspects of a project's old trees, and whether each was fixed later.

use super::planted::{self, Care, Planter};
use crate::counts::{Counts, OtherProjects};
use crate::origin::Origin;
use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::ops::{Range, RangeInclusive};
use typomine::training::{PastFix, Project};
use typomine_check::predict::Knowledge;
use typomine_check::predict::words::{
    Asked, Case, Feature, PlaceFeatures, Suspect, WholeTree, WordJudge,
};
use typomine_check::tree::Files;
use typomine_text::WordUse;
use typomine_text::lexicon::{self, Meaning};

/// Where in a history the examples are taken, as shares of its commits. `WHOLE_TREES_AT` gives
/// whole trees. `PIECES_AT` gives small groups of files, with the sizes in `FILES_OF_PIECES` over
/// and over. Users check small trees too, and those seldom have the correction.
const PIECES_AT: f64 = 0.5;
const WHOLE_TREES_AT: [f64; 2] = [0.7, 0.3];
const FILES_OF_PIECES: [usize; 12] = [1, 1, 2, 1, 1, 4, 1, 1, 10, 1, 2, 30];

/// One piece in this many is made careless. By `FILES_OF_PIECES`, those are single files.
const CARELESS_EVERY: usize = 12;

/// A tree gives one piece for each fix that its project made afterwards, within these limits.
const PIECES: RangeInclusive<usize> = 12..=240;

/// A whole tree is read only if its project made at least this many fixes afterwards, or one for
/// every `MOST_FILES_PER_FIX` of its files.
const FEWEST_LATER_FIXES: usize = 120;
const MOST_FILES_PER_FIX: usize = 15;

/// Of a larger tree, only this many files from its middle are read.
const MOST_FILES: usize = 3000;

/// A tree gives an example for at most this many places of one word.
const MOST_PLACES: usize = 3;

/// One place of an old tree.
pub struct OldPlace {
    pub project: usize,
    pub features: PlaceFeatures,
    pub origin: Origin,
    /// The index of the correction that the fix made, if it is among the suspect's.
    pub correction: Option<usize>,
    /// The weight of the example. Those of one word add up to the square root of its number of
    /// places, or to 4 if it has more than 16.
    pub weight: f32,
}

/// The suspects that the project later fixed or still has. A word is taken from one whole tree,
/// and from every piece that has it.
pub fn of_project(
    index: usize,
    project: &Project,
    fixes: &[PastFix],
    counts: &Counts<'_>,
    planter: &Planter<'_>,
) -> Result<Vec<OldPlace>> {
    let others = counts.without(project)?;
    let at_date = |date: i64| KnowledgeAtDate { counts, others: &others, project: index, date };
    let plant =
        |text: &mut Vec<u8>, care: Care| planter.plant(text, care, |word| others.files(word));
    let later_fixes = |knowledge: &KnowledgeAtDate<'_>| {
        fixes.iter().filter(|fix| knowledge.is_to_come(fix)).count()
    };
    let commit = project.commit_at(PIECES_AT);
    let tree = project.tree(&commit.sha)?;
    let knowledge = at_date(commit.date);
    let wanted = later_fixes(&knowledge).clamp(*PIECES.start(), *PIECES.end());
    let of_piece = |(number, piece): (usize, Range<usize>)| {
        let care = if number.is_multiple_of(CARELESS_EVERY) { Care::Careless } else { Care::Usual };
        let files = Loaded::of(&tree, piece, &|text| plant(text, care));
        knowledge.places(&files, &mut FxHashSet::default())
    };
    let pieces = pieces(tree.paths().len(), wanted).into_par_iter().enumerate();
    let mut places: Vec<OldPlace> = pieces.flat_map_iter(of_piece).collect();
    let mut taken = FxHashSet::default();
    for commit in WHOLE_TREES_AT.map(|share| project.commit_at(share)) {
        let knowledge = at_date(commit.date);
        let tree = project.tree(&commit.sha)?;
        let files = tree.paths().len();
        if later_fixes(&knowledge) >= FEWEST_LATER_FIXES.min(files / MOST_FILES_PER_FIX + 1) {
            let cut = files.saturating_sub(MOST_FILES) / 2;
            let files = Loaded::of(&tree, cut..files - cut, &|text| plant(text, Care::Usual));
            places.extend(knowledge.places(&files, &mut taken));
        }
    }
    Ok(places)
}

/// Up to `wanted` ranges of a tree's files, which are spread evenly and do not overlap.
fn pieces(files: usize, wanted: usize) -> Vec<Range<usize>> {
    let sizes = FILES_OF_PIECES.into_iter().cycle().take(wanted);
    let gap = files.saturating_sub(sizes.clone().sum()) / wanted;
    let pieces = sizes.scan(0, |next, size| {
        let start = *next;
        *next += size + gap;
        (start < files).then(|| start..files.min(start + size))
    });
    pieces.collect()
}

/// Some files of a tree in memory, since each is searched twice.
struct Loaded<'a> {
    paths: &'a [String],
    texts: Vec<Vec<u8>>,
    /// The misspellings that were planted in them.
    planted: FxHashSet<String>,
}

impl<'a> Loaded<'a> {
    fn of(
        tree: &'a dyn Files,
        indices: Range<usize>,
        plant: &(dyn Fn(&mut Vec<u8>) -> Vec<String> + Sync),
    ) -> Self {
        let read = |index: usize| {
            let mut bytes = Vec::new();
            if !tree.read(index, &mut bytes) {
                bytes.clear();
            }
            (plant(&mut bytes), bytes)
        };
        let (planted, texts): (Vec<_>, _) =
            indices.clone().into_par_iter().with_min_len(32).map(read).unzip();
        let planted = planted.into_iter().flatten().collect();
        Self { paths: &tree.paths()[indices], texts, planted }
    }
}

impl Files for Loaded<'_> {
    fn paths(&self) -> &[String] {
        self.paths
    }

    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        buffer.clone_from(&self.texts[index]);
        true
    }
}

/// What a project's owners could have known at `date`, had their project not been in the corpus:
/// the other projects, and their own fixes so far.
struct KnowledgeAtDate<'a> {
    counts: &'a Counts<'a>,
    others: &'a OtherProjects<'a>,
    project: usize,
    date: i64,
}

impl KnowledgeAtDate<'_> {
    fn known_fixes(&self, word: &str) -> impl Iterator<Item = &PastFix> {
        self.counts.fixes(word).iter().filter(|fix| !self.is_to_come(fix))
    }

    fn is_to_come(&self, fix: &PastFix) -> bool {
        fix.project == Some(self.project) && fix.date > Some(self.date)
    }

    fn later_fix(&self, word: &str) -> Option<&PastFix> {
        let later = self.counts.fixes(word).iter().filter(|fix| self.is_to_come(fix));
        later.min_by_key(|fix| fix.date)
    }

    fn places(&self, files: &Loaded<'_>, taken: &mut FxHashSet<String>) -> Vec<OldPlace> {
        let tree = WholeTree::of(files);
        // A word has an origin only if it is clear what became of it. That is unclear if it vanished
        // with no fix, or if it was fixed somewhere and is still in as many files as before.
        let origin = |word: &str| {
            let today = self.others.files_today(word);
            let then = tree.index.count(word);
            match self.later_fix(word) {
                _ if files.planted.contains(word) => {
                    (then.files == 1 && today == 0).then_some(Origin::Planted)
                }
                Some(_) => (today < then.files || today == 1).then_some(Origin::Fixed),
                None => (today > 0).then_some(Origin::Standing),
            }
        };
        let is_new = |it: &mut Suspect| origin(&it.word).is_some() && taken.insert(it.word.clone());
        let knowledge = (self as &dyn Knowledge, &self.counts.slips);
        let judge = WordJudge::new(tree.scope(), knowledge, &Asked::default(), is_new);
        let sampled = |(suspect, case): (&Suspect, Case<'_>)| {
            Some(self.sample(suspect, &case, origin(&suspect.word)?))
        };
        judge.cases().filter_map(sampled).flatten_iter().collect()
    }

    fn sample(&self, suspect: &Suspect, case: &Case<'_>, origin: Origin) -> Vec<OldPlace> {
        let fix = self.later_fix(&suspect.word).filter(|_| origin == Origin::Fixed);
        let made = suspect
            .corrections
            .iter()
            .position(|(right, _)| fix.is_some_and(|fix| fix.right == *right));
        let all = case.places.len();
        let taken = case.places.len().min(MOST_PLACES);
        let weight = match origin {
            Origin::Planted => planted::WEIGHT / taken as f32,
            Origin::Fixed | Origin::Standing => (all.min(16) as f32).sqrt() / taken as f32,
        };
        let place = |number: usize| {
            let features = case.features(number * all / taken);
            let can_stand = |made: &usize| features.corrections.iter().any(|(at, _)| at == made);
            let correction = made.filter(can_stand);
            OldPlace { project: self.project, origin, correction, weight, features }
        };
        // Three words in a row may also be code, in which nobody could misspell one use of a whole name.
        let is_usable =
            |OldPlace { features: PlaceFeatures { row, corrections }, .. }: &OldPlace| {
                let is_code =
                    row[Feature::Code] + row[Feature::Sample] > 0.0 && row[Feature::Part] == 0.0;
                !(corrections.is_empty() || origin == Origin::Planted && is_code)
            };
        (0..taken).map(place).filter(is_usable).collect()
    }
}

impl Knowledge for KnowledgeAtDate<'_> {
    fn usage(&self, word: &str) -> WordUse {
        self.others.usage(word, self.known_fixes(word))
    }

    /// Like the embedded corpus, this has no corrections for a word that is meant.
    fn corrections(&self, word: &str) -> Vec<(String, u32)> {
        let known: Vec<&PastFix> = self.known_fixes(word).collect();
        if known.is_empty()
            || lexicon::meaning(word, self.usage(word), WordUse::default()) == Meaning::Meant
        {
            return Vec::new();
        }
        let same = known.chunk_by(|a, b| a.right == b.right);
        same.map(|same| (same[0].right.clone(), same.len() as u32)).collect()
    }

    fn misspellings(&self, word: &str) -> u32 {
        let is_known = |fixes: &&&[PastFix]| fixes.iter().any(|fix| !self.is_to_come(fix));
        self.counts.misspellings(word).iter().filter(is_known).count() as u32
    }
}
