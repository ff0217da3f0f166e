//! The `dictionary` or `phrases` view as CSV.

use super::{Export, Target, row};
use anyhow::Result;
use serde_json::Value;
use std::io::Write;
use typomine_text::{csv_cell, printable};

pub struct Csv;

impl Target for Csv {
    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let mut table = csv::Writer::from_writer(out);
        table.write_record(row::columns(export))?;
        for row in row::rows(export) {
            // Control characters are escaped, since the output may go to a terminal.
            let cell = |value| csv_cell(&printable(&text(value))).into_owned();
            table.write_record(row.iter().map(cell))?;
        }
        Ok(table.flush()?)
    }
}

/// The text of a cell. A list of places becomes `a.c:7; b.c:12`.
fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(places) => places.iter().map(text).collect::<Vec<_>>().join("; "),
        Value::Object(place) => place.values().map(text).collect::<Vec<_>>().join(":"),
        number => number.to_string(),
    }
}
