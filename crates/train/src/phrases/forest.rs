//! Fits the boosted trees that give each suspect its probability.
//!
//! Most mistakes are never fixed, so a suspect that is still there need not be right. The share
//! that does get fixed is measured on the surest suspects, which are taken to be all mistakes. It
//! differs by project, and by kind: people search for doubled words, but not for wrong endings.

use super::examples::Examples;
use crate::boosting::{self, Example, Settings};
use crate::noticing::{self, Noticing, SureMistake};
use crate::origin::Origin;
use strum::VariantArray;
use typomine_check::predict::Forest;
use typomine_check::predict::phrases::confusions::Mistake;
use typomine_check::predict::phrases::schema::Feature;
use typomine_check::predict::phrases::token::Id;

/// The projects are split into this many parts, and each is scored by a fit on the others.
const FOLDS: usize = 2;

/// No project is taken to notice more than this share of its mistakes.
const MOST_NOTICED: f32 = 0.95;

const WORDS_REGULARISATION: f32 = 4.0;

/// What it depends on whether a mistake is noticed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Factor {
    Kind(Mistake),
    Project(usize),
    /// The words of the mistake, since people search for a few famous ones such as `the the`.
    Words(Id, Id),
    /// The article stands before an abbreviation, where most people leave it alone.
    BeforeAbbreviation,
}

impl noticing::Factor for Factor {
    /// A project is drawn towards the average about as strongly as by eight fixes.
    fn regularisation(self) -> f32 {
        match self {
            Self::Kind(_) | Self::BeforeAbbreviation => 0.3,
            Self::Project(_) => 4.0,
            Self::Words(..) => WORDS_REGULARISATION,
        }
    }
}

pub struct Boosted {
    pub forest: Forest,
    /// The examples of each project, each with its probability by a fit on other projects.
    pub held_out: Vec<Vec<(Example, f32)>>,
}

pub fn fit(projects: &[Examples]) -> Boosted {
    let row = |example: &super::examples::Example| Example {
        features: example.features.clone(),
        was_fixed: example.origin != Origin::Standing,
        noticed: 1.0,
        weight: example.weight,
    };
    let mut rows: Vec<Vec<Example>> =
        projects.iter().map(|project| project.all.iter().map(row).collect()).collect();
    let chances_of_fix = held_out(&rows, &settings(50, 0.3));
    set_noticed(&mut rows, projects, &chances_of_fix);
    let settings = settings(320, 0.12);
    let probabilities = held_out(&rows, &settings);
    let forest = boosting::fit(&Vec::from_iter(rows.iter().flatten()), &settings);
    let held_out = rows
        .into_iter()
        .zip(probabilities)
        .map(|(rows, probabilities)| rows.into_iter().zip(probabilities).collect());
    Boosted { forest, held_out: held_out.collect() }
}

fn settings(trees: usize, learning_rate: f32) -> Settings {
    Settings {
        trees,
        depth: 6,
        learning_rate,
        least_curvature: 1.5,
        monotone: Feature::VARIANTS.iter().map(|feature| feature.direction()).collect(),
    }
}

/// The probability of each example of each project, by a forest that was fitted without its
/// project.
fn held_out(projects: &[Vec<Example>], settings: &Settings) -> Vec<Vec<f32>> {
    let without = |fold: usize| {
        let others = projects.iter().enumerate().filter(|(project, _)| project % FOLDS != fold);
        boosting::fit(&Vec::from_iter(others.flat_map(|(_, rows)| rows)), settings)
    };
    let forests: Vec<Forest> = (0..FOLDS).map(without).collect();
    let judge = |(rows, forest): (&Vec<Example>, &Forest)| {
        rows.iter().map(|row| forest.probability(&row.features)).collect()
    };
    projects.iter().zip(forests.iter().cycle()).map(judge).collect()
}

/// The share of a kind's fixed suspects that are taken to be obvious. All suspects that rank as
/// high as those are the "surest" ones, and count as mistakes whether or not they were fixed.
///
/// Nearly every doubled word is plain to see, and only a few of the missing ones are.
fn surest_share(kind: Mistake) -> f32 {
    match kind {
        Mistake::Repeated => 0.8,
        Mistake::Article => 0.6,
        Mistake::Confused => 0.3,
        Mistake::Ending => 0.15,
        Mistake::Extra | Mistake::Missing => 0.15,
    }
}

fn factors(project: usize, example: &super::examples::Example) -> Vec<Factor> {
    let confusion = example.confusion;
    let mut factors = vec![Factor::Kind(confusion.mistake), Factor::Project(project)];
    factors.push(Factor::Words(confusion.wrong, confusion.right));
    factors.extend(
        is_plainly_wrong_before_abbreviation(example).then_some(Factor::BeforeAbbreviation),
    );
    factors
}

/// Whether it is an article such as that of `a HTTP request`, against which both the letters and the
/// corpus speak.
fn is_plainly_wrong_before_abbreviation(example: &super::examples::Example) -> bool {
    let value = |feature: Feature| example.features[feature as usize];
    value(Feature::NextInCapitals) > 0.0
        && value(Feature::SpelledSound) > 0.0
        && value(Feature::Sound) > 0.7
}

/// Sets the chance that each example would have been fixed if it were a mistake.
fn set_noticed(rows: &mut [Vec<Example>], projects: &[Examples], scores: &[Vec<f32>]) {
    let mut sure = Vec::new();
    for &kind in Mistake::VARIANTS {
        let scored =
            projects.iter().zip(scores).enumerate().flat_map(|(project, (examples, scores))| {
                examples
                    .all
                    .iter()
                    .zip(scores)
                    .map(move |(example, score)| (project, example, *score))
            });
        let mut ranked: Vec<_> =
            scored.filter(|(_, example, _)| example.confusion.mistake == kind).collect();
        ranked.sort_by(|a, b| b.2.total_cmp(&a.2));
        let weight_if_fixed = |example: &super::examples::Example| match example.origin {
            Origin::Standing => 0.0,
            _ => example.weight,
        };
        let fixed: f32 = ranked.iter().map(|(_, example, _)| weight_if_fixed(example)).sum();
        let mut room = fixed * surest_share(kind);
        let surest = ranked.iter().take_while(|(_, example, _)| {
            room -= weight_if_fixed(example);
            room >= 0.0
        });
        let surest = surest.count();
        let is_sure =
            |&(rank, (_, example, _)): &(usize, &(usize, &super::examples::Example, f32))| {
                rank < surest || is_plainly_wrong_before_abbreviation(example)
            };
        sure.extend(ranked.iter().enumerate().filter(is_sure).map(
            |(_, &(project, example, _))| SureMistake {
                factors: factors(project, example),
                was_fixed: example.origin != Origin::Standing,
                weight: example.weight,
            },
        ));
    }
    let noticing = Noticing::fit(&sure);
    for (project, (rows, examples)) in rows.iter_mut().zip(projects).enumerate() {
        for (row, example) in rows.iter_mut().zip(&examples.all) {
            row.noticed = noticing.chance(&factors(project, example)).min(MOST_NOTICED);
        }
    }
}
