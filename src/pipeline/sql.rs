//! Runs a user's SQL, and lists the library of ready-made queries in `queries/`.

use crate::report::Layout;
use crate::store::{Question, Store};
use anyhow::Result;
use std::io::Write;

/// Runs one statement that only reads, and writes its rows as they are fetched.
pub fn run(store: Store, statement: &str, layout: Layout, out: &mut dyn Write) -> Result<()> {
    store.run_read_only(statement, |columns, rows| layout.write(columns, rows, out))
}

pub fn library_names() -> impl Iterator<Item = &'static str> {
    Question::ALL.iter().map(|question| question.name)
}

/// The SQL of the library's query with this name.
pub fn library_query(name: &str) -> Result<&'static str> {
    Ok(Question::named(name)?.sql)
}

/// Writes the name of each query, and the question that it answers.
pub fn list_library(layout: Layout, out: &mut dyn Write) -> Result<()> {
    let row = |question: &Question| Ok(vec![question.name.into(), question.title().into()]);
    layout.write(&["name", "question"].map(str::to_owned), Question::ALL.iter().map(row), out)
}
