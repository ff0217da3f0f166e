//! A linear layer.

use crate::block::{Block, WIDTH};
use crate::matrix::Matrix;

/// The weights and biases of a layer, or the gradient of a likelihood by each of them.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer {
    /// This has a row for each input.
    pub weights: Matrix,
    pub biases: Vec<Block>,
}

impl Layer {
    /// Takes the numbers of inputs and outputs, in blocks.
    pub fn zeros([inputs, outputs]: [usize; 2]) -> Self {
        Self { weights: Matrix::zeros(inputs * WIDTH, outputs), biases: vec![Block::ZERO; outputs] }
    }

    /// The outputs for each row of inputs.
    pub fn apply(&self, inputs: &Matrix) -> Matrix {
        let mut biases = Vec::with_capacity(self.biases.len() * inputs.rows());
        for bias in &self.biases {
            biases.resize(biases.len() + inputs.rows(), *bias);
        }
        let mut outputs = Matrix::new(inputs.rows(), biases);
        outputs.add_product(inputs, &self.weights);
        outputs
    }

    pub fn add(&mut self, other: &Self) {
        self.blocks_mut().zip(other.blocks()).for_each(|(sum, more)| sum.add_scaled(1.0, more));
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.weights.blocks.iter().chain(&self.biases)
    }

    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        self.weights.blocks.iter_mut().chain(&mut self.biases)
    }
}
