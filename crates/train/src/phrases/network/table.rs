//! A table of vectors that are learned with AdaGrad, of which each step changes only a few.

use typomine_neural::{Block, WIDTH};

pub struct Table {
    rows: Vec<Block>,
    /// The sum of each row's squared gradients so far.
    history: Vec<f32>,
    /// Each row's gradient since the last step, if it has one.
    gradients: Vec<Block>,
    is_touched: Vec<bool>,
    touched: Vec<usize>,
}

impl Table {
    /// The higher `history` starts, the less the first few gradients of a row move it.
    pub fn new(rows: Vec<Block>, history: f32) -> Self {
        Self {
            history: vec![history; rows.len()],
            gradients: vec![Block::ZERO; rows.len()],
            is_touched: vec![false; rows.len()],
            touched: Vec::new(),
            rows,
        }
    }

    pub fn sum(&self, rows: &[usize]) -> Block {
        let mut sum = self.rows[rows[0]];
        rows[1..].iter().for_each(|&row| sum.add_scaled(1.0, &self.rows[row]));
        sum
    }

    /// Notes the gradient by the sum of these rows.
    pub fn add_gradient(&mut self, rows: &[usize], gradient: &Block) {
        for &row in rows {
            if std::mem::replace(&mut self.is_touched[row], true) {
                self.gradients[row].add_scaled(1.0, gradient);
            } else {
                self.gradients[row] = *gradient;
                self.touched.push(row);
            }
        }
    }

    pub fn step(&mut self, rate: f32) {
        for row in self.touched.drain(..) {
            let gradient = &self.gradients[row];
            self.history[row] += gradient.dot(gradient) / WIDTH as f32;
            self.rows[row].add_scaled(rate / self.history[row].sqrt(), gradient);
            self.is_touched[row] = false;
        }
    }
}
