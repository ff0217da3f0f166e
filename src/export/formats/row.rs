//! An entry as CSV and JSON show it.

use crate::export::{Export, Misspelling};
use crate::model::{Entry, Forecast, WordFinding};
use jiff::Timestamp;
use serde_json::{Value, json};

/// The columns of the `dictionary` view.
const COLUMNS: [&str; 9] = [
    "misspelling",
    "correction",
    "fixes",
    "occurrences",
    "confidence",
    "first_seen",
    "last_seen",
    "automatic",
    "alternatives",
];

/// The columns of the `phrases` view.
const PHRASE_COLUMNS: [&str; 6] =
    ["phrase", "correction", "fixes", "confidence", "first_seen", "last_seen"];

/// The columns that `--best-first` adds.
const SPREAD_COLUMNS: [&str; 2] = ["projects", "authors"];

/// The columns that `--for` adds.
const TREE_COLUMNS: [&str; 3] = ["predicted", "probability", "places"];

/// The columns that `--extended` adds.
const FORECAST_COLUMNS: [&str; 5] = ["predicted", "source", "based_on", "support", "chance"];

pub fn columns(export: &Export) -> Vec<&'static str> {
    if export.is_of_phrases {
        return PHRASE_COLUMNS.into();
    }
    let for_tree = if export.is_for_tree { &TREE_COLUMNS[..] } else { &[] };
    let spread = if export.is_best_first { &SPREAD_COLUMNS[..] } else { &[] };
    let forecast = if export.is_extended { &FORECAST_COLUMNS[..] } else { &[] };
    [&COLUMNS, for_tree, forecast, spread].concat()
}

pub fn rows(export: &Export) -> impl Iterator<Item = Vec<Value>> {
    export.misspellings.iter().flat_map(|misspelling| {
        misspelling.entries.iter().map(|entry| row(export, misspelling, entry))
    })
}

fn row(export: &Export, misspelling: &Misspelling, entry: &Entry) -> Vec<Value> {
    if export.is_of_phrases {
        let [phrase, correction, fixes, _, confidence, first_seen, last_seen, ..] = cells(entry);
        return vec![phrase, correction, fixes, confidence, first_seen, last_seen];
    }
    let mut row = Vec::from(cells(entry));
    if export.is_for_tree {
        row.extend(tree_cells(misspelling.finding.as_ref()));
    }
    if export.is_extended {
        row.extend(forecast_cells(&misspelling.forecast.clone().unwrap_or_default()));
    }
    if export.is_best_first {
        let spread = misspelling.spread_of(entry);
        row.extend([json!(spread.projects), json!(spread.authors)]);
    }
    row
}

fn cells(entry: &Entry) -> [Value; COLUMNS.len()] {
    let date = |second: Option<i64>| Some(Timestamp::from_second(second?).ok()?.to_string());
    let alternatives = (!entry.alternatives.is_empty()).then(|| entry.alternatives.join(","));
    [
        json!(entry.misspelling),
        json!(entry.correction),
        json!(entry.fixes),
        json!(entry.occurrences),
        json!(entry.confidence),
        json!(date(entry.first_seen)),
        json!(date(entry.last_seen)),
        json!(u8::from(entry.automatic)),
        json!(alternatives),
    ]
}

fn forecast_cells(forecast: &Forecast) -> [Value; FORECAST_COLUMNS.len()] {
    let is_prediction = forecast.is_prediction();
    [
        json!(u8::from(is_prediction)),
        json!(forecast.ground.as_ref()),
        json!(is_prediction.then_some(&forecast.based_on)),
        json!(is_prediction.then_some(forecast.support)),
        json!(forecast.chance),
    ]
}

/// The cells of [`TREE_COLUMNS`]. A pair whose class is not `misspelling` has no finding, so it
/// gets no probability and no places.
fn tree_cells(finding: Option<&WordFinding>) -> [Value; TREE_COLUMNS.len()] {
    let places = finding.iter().flat_map(|finding| &finding.places);
    [
        json!(u8::from(finding.is_some_and(|finding| finding.is_predicted))),
        json!(finding.map(|finding| finding.probability)),
        places.map(|(path, line)| json!({ "path": path, "line": line })).collect(),
    ]
}
