//! Estimates how likely each project was to notice a typo.
//!
//! A suspect that was never fixed is either deliberate or a typo that nobody noticed. Some suspects
//! are typos beyond doubt, and the share of those that got fixed is the chance of noticing. It
//! depends on the project, on whether checkers know the typo, and on where it stands.

use super::examples::OldPlace;
use rustc_hash::FxHashMap;
use typomine_check::predict::logistic;
use typomine_check::predict::words::Feature::*;
use typomine_check::predict::words::Row;

/// One circumstance that makes a typo more or less likely to be noticed.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Factor {
    Project(usize),
    /// How often others fixed the typo, on a logarithmic scale. Checkers list the common ones.
    Fame(u8),
    InName,
    InString,
    InTest,
    InDocument,
    InSample,
    InManyFiles,
    /// The typo is part of a hyphenated word, which codespell reads whole and so does not flag.
    InCompound,
    Repeated,
}

/// The log-odds that each factor adds.
pub struct Noticing(FxHashMap<Factor, f32>);

fn factors(project: usize, row: &Row) -> Vec<Factor> {
    let flags = [
        (Factor::InName, row[Code] + row[Part] > 0.0),
        (Factor::InString, row[InString] > 0.0),
        (Factor::InTest, row[TestFile] > 0.0),
        (Factor::InDocument, row[ProseFile] > 0.0),
        (Factor::InSample, row[Sample] + row[Directive] > 0.0),
        (Factor::InManyFiles, row[Files] > 1.5),
        (Factor::InCompound, row[Hyphenated] > 0.0),
        (Factor::Repeated, row[Uses] > 1.0),
    ];
    let present = flags.into_iter().filter_map(|(factor, holds)| holds.then_some(factor));
    present
        .chain([Factor::Project(project), Factor::Fame(row[Fixes].ceil().min(4.0) as u8)])
        .collect()
}

/// Whether the place is surely a typo: a long word with one simple slip inside it, whose correction
/// is common English. Nothing may suggest that the word is deliberate, such as a list that has it.
fn is_beyond_doubt(row: &Row) -> bool {
    let doubts = [
        Listed,
        Derived,
        Compound,
        StemMeant,
        Meant,
        FirstLetter,
        LastLetter,
        Capitalised,
        ForeignLine,
        Credits,
        Escaped,
        Quoted,
        JoinsNeighbour,
        NameShare,
    ];
    row[Length] >= 8.0
        && row[Swapped]
            + row[Doubling]
            + row[DroppedVowel]
            + row[DroppedConsonant]
            + row[ExtraLetter]
            > 0.0
        && row[CorrectionEnglish] > 0.0
        && row[CorrectionNotInTree] == 0.0
        && row[RivalsCorrection] < 0.1
        && row[FittingSides] > 0.0
        && doubts.iter().all(|&doubt| row[doubt] == 0.0)
}

impl Noticing {
    /// Fits a logistic regression to the places that are beyond doubt, one factor at a time.
    pub fn fit(rows: &[(&OldPlace, Row)]) -> Self {
        let mut by_factor = FxHashMap::<Factor, Vec<&(&OldPlace, Row)>>::default();
        for example in rows.iter().filter(|(_, row)| is_beyond_doubt(row)) {
            for factor in factors(example.0.project, &example.1) {
                by_factor.entry(factor).or_default().push(example);
            }
        }
        let mut by_factor = Vec::from_iter(by_factor);
        by_factor.sort_unstable_by_key(|(factor, _)| *factor);
        let mut noticing = Self(FxHashMap::default());
        for (factor, examples) in (0..30).flat_map(|_| &by_factor) {
            let weight = noticing.0.get(factor).copied().unwrap_or(0.0);
            // The sums start from a weak prior, which keeps a project with few typos near the rest.
            let mut gradient = -0.3 * weight;
            let mut curvature = 0.3;
            for (place, row) in examples {
                let chance = noticing.chance(place.project, row);
                gradient += place.weight * (f32::from(place.was_fixed) - chance);
                curvature += place.weight * chance * (1.0 - chance);
            }
            noticing.0.insert(*factor, weight + (gradient / curvature).clamp(-1.0, 1.0));
        }
        noticing
    }

    /// The chance that the project would have fixed this place by today, if it is a typo.
    pub fn chance(&self, project: usize, row: &Row) -> f32 {
        logistic(factors(project, row).iter().filter_map(|factor| self.0.get(factor)).sum())
    }
}
