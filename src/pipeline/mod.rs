//! Runs the stages, and decides what is read, computed and written, and in which order. No other
//! module joins the stages to the store.

mod audit;
mod check;
pub mod corpus;
mod database;
mod examples;
mod explain;
mod explain_phrase;
mod export;
mod export_for;
mod extension;
mod forget;
mod ingest;
mod merge;
mod phrase_places;
mod relearn;
mod report;
pub mod review;
mod run;
pub mod sql;
mod steps;
mod threads;
mod update;

pub use crate::store::{IfMissing, Obstacle, Store as Database};
pub use audit::audit;
pub use check::{learned, open_tree, tree_check};
pub use database::{
    cannot_write, dictionary_size, fold_log, is_part_of, learn_again, open_to_read, open_to_write,
    open_unchanged,
};
pub use examples::examples;
pub use explain::{Detail, explain};
pub use export::export;
pub use forget::{Farewell, Forgotten, forget};
pub use ingest::{Observer, Request, SourceList, Summary, Unit, ingest, prepare_to_ingest};
pub use merge::merge;
pub use phrase_places::phrase_places;
pub use report::{stats, write_headline, write_page};
pub use run::{Removed, record_failure};
pub use typomine_check::{Tree, TreeCheck};
