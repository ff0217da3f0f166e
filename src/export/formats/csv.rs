//! The `dictionary` view as CSV.

use super::row::Row;
use super::{Export, Target};
use crate::text::{csv_cell, printable};
use anyhow::Result;
use std::io::Write;

const COLUMNS: [&str; 7] =
    ["misspelling", "correction", "fixes", "occurrences", "confidence", "first_seen", "last_seen"];

pub struct Csv;

impl Target for Csv {
    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let mut table = csv::WriterBuilder::new().has_headers(false).from_writer(out);
        table.write_record(COLUMNS)?;
        // CSV has no escapes of its own to keep control characters from a terminal.
        let cell = |text: &str| csv_cell(&printable(text)).into_owned();
        for entry in export.entries() {
            let (misspelling, correction) = (cell(&entry.misspelling), cell(&entry.correction));
            table.serialize(Row { misspelling, correction, ..entry.into() })?;
        }
        Ok(table.flush()?)
    }
}
