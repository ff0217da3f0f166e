//! Says how likely each place of a tree is a mistake, and what was meant. It reads only the files
//! that it is given.

mod forest;
mod knowledge;
pub mod phrases;
mod schema;
pub mod words;

pub use forest::{Forest, Node, logistic};
pub use knowledge::{CorpusAndOwn, Knowledge};
