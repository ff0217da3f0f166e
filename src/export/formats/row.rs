//! An entry as CSV and JSON show it.

use crate::export::Export;
use crate::model::{Entry, WordFinding};
use jiff::Timestamp;
use serde_json::{Value, json};

/// Those of the `dictionary` view.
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

/// What `--for` adds.
const TREE_COLUMNS: [&str; 3] = ["predicted", "probability", "places"];

pub fn columns(export: &Export) -> Vec<&'static str> {
    let more = if export.is_for_tree { &TREE_COLUMNS[..] } else { &[] };
    [&COLUMNS, more].concat()
}

pub fn rows(export: &Export) -> impl Iterator<Item = Vec<Value>> {
    export.misspellings.iter().flat_map(|misspelling| {
        misspelling.entries.iter().map(|entry| {
            let more = export.is_for_tree.then(|| tree_cells(misspelling.finding.as_ref()));
            cells(entry).into_iter().chain(more.into_iter().flatten()).collect()
        })
    })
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

/// A pair of another class has no finding.
fn tree_cells(finding: Option<&WordFinding>) -> [Value; TREE_COLUMNS.len()] {
    let places = finding.iter().flat_map(|finding| &finding.places);
    [
        json!(u8::from(finding.is_some_and(|finding| finding.is_predicted))),
        json!(finding.map(|finding| finding.probability)),
        places.map(|(path, line)| json!({ "path": path, "line": line })).collect(),
    ]
}
