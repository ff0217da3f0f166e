//! Scores the model on projects that it was not fitted on.

use super::examples::Examples;
use super::forest::Fitted;
use strum::VariantArray;
use typomine_check::predict::phrases::confusions::Mistake;
use typomine_check::predict::phrases::verdict::REPORTED;

/// The lines of a table with one row for each threshold, and one for each kind of mistake.
///
/// Recall is the share of the real fixes that are found with their correction. Precision is the
/// number of findings that were fixed, over the number that would have been if all were mistakes.
pub fn table(projects: &[Examples], fitted: &Fitted) -> Vec<String> {
    let row = |threshold: f32, kind: Option<Mistake>| {
        let is_of_kind = |mistake: Mistake| kind.is_none_or(|kind| kind == mistake);
        let fixes = projects
            .iter()
            .flat_map(|project| &project.fixed)
            .filter(|&&mistake| is_of_kind(mistake))
            .count();
        let mut findings = 0.0;
        let mut found = 0.0;
        let mut expected = 0.0;
        let examples = projects.iter().flat_map(|project| &project.all);
        for (example, (row, probability)) in examples.zip(fitted.held_out.iter().flatten()) {
            if *probability >= threshold && is_of_kind(example.mistake) {
                findings += row.weight;
                found += f32::from(row.was_fixed);
                expected += row.weight * row.noticed;
            }
        }
        let name = kind.as_ref().map_or("all", Mistake::as_ref);
        let recall = found / fixes.max(1) as f32;
        let precision = (found / expected.max(1.0)).min(1.0);
        format!(
            "{name:<9} {threshold:>9.2} {fixes:>6} {findings:>8.0} {recall:>6.3} {precision:>9.3}"
        )
    };
    let heading = "phrases   threshold  fixes findings recall precision".to_owned();
    let by_threshold = [0.3, 0.4, REPORTED, 0.6, 0.7, 0.8].map(|threshold| row(threshold, None));
    let by_kind = Mistake::VARIANTS.iter().map(|&kind| row(REPORTED, Some(kind)));
    [heading].into_iter().chain(by_threshold).chain(by_kind).collect()
}
