//! Scores a fit on the histories that it has not seen, so that thresholds are chosen without
//! labels.

use super::examples::OldPlace;
use crate::boosting::Example;
use std::fmt::Write;
use typomine_check::predict::Forest;
use typomine_check::predict::words::{AUTOMATIC_FROM, CLEAR_FROM, REPORTED_FROM, Row};

/// One place of a held-out history, as the fit judges it.
struct Judged<'a> {
    example: &'a Example,
    probability: f64,
    /// The best correction's share of the likelihood, and whether it is the one that was made.
    best: (f32, bool),
}

/// For each threshold, recall is the share of the fixed places that reach it. Precision is how
/// many of the places that reach it were fixed, over how many would have been if all were typos.
pub fn table(held_out: &[&(&OldPlace, Example)], choice: &Row, forest: &Forest) -> String {
    let mut all = Vec::new();
    for (place, example) in held_out {
        let ranked = place.features.clone().choose(choice).map(|choice| choice.ranked[0]);
        let best = ranked.map_or((0.0, false), |(at, share)| (share, place.correction == Some(at)));
        all.push(Judged {
            example,
            probability: forest.probability(&example.features).into(),
            best,
        });
    }
    let sum = |value: &dyn Fn(&Judged<'_>) -> f32, from: f64| -> f32 {
        let reached = all.iter().filter(|judged| judged.probability >= from);
        reached.map(|judged| judged.example.weight * value(judged)).sum()
    };
    let fixed = |judged: &Judged<'_>| f32::from(judged.example.was_fixed);
    let clear = |judged: &Judged<'_>| fixed(judged) * f32::from(judged.best.0 >= CLEAR_FROM);
    let mut table =
        format!("Misspelled words, on {:.0} later fixes of held-out projects\n", sum(&fixed, 0.0));
    table += "from  recall  precision  right  right if clear\n";
    let mut thresholds = vec![0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, REPORTED_FROM, AUTOMATIC_FROM];
    thresholds.sort_by(f64::total_cmp);
    thresholds.dedup();
    for from in thresholds {
        let _ = writeln!(
            table,
            "{from:.2}   {:.3}      {:.3}  {:.3}           {:.3}",
            sum(&fixed, from) / sum(&fixed, 0.0),
            sum(&fixed, from) / sum(&|judged| judged.example.noticed, from),
            sum(&|judged| f32::from(judged.best.1), from) / sum(&fixed, from),
            sum(&|judged| clear(judged) * f32::from(judged.best.1), from) / sum(&clear, from),
        );
    }
    table
}
