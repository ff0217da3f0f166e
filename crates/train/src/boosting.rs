//! Fits a forest by gradient boosting, with histograms of binned features.
//!
//! Most mistakes are never fixed. So the chance that an example was fixed is fitted as the
//! probability of a mistake, times the share of such mistakes that get noticed.

use crate::random::Random;
use rayon::prelude::*;
use std::collections::VecDeque;
use typomine_check::predict::{Forest, Node, logistic};

/// A feature's values are sorted into at most this many bins.
const BINS: usize = 64;

/// This is added to every leaf's curvature (the second derivative of the loss), which draws a leaf
/// with little evidence towards zero.
const REGULARISATION: f32 = 5.0;

/// No leaf moves the log-odds by more than this, before the learning rate is applied.
const LONGEST_STEP: f32 = 3.0;

/// An example whose gradient and curvature add up to less than this is seen by only some of the
/// trees, with that much more weight. Most examples are soon plainly right, and teach little.
const ALWAYS_SEEN_FROM: f32 = 0.15;

/// One row of features, with its outcome. For a mistake, that is whether it was later fixed.
pub struct Example {
    pub features: Vec<f32>,
    pub is_positive: bool,
    /// The chance that a mistake here would have been fixed. With 1, the loss is the logistic one.
    pub noticed: f32,
    pub weight: f32,
}

pub struct Settings {
    pub trees: usize,
    /// The most splits from a root to a leaf. It must not be over 14.
    pub depth: usize,
    pub learning_rate: f32,
    /// The least curvature that a leaf may have. An example with even odds adds about a quarter.
    pub least_curvature: f32,
    /// For each feature, 1 if more of it may only raise the probability, and -1 if it may only
    /// lower it. A feature with 0, or past the end, is free.
    pub monotone: Vec<i8>,
}

/// The sums of the gradient and the curvature over some examples.
#[derive(Clone, Copy, Default)]
struct Sums {
    gradient: f32,
    curvature: f32,
}

impl Sums {
    fn add(&mut self, other: Self) {
        self.gradient += other.gradient;
        self.curvature += other.curvature;
    }

    fn minus(self, other: Self) -> Self {
        Self {
            gradient: self.gradient - other.gradient,
            curvature: self.curvature - other.curvature,
        }
    }

    fn step(self) -> f32 {
        self.gradient / (self.curvature + REGULARISATION)
    }

    fn gain(self) -> f32 {
        self.gradient * self.step()
    }
}

/// One feature of every example, as the index of its bin.
struct Column {
    /// The largest value of each bin but the last.
    edges: Vec<f32>,
    bins: Vec<u8>,
}

impl Column {
    fn of(examples: &[&Example], feature: usize) -> Self {
        let values = || examples.iter().map(|example| example.features[feature]);
        let mut sorted: Vec<f32> = values().collect();
        sorted.sort_unstable_by(f32::total_cmp);
        let quantile = |sorted: &[f32], bin: usize| sorted[bin * sorted.len() / (BINS / 2)];
        let mut edges: Vec<f32> = (0..BINS / 2).map(|bin| quantile(&sorted, bin)).collect();
        // The distinct values get bins too, so that a long thin tail is not lumped together.
        sorted.dedup();
        edges.extend((1..BINS / 2).map(|bin| quantile(&sorted, bin)));
        edges.sort_unstable_by(f32::total_cmp);
        edges.dedup();
        let bins =
            values().map(|value| edges.partition_point(|edge| *edge < value) as u8).collect();
        Self { edges, bins }
    }
}

/// Fits a forest to the examples. The result does not depend on the number of threads, since each
/// sum is computed by a single thread.
pub fn fit(examples: &[&Example], settings: &Settings) -> Forest {
    let features = examples.first().map_or(0, |example| example.features.len());
    let columns: Vec<Column> =
        (0..features).into_par_iter().map(|at| Column::of(examples, at)).collect();
    let mut forest = Forest::default();
    let mut log_odds = vec![0.0; examples.len()];
    let mut random = Random(1);
    for _ in 0..settings.trees {
        let all = examples.par_iter().zip(&log_odds).map(|(it, odds)| derivatives(it, *odds));
        let mut sums: Vec<Sums> = all.collect();
        let mut rows = Vec::new();
        for (sums, row) in sums.iter_mut().zip(0..) {
            let chance = ((sums.gradient.abs() + sums.curvature) / ALWAYS_SEEN_FROM).min(1.0);
            if random.share() < chance {
                *sums =
                    Sums { gradient: sums.gradient / chance, curvature: sums.curvature / chance };
                rows.push(row);
            }
        }
        // Each tree sees about half of the features, which makes the trees differ.
        let seen: Vec<usize> = (0..features).filter(|_| random.below(2) == 0).collect();
        let (tree, last_bins) = Grower { columns: &columns, seen, sums, settings }.grow(rows);
        log_odds.par_iter_mut().enumerate().for_each(|(row, log_odds)| {
            let mut at = 0;
            while let Node { children: children @ 1.., feature, .. } = tree[at] {
                let is_above = columns[usize::from(feature)].bins[row] > last_bins[at];
                at += usize::from(children) + usize::from(is_above);
            }
            *log_odds += tree[at].value;
        });
        forest.push(&tree);
    }
    forest
}

fn derivatives(example: &Example, log_odds: f32) -> Sums {
    let mistake = logistic(log_odds);
    let noticed = example.noticed;
    let error = match example.is_positive {
        true => 1.0,
        false => -mistake * noticed / (1.0 - mistake * noticed).max(1e-6),
    };
    let spread = example.weight * (1.0 - mistake);
    Sums { gradient: error * spread, curvature: noticed * mistake * spread }
}

struct Grower<'a> {
    columns: &'a [Column],
    seen: Vec<usize>,
    sums: Vec<Sums>,
    settings: &'a Settings,
}

/// A node that may still be split.
struct Leaf {
    rows: Vec<u32>,
    depth: usize,
    /// The lowest and highest step that the monotone features above it allow.
    bounds: (f32, f32),
}

struct Split {
    feature: usize,
    bin: u8,
    gain: f32,
    /// The value halfway between the steps of the split's two sides.
    middle: f32,
}

impl Grower<'_> {
    /// Grows one tree on these rows, level by level. It also returns, for each node, the last bin that
    /// goes to its first child.
    fn grow(&self, rows: Vec<u32>) -> (Vec<Node>, Vec<u8>) {
        let mut open =
            VecDeque::from([Leaf { rows, depth: 0, bounds: (-LONGEST_STEP, LONGEST_STEP) }]);
        let mut tree = Vec::new();
        let mut last_bins = Vec::new();
        while let Some(Leaf { rows, depth, bounds: (low, high) }) = open.pop_front() {
            let sums: Vec<Sums> = rows.iter().map(|&row| self.sums[row as usize]).collect();
            let mut total = Sums::default();
            sums.iter().for_each(|sum| total.add(*sum));
            let value = total.step().clamp(low, high) * self.settings.learning_rate;
            let may_split = depth < self.settings.depth
                && total.curvature >= 2.0 * self.settings.least_curvature;
            let Some(split) = may_split.then(|| self.best_split(&rows, &sums, total)).flatten()
            else {
                last_bins.push(0);
                tree.push(Node { value, ..Node::default() });
                continue;
            };
            let column = &self.columns[split.feature];
            let feature = split.feature as u16;
            let threshold = column.edges[usize::from(split.bin)];
            tree.push(Node { feature, children: open.len() as u16 + 1, threshold, value });
            last_bins.push(split.bin);
            let (below, above) =
                rows.iter().partition(|&&row| column.bins[row as usize] <= split.bin);
            let middle = split.middle.clamp(low, high);
            let bounds = match self.direction(split.feature) {
                1.. => [(low, middle), (middle, high)],
                0 => [(low, high); 2],
                _ => [(middle, high), (low, middle)],
            };
            let sides = [below, above].into_iter().zip(bounds);
            open.extend(sides.map(|(rows, bounds)| Leaf { rows, depth: depth + 1, bounds }));
        }
        (tree, last_bins)
    }

    fn direction(&self, feature: usize) -> i8 {
        self.settings.monotone.get(feature).copied().unwrap_or(0)
    }

    fn best_split(&self, rows: &[u32], sums: &[Sums], total: Sums) -> Option<Split> {
        let of_feature = |&feature: &usize| {
            let column = &self.columns[feature];
            let mut histogram = [Sums::default(); BINS];
            for (&row, sums) in rows.iter().zip(sums) {
                histogram[usize::from(column.bins[row as usize]) % BINS].add(*sums);
            }
            let mut below = Sums::default();
            let mut best = None::<Split>;
            for (bin, sums) in histogram.iter().enumerate().take(column.edges.len()) {
                below.add(*sums);
                let above = total.minus(below);
                let gain = below.gain() + above.gain() - total.gain();
                if below.curvature.min(above.curvature) >= self.settings.least_curvature
                    && (above.step() - below.step()) * f32::from(self.direction(feature)) >= 0.0
                    && gain > best.as_ref().map_or(1.0, |best| best.gain)
                {
                    let middle = below.step().midpoint(above.step());
                    best = Some(Split { feature, bin: bin as u8, gain, middle });
                }
            }
            best
        };
        let splits: Vec<Split> =
            self.seen.par_iter().with_min_len(8).filter_map(of_feature).collect();
        splits.into_iter().max_by(|a, b| a.gain.total_cmp(&b.gain))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A row is a mistake if both of its features are set, and one mistake in three is fixed.
    #[test]
    fn fitting_sees_through_mistakes_that_nobody_fixed() {
        let example = |at: usize| Example {
            features: vec![(at % 2) as f32, (at / 2 % 2) as f32],
            is_positive: at % 4 == 3 && at.is_multiple_of(3),
            noticed: 1.0 / 3.0,
            weight: 1.0,
        };
        let examples: Vec<Example> = (0..3000).map(example).collect();
        let settings = Settings {
            trees: 150,
            depth: 2,
            learning_rate: 0.3,
            least_curvature: 1.0,
            monotone: vec![1, 0],
        };
        let forest = fit(&Vec::from_iter(&examples), &settings);
        assert!(forest.probability(&[1.0, 1.0]) > 0.85 && forest.probability(&[1.0, 0.0]) < 0.1);
        assert_eq!(Forest::from_bytes(&forest.to_bytes()), forest);
        assert!(forest.contributions(&[1.0, 0.0])[1] < 0.0);
    }
}
