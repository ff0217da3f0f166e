//! Two layers, between which every negative number is set to zero.

use crate::layer::Layer;
use crate::learner::Learner;
use crate::matrix::Matrix;

/// What the layers made of some inputs.
pub struct Pass {
    inputs: Matrix,
    hidden: Matrix,
    pub outputs: Matrix,
}

pub fn apply([first, second]: [&Layer; 2], inputs: Matrix) -> Pass {
    let mut hidden = first.apply(&inputs);
    for block in &mut hidden.blocks {
        block.0.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
    }
    Pass { outputs: second.apply(&hidden), inputs, hidden }
}

impl Pass {
    /// Does for both layers what [`Learner::back`] does for one.
    pub fn back(
        &self,
        [first, second]: [&Learner; 2],
        by_outputs: &Matrix,
        [by_first, by_second]: [&mut Layer; 2],
    ) -> Matrix {
        let mut by_hidden = second.back(&self.hidden, by_outputs, by_second);
        for (slopes, values) in by_hidden.blocks.iter_mut().zip(&self.hidden.blocks) {
            for (slope, value) in slopes.0.iter_mut().zip(values.0) {
                *slope = if value > 0.0 { *slope } else { 0.0 };
            }
        }
        first.back(&self.inputs, &by_hidden, by_first)
    }
}
