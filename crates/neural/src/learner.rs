//! A layer that is being fitted, by back-propagation and Adam.

use crate::block::{Block, WIDTH};
use crate::layer::Layer;
use crate::matrix::Matrix;

/// How much of the running mean of a weight's gradient, and of its square, is kept at each step.
const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.99;

pub struct Learner {
    layer: Layer,
    /// The transpose of the layer's weights, which carries a gradient back to the inputs.
    transposed: Matrix,
    /// The running means of each block's gradient, and of its square.
    moments: Vec<[Block; 2]>,
}

impl Learner {
    pub fn new(layer: Layer) -> Self {
        let moments = vec![[Block::ZERO; 2]; layer.blocks().count()];
        Self { transposed: layer.weights.transposed(), layer, moments }
    }

    pub fn layer(&self) -> &Layer {
        &self.layer
    }

    /// Takes the gradient by the outputs that these inputs gave. It adds the gradient by the layer's
    /// own numbers to `gradient`, and returns that by the inputs.
    pub fn back(&self, inputs: &Matrix, by_outputs: &Matrix, gradient: &mut Layer) -> Matrix {
        gradient.weights.add_transposed_product(inputs, by_outputs);
        let panels = by_outputs.blocks.chunks(by_outputs.rows());
        for (by_bias, panel) in gradient.biases.iter_mut().zip(panels) {
            panel.iter().for_each(|block| by_bias.add_scaled(1.0, block));
        }
        let mut by_inputs = Matrix::zeros(inputs.rows(), inputs.panels());
        by_inputs.add_product(by_outputs, &self.transposed);
        by_inputs
    }

    /// Moves each weight up its gradient, by about `rate` at most. The first steps are larger, so the
    /// rate must start low.
    pub fn step(&mut self, gradient: &Layer, rate: f32) {
        let blocks = self.layer.blocks_mut().zip(gradient.blocks());
        for ((weights, gradient), moments) in blocks.zip(&mut self.moments) {
            adam(weights, gradient, moments, rate);
        }
        self.transposed = self.layer.weights.transposed();
    }
}

#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn adam(weights: &mut Block, gradient: &Block, [mean, square]: &mut [Block; 2], rate: f32) {
    for at in 0..WIDTH {
        // The small addition keeps the means of an idle unit clear of subnormal numbers.
        let slope = gradient.0[at] + 1e-12;
        mean.0[at] += (1.0 - MEAN_KEPT) * (slope - mean.0[at]);
        square.0[at] += (1.0 - SQUARE_KEPT) * (slope * slope - square.0[at]);
        weights.0[at] += rate * mean.0[at] / (square.0[at].sqrt() + 1e-6);
    }
}
