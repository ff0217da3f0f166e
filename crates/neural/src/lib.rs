//! The layers of a small neural network, and how they learn. It knows nothing of words.
//!
//! Every sum is made in a fixed order and with no fused operation. So the result is the same with
//! vector instructions of any width, which a general library of matrices does not promise. This is a
//! crate of its own so that it can be optimised in test builds too.

mod block;
pub mod head;
mod layer;
mod learner;
mod matrix;
pub mod recurrent;
#[cfg(test)]
mod tests;

pub use block::{Block, WIDTH, sigmoid};
pub use layer::Layer;
pub use learner::Learner;
pub use matrix::Matrix;
