//! Finds sources and turns their commits and mail into items. Nothing here knows the store or
//! the order of a run: `pipeline::ingest` asks for the inputs, and has workers read them.

pub mod checkpoint;
pub mod discover;
pub mod git;
pub mod itemize;
pub mod location;
pub mod mail;
pub mod mail_files;
pub mod remote;
pub mod scope;
pub mod volumes;

use crate::model::Item;

/// Turns the inputs of one source, its commits or its records of mail, into items.
pub trait ItemReader: Send + Sync + 'static {
    type Input: Send + 'static;

    /// Where the input is, for a problem's record: `list.mbox, message 7`.
    fn place(&self, input: &Self::Input) -> String;

    /// Reads one input into an item, or returns `None` if the input is outside the scope.
    fn read(&self, input: &Self::Input) -> Option<Item>;
}
