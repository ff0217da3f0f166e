//! Runs the stages, and alone joins them to the store: what is read, computed and written, and
//! in which order.

mod relearn;

pub use relearn::{refresh, relearn};
