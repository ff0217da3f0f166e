//! Fits the model of misspelled words, by whether each project later fixed the suspects of its old
//! trees.

mod choice;
mod examples;
mod noticing;
mod score;

use super::boosting::{self, Example, Settings};
use super::counts::Counts;
use super::{DataFile, Options};
use anyhow::Result;
use examples::OldPlace;
use strum::VariantArray;
use typomine::training::Corpus;
use typomine_check::predict::words::{Feature, Row};

/// One project in this many is left out of a first fit, which is then scored on those.
const HELD_OUT_EVERY: usize = 4;

pub fn train(corpus: &Corpus, counts: &Counts<'_>, options: &Options<'_>) -> Result<Vec<DataFile>> {
    let mut places = Vec::new();
    for (index, project) in corpus.projects.iter().enumerate() {
        (options.note)(&format!("collecting examples from past versions of {}", project.name()));
        places.extend(examples::of_project(index, project, &corpus.fixes, counts, options)?);
    }
    fit(&places, options.note)
}

fn fit(places: &[OldPlace], note: &dyn Fn(&str)) -> Result<Vec<DataFile>> {
    let is_held_out = |place: &OldPlace| place.project.is_multiple_of(HELD_OUT_EVERY);
    let choice = choice::fit(places.iter().filter(|place| !is_held_out(place)));
    let rows = chosen_rows(places, &choice);
    let (held_out, fitted): (Vec<_>, Vec<_>) =
        rows.iter().partition(|(place, _)| is_held_out(place));
    let forest = boosting::fit(&Vec::from_iter(fitted.iter().map(|(_, row)| row)), &settings());
    score::table(&held_out, &choice, &forest).lines().for_each(note);

    let choice = choice::fit(places.iter());
    let rows = chosen_rows(places, &choice);
    let forest = boosting::fit(&Vec::from_iter(rows.iter().map(|(_, row)| row)), &settings());
    Ok(vec![
        ("crates/check/data/words/choice.tsv", choice.to_text().into()),
        ("crates/check/data/words/typo.forest", forest.to_bytes()),
    ])
}

fn settings() -> Settings {
    let monotone = Feature::VARIANTS.iter().map(|feature| feature.direction()).collect();
    Settings { trees: 220, depth: 4, learning_rate: 0.18, least_curvature: 10.0, monotone }
}

/// Each place with the features of its best correction, as `check` would give them to the forest.
fn chosen_rows<'a>(places: &'a [OldPlace], choice: &Row) -> Vec<(&'a OldPlace, Example)> {
    let row = |place: &'a OldPlace| Some((place, place.features.clone().choose(choice)?.row));
    let rows: Vec<(&OldPlace, Row)> = places.iter().filter_map(row).collect();
    let noticing = noticing::Noticing::fit(&rows);
    let example = |(place, row): (&'a OldPlace, Row)| {
        let noticed = noticing.chance(place.project, &row);
        let was_fixed = place.was_fixed;
        (place, Example { features: row.0.to_vec(), was_fixed, noticed, weight: place.weight })
    };
    rows.into_iter().map(example).collect()
}
