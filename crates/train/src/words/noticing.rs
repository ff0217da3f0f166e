//! Says which typos are beyond doubt, and on what it depends whether a project noticed one: on the
//! project, on whether checkers know the typo, and on where it stands.

use super::examples::OldPlace;
use crate::noticing::{self, Noticing, SureMistake};
use crate::origin::Origin;
use typomine_check::predict::words::Feature::*;
use typomine_check::predict::words::Row;

/// One circumstance that makes a typo more or less likely to be noticed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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

impl noticing::Factor for Factor {
    fn regularisation(self) -> f32 {
        0.3
    }
}

/// For each place, the chance that its project would have fixed it by today if it is a typo.
pub fn chances(rows: &[(&OldPlace, Row)]) -> Vec<f32> {
    let sure = rows
        .iter()
        .filter(|(place, row)| place.origin != Origin::Planted && is_beyond_doubt(row))
        .map(|(place, row)| SureMistake {
            factors: factors(place.project, row),
            was_fixed: place.origin == Origin::Fixed,
            weight: place.weight,
        });
    let noticing = Noticing::fit(&Vec::from_iter(sure));
    rows.iter().map(|(place, row)| noticing.chance(&factors(place.project, row))).collect()
}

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
        OtherRoot,
        SeveralLetters,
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
