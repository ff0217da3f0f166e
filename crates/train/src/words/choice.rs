//! Fits the weights that choose a correction, as a softmax over the corrections of each fixed
//! place.

use super::examples::OldPlace;
use typomine_check::predict::words::Row;

const ROUNDS: usize = 30;
const LEARNING_RATE: f32 = 0.3;

/// The weights take a step after this many examples.
const BATCH: usize = 256;

/// The L2 penalty. It draws a weight towards zero about as strongly as this many examples would.
const REGULARISATION: f32 = 1.0;

/// Maximises the log-likelihood with AdaGrad. The weights are returned rounded, as they are
/// embedded.
pub fn fit<'a>(places: impl Iterator<Item = &'a OldPlace>) -> Row {
    let examples: Vec<&OldPlace> = places.filter(|place| place.correction.is_some()).collect();
    let mut weights = Row::default();
    let mut squared_gradients = Row::default();
    let batches = examples.len().div_ceil(BATCH);
    for batch in (0..ROUNDS).flat_map(|_| 0..batches) {
        let mut gradient = Row::default();
        // The examples are sorted by project, so a batch takes every nth one to mix the projects.
        for place in examples.iter().skip(batch).step_by(batches) {
            let shares = place.features.shares(&weights);
            for ((index, features), share) in place.features.corrections.iter().zip(shares) {
                let error = place.weight * (f32::from(place.correction == Some(*index)) - share);
                gradient.0.iter_mut().zip(features).for_each(|(sum, value)| *sum += error * value);
            }
        }
        for (at, weight) in weights.0.iter_mut().enumerate() {
            let gradient = gradient.0[at] - REGULARISATION * *weight / batches as f32;
            squared_gradients.0[at] += gradient * gradient;
            *weight += LEARNING_RATE * gradient / (squared_gradients.0[at] + 1e-3).sqrt();
        }
    }
    Row::parse(&weights.to_text())
}
