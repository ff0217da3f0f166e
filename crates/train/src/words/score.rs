//! Scores a fit on the histories that it has not seen.

use super::examples::OldPlace;
use crate::boosting::Example;
use crate::scores::{Table, share};
use typomine_check::predict::Forest;
use typomine_check::predict::words::{CLEAR_FROM, Row};
use typomine_text::thousands;

const THRESHOLDS: [f64; 8] = [0.3, 0.4, 0.5, 0.6, 0.65, 0.7, 0.8, 0.9];

/// One place of a held-out history, as the fit judges it.
struct Judged<'a> {
    example: &'a Example,
    probability: f64,
    /// The best correction's share of the likelihood.
    best_share: f32,
    /// Whether the best correction is the one that was made.
    is_right: bool,
}

/// For each threshold, recall is the share of the fixed places that reach it. Precision is how
/// many of the places that reach it were fixed, over how many would have been if all were typos.
pub fn table(held_out: &[&(&OldPlace, Example)], choice: &Row, forest: &Forest) -> Table {
    let mut all = Vec::new();
    for (place, example) in held_out {
        let ranked = place.features.clone().choose(choice).map(|choice| choice.ranked[0]);
        all.push(Judged {
            example,
            probability: forest.probability(&example.features).into(),
            best_share: ranked.map_or(0.0, |(_, share)| share),
            is_right: ranked.is_some_and(|(at, _)| place.correction == Some(at)),
        });
    }
    let sum = |value: &dyn Fn(&Judged<'_>) -> f32, from: f64| -> f32 {
        let reached = all.iter().filter(|judged| judged.probability >= from);
        reached.map(|judged| judged.example.weight * value(judged)).sum()
    };
    let fixed = |judged: &Judged<'_>| f32::from(judged.example.is_positive);
    let clear = |judged: &Judged<'_>| fixed(judged) * f32::from(judged.best_share >= CLEAR_FROM);
    let fixes = thousands(sum(&fixed, 0.0).round() as u64);
    let caption = format!("These are the scores on {fixes} later fixes of the held-out projects.");
    let columns = [
        "Threshold",
        "Recall",
        "Estimated precision",
        "Right correction first",
        "The same, where one is clear",
    ];
    let mut table = Table::new("word-thresholds", caption, &columns);
    for from in THRESHOLDS {
        table.rows.push(vec![
            from.to_string(),
            share(sum(&fixed, from), sum(&fixed, 0.0)),
            share(sum(&fixed, from), sum(&|judged| judged.example.noticed, from)),
            share(sum(&|judged| f32::from(judged.is_right), from), sum(&fixed, from)),
            share(
                sum(&|judged| clear(judged) * f32::from(judged.is_right), from),
                sum(&clear, from),
            ),
        ]);
    }
    table
}
