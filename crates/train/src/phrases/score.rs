//! Scores the model on projects that it was not fitted on.

use super::examples::Examples;
use super::forest::Boosted;
use crate::scores::{Table, share};
use strum::VariantArray;
use typomine_check::predict::phrases::confusions::Mistake;
use typomine_check::predict::phrases::verdict::REPORTED;
use typomine_text::thousands;

/// A table with a row for each threshold, and one with a row for each kind of mistake.
///
/// Recall is the share of the real fixes that are found with their correction. Precision is the
/// number of findings that were fixed, over the number that would have been if all were mistakes.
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
        let mut expected = 0.0;
        let examples = projects.iter().flat_map(|project| &project.all);
        for (example, (row, probability)) in examples.zip(boosted.held_out.iter().flatten()) {
            if *probability >= threshold && is_of_kind(example.mistake) {
                findings += row.weight;
                found += f32::from(row.was_fixed);
                expected += row.weight * row.noticed;
            }
        }
        vec![
            kind.map_or_else(|| threshold.to_string(), |kind| wording(kind).to_owned()),
            thousands(fixes as u64),
            thousands(findings.round() as u64),
            share(found, fixes as f32),
            share(found, expected),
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
    vec![by_threshold, by_kind]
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
