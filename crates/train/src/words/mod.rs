//! Fits the model of misspelled words, by whether each project later fixed the suspects of its old
//! trees.

mod choice;
mod examples;
mod noticing;
mod planted;
mod score;

use super::boosting::{self, Example, Settings};
use super::counts::Counts;
use crate::fitted::{Fitted, require};
use crate::origin::Origin;
use crate::progress::with_progress;
use anyhow::Result;
use examples::OldPlace;
use planted::Planter;
use strum::VariantArray;
use typomine::training::Corpus;
use typomine_check::predict::words::{Feature, Row};

/// One project in this many is left out of a first fit, which is then scored on those.
const HELD_OUT_EVERY: usize = 4;

/// The fewest places that the model is fitted on, of those that were fixed and of the others.
const FEWEST_PLACES: usize = 100;

/// The fewest fixed places that it is scored on.
const FEWEST_HELD_OUT: usize = 25;

pub fn train(corpus: &Corpus, counts: &Counts<'_>) -> Result<Fitted> {
    let planter = Planter::new(&corpus.fixes, &counts.slips);
    let mut places = Vec::new();
    for (index, project) in with_progress(corpus, "reading old versions of").enumerate() {
        places.extend(examples::of_project(index, project, &corpus.fixes, counts, &planter)?);
    }
    fit(&places)
}

fn fit(places: &[OldPlace]) -> Result<Fitted> {
    let is_held_out = |place: &OldPlace| place.project.is_multiple_of(HELD_OUT_EVERY);
    let count = |held_out: bool, origin: Origin| {
        let group = places.iter().filter(|place| is_held_out(place) == held_out);
        group.filter(|place| place.origin == origin).count()
    };
    require(count(false, Origin::Fixed), FEWEST_PLACES, "misspellings that were later fixed")?;
    require(
        count(false, Origin::Standing),
        FEWEST_PLACES,
        "suspected words that were never fixed",
    )?;
    require(count(true, Origin::Fixed), FEWEST_HELD_OUT, "later fixes in the held-out projects")?;

    eprintln!("  fitting the model of words on {} places", places.len());
    let choice = choice::fit(places.iter().filter(|place| !is_held_out(place)));
    let rows = chosen_rows(places, &choice);
    let (held_out, fitted): (Vec<_>, Vec<_>) =
        rows.iter().partition(|(place, _)| is_held_out(place));
    let held_out =
        Vec::from_iter(held_out.into_iter().filter(|(it, _)| it.origin != Origin::Planted));
    let forest = boosting::fit(&Vec::from_iter(fitted.iter().map(|(_, row)| row)), &settings());
    let scores = vec![score::table(&held_out, &choice, &forest)];

    let choice = choice::fit(places.iter());
    let rows = chosen_rows(places, &choice);
    let forest = boosting::fit(&Vec::from_iter(rows.iter().map(|(_, row)| row)), &settings());
    let files = vec![("choice.tsv", choice.to_text().into()), ("typo.forest", forest.to_bytes())];
    Ok(Fitted { files, scores })
}

fn settings() -> Settings {
    let monotone = Feature::VARIANTS.iter().map(|feature| feature.direction()).collect();
    Settings { trees: 300, depth: 5, learning_rate: 0.14, least_curvature: 10.0, monotone }
}

/// Each place with the features of its best correction, as `check` would give them to the forest.
fn chosen_rows<'a>(places: &'a [OldPlace], choice: &Row) -> Vec<(&'a OldPlace, Example)> {
    let row = |place: &'a OldPlace| Some((place, place.features.clone().choose(choice)?.row));
    let rows: Vec<(&OldPlace, Row)> = places.iter().filter_map(row).collect();
    let chances = noticing::chances(&rows);
    let example = |((place, row), noticed): ((&'a OldPlace, Row), f32)| {
        let is_positive = place.origin != Origin::Standing;
        (place, Example { features: row.0.to_vec(), is_positive, noticed, weight: place.weight })
    };
    rows.into_iter().zip(chances).map(example).collect()
}
