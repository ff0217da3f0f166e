//! Says which mistakes are beyond doubt, and on what it depends whether a project noticed one.
//!
//! The share that gets fixed is measured on the surest suspects, which are taken to be all mistakes. It
//! differs by project, by kind and by word: people search for `the the`, but not for wrong endings.

use super::examples::{Example, Examples};
use crate::noticing::{self, Noticing, SureMistake};
use crate::origin::Origin;
use strum::VariantArray;
use typomine_check::predict::phrases::confusions::{Confusion, Mistake};
use typomine_check::predict::phrases::schema::Feature;
use typomine_check::predict::phrases::token::Id;
use typomine_text::prose::sentences::Shape;

/// No project is taken to notice more than this share of its mistakes.
const MOST_NOTICED: f32 = 0.95;

/// The lift from which the network is taken to want an article in a place.
const FITTING_LIFT: f32 = 2.0;

/// What it depends on whether a mistake is noticed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Factor {
    Kind(Mistake),
    Project(usize),
    /// The written word and the correction.
    Words(Id, Id),
}

impl noticing::Factor for Factor {
    /// A project or a pair of words is drawn towards the average about as strongly as by eight fixes.
    fn regularisation(self) -> f32 {
        match self {
            Self::Kind(_) => 0.3,
            Self::Project(_) | Self::Words(..) => 4.0,
        }
    }
}

/// Whether it is plainly an article that clashes with the next sound, as in `a HTTP request`. People
/// seldom fix those before a name, so they count as mistakes without a fix.
pub fn is_known_by_sound(example: &Example) -> bool {
    let value = |feature: Feature| example.features[feature as usize];
    // Before a plain word, `a` may be a name and `an` a slip of `and`.
    let is_before_name = value(Feature::NextShape) != f32::from(Shape::Lower as u8);
    let fits = |lift: f32| value(Feature::CorrectionLift) > lift;
    example.confusion.mistake == Mistake::Article
        && (is_before_name && fits(0.0)
            || fits(FITTING_LIFT) && value(Feature::LeadOverRival) > 0.0)
}

/// For each example of each project, the chance that it would count as fixed if it were a mistake.
/// `scores` rank the examples.
pub fn chances(projects: &[Examples], scores: &[Vec<f32>]) -> Vec<Vec<f32>> {
    let mut ranked = Vec::new();
    for (project, (examples, scores)) in projects.iter().zip(scores).enumerate() {
        ranked.extend(examples.all.iter().zip(scores).map(|(it, score)| (project, it, *score)));
    }
    ranked.sort_by(|a, b| b.2.total_cmp(&a.2));
    let was_fixed = |example: &Example| example.origin != Origin::Standing;
    let fixed_weight = |example: &Example| f32::from(was_fixed(example)) * example.weight;
    let mut sure = Vec::new();
    for &kind in Mistake::VARIANTS {
        let of_kind = || ranked.iter().filter(|(_, example, _)| example.confusion.mistake == kind);
        let mut room = surest_share(kind) * of_kind().map(|it| fixed_weight(it.1)).sum::<f32>();
        let surest = of_kind().filter(|(_, example, _)| {
            room -= fixed_weight(example);
            room >= 0.0 || is_known_by_sound(example)
        });
        sure.extend(surest.map(|&(project, example, _)| SureMistake {
            factors: factors(project, example.confusion).into(),
            was_fixed: was_fixed(example),
            weight: example.weight,
        }));
    }
    let noticing = Noticing::fit(&sure);
    let of_project = |(project, examples): (usize, &Examples)| {
        let chance = |example: &Example| match is_known_by_sound(example) {
            true => 1.0,
            false => noticing.chance(&factors(project, example.confusion)).min(MOST_NOTICED),
        };
        examples.all.iter().map(chance).collect()
    };
    projects.iter().enumerate().map(of_project).collect()
}

fn factors(project: usize, Confusion { mistake, wrong, right, .. }: Confusion) -> [Factor; 3] {
    [Factor::Kind(mistake), Factor::Project(project), Factor::Words(wrong, right)]
}

/// The share of a kind's fixed suspects that are taken to be obvious. All suspects that rank as
/// high as those are the "surest" ones, and count as mistakes whether or not they were fixed.
///
/// Nearly every doubled word is plain to see, and only a few of the missing ones are.
fn surest_share(kind: Mistake) -> f32 {
    match kind {
        Mistake::Repeated => 0.94,
        Mistake::Article => 0.5,
        Mistake::Confused => 0.4,
        Mistake::Ending => 0.2,
        Mistake::Extra | Mistake::Missing => 0.2,
    }
}
