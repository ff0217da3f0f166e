//! Scores the model on projects that it was not fitted on.

use super::examples::Examples;
use super::forest::Boosted;
use crate::origin::Origin;
use crate::scores::{Table, share};
use strum::VariantArray;
use typomine_check::predict::phrases::confusions::Mistake;
use typomine_check::predict::phrases::verdict::REPORTED;
use typomine_text::thousands;

/// The lower ends of the bands of probability in the table of calibration.
const BANDS: [f32; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];

/// A table with a row for each threshold, one with a row for each kind of mistake, and one of
/// calibration.
///
/// Recall is the share of the real fixes that are found with their correction. Precision is the
/// weight of the findings that were fixed or planted, over the weight that those would have if all
/// findings were mistakes.
pub fn tables(projects: &[Examples], boosted: &Boosted) -> Vec<Table> {
    let row = |threshold: f32, kind: Option<Mistake>| {
        let is_of_kind = |mistake: Mistake| kind.is_none_or(|kind| kind == mistake);
        let fixes = projects
            .iter()
            .flat_map(|project| &project.fixed)
            .filter(|&&mistake| is_of_kind(mistake))
            .count();
        let mut findings = 0.0_f32;
        let mut found = 0.0;
        let mut known = 0.0;
        let mut expected = 0.0;
        let examples = projects.iter().flat_map(|project| &project.all);
        for (example, (row, probability)) in examples.zip(boosted.held_out.iter().flatten()) {
            if *probability >= threshold && is_of_kind(example.confusion.mistake) {
                findings += row.weight * f32::from(example.origin == Origin::Standing);
                found += f32::from(example.origin == Origin::Fixed);
                known += row.weight * f32::from(row.is_positive);
                expected += row.weight * row.noticed;
            }
        }
        vec![
            kind.map_or_else(|| threshold.to_string(), |kind| wording(kind).to_owned()),
            thousands(fixes as u64),
            thousands(findings.round() as u64),
            share(found, fixes as f32),
            share(known, expected),
        ]
    };
    let columns = |first| [first, "Fixes", "Findings", "Recall", "Estimated precision"];
    let caption = "Each project is judged by boosted trees that were fitted on other projects.";
    let mut by_threshold = Table::new("phrase-thresholds", caption.into(), &columns("Threshold"));
    let mut thresholds = vec![0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, REPORTED];
    thresholds.sort_by(f32::total_cmp);
    thresholds.dedup();
    by_threshold.rows.extend(thresholds.into_iter().map(|threshold| row(threshold, None)));

    let caption = format!("These are the kinds at the threshold of {REPORTED}.");
    let mut by_kind = Table::new("phrase-kinds", caption, &columns("Mistake"));
    by_kind.rows.extend(Mistake::VARIANTS.iter().map(|&kind| row(REPORTED, Some(kind))));
    vec![by_threshold, by_kind, calibration(projects, boosted)]
}

/// The estimated share of mistakes in each band of probability, in code and in prose.
fn calibration(projects: &[Examples], boosted: &Boosted) -> Table {
    let mut sums = [[[0.0; 2]; 2]; BANDS.len()];
    for (project, rows) in projects.iter().zip(&boosted.held_out) {
        for (row, probability) in rows {
            if let Some(band) = BANDS.iter().rposition(|start| start <= probability) {
                let [known, expected] = &mut sums[band][usize::from(project.is_prose)];
                *known += row.weight * f32::from(row.is_positive);
                *expected += row.weight * row.noticed;
            }
        }
    }
    let caption =
        "This is the estimated share of mistakes among the suspects in each band of probability.";
    let mut table =
        Table::new("phrase-calibration", caption.into(), &["From", "In code", "In prose"]);
    for (start, sums) in BANDS.iter().zip(sums) {
        let [in_code, in_prose] = sums.map(|[known, expected]| share(known, expected));
        table.rows.push(vec![start.to_string(), in_code, in_prose]);
    }
    table
}

fn wording(kind: Mistake) -> &'static str {
    match kind {
        Mistake::Repeated => "A doubled word",
        Mistake::Article => "The wrong article",
        Mistake::Confused => "A word for one that looks like it",
        Mistake::Ending => "The wrong ending",
        Mistake::Extra => "A word too many",
        Mistake::Missing => "A missing word",
    }
}
