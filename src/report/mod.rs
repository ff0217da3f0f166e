//! Presents what was learned to a reader: query results, explanations, statistics and the page.

pub mod builtin;
mod explain;
pub mod exported;
pub mod figures;
pub mod living;
mod page;
mod rows;
mod stats;

pub use explain::Explainer;
pub use page::{Evidence, Lifetimes, Page, Timeline, dictionary};
pub use rows::Layout;
pub use stats::{Stats, write_headline};
