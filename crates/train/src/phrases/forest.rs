//! Fits the boosted trees that give each suspect its probability.

use super::examples::Examples;
use super::noticing;
use crate::boosting::{self, Example, Settings};
use crate::origin::Origin;
use strum::VariantArray;
use typomine_check::predict::Forest;
use typomine_check::predict::phrases::schema::Feature;

/// The projects are split into this many parts, and each is scored by a fit on the others.
const FOLDS: usize = 3;

pub struct Boosted {
    pub forest: Forest,
    /// The examples of each project, each with its probability by a fit on other projects.
    pub held_out: Vec<Vec<(Example, f32)>>,
}

pub fn fit(projects: &[Examples]) -> Boosted {
    let row = |example: &super::examples::Example| Example {
        features: example.features.clone(),
        is_positive: example.origin != Origin::Standing || noticing::is_known_by_sound(example),
        noticed: 1.0,
        weight: example.weight,
    };
    let mut rows: Vec<Vec<Example>> =
        projects.iter().map(|project| project.all.iter().map(row).collect()).collect();
    let chances_of_fix = held_out(&rows, &settings(50, 0.3));
    let noticed = noticing::chances(projects, &chances_of_fix).into_iter().flatten();
    rows.iter_mut().flatten().zip(noticed).for_each(|(row, noticed)| row.noticed = noticed);
    let settings = settings(320, 0.1);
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
        depth: 4,
        learning_rate,
        least_curvature: 6.0,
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
