//! Writes the result of a query as a table, CSV or JSON, row by row.

use anyhow::Result;
use serde_json::Value;
use std::borrow::Cow;
use std::io::Write;
use typomine_text::{csv_cell, printable, printable_json};
use unicode_width::UnicodeWidthStr;

/// A table's column widths are taken from this many first rows. A wider cell later on shifts the
/// rest of its row.
const ROWS_MEASURED: usize = 1000;

/// No column is padded wider than this, so that one long log does not push the next column of every
/// other row off the screen.
const WIDEST_COLUMN: usize = 60;

/// Rows that are fetched as they are written. A cell is null, a number or a string.
pub trait Rows: Iterator<Item = Result<Vec<Value>>> {}

impl<T: Iterator<Item = Result<Vec<Value>>>> Rows for T {}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Layout {
    /// Aligned columns
    Table,
    /// With a header row, and safe to open in a spreadsheet
    Csv,
    /// An array with one object per row
    Json,
}

impl Layout {
    pub fn write(self, columns: &[String], rows: impl Rows, out: &mut dyn Write) -> Result<()> {
        match self {
            Self::Table => write_table(columns, rows, out),
            Self::Csv => write_csv(columns, rows, out),
            Self::Json => write_json(columns, rows, out),
        }
    }
}

struct Column {
    width: usize,
    numeric: bool,
}

fn write_table(names: &[String], mut rows: impl Rows, out: &mut dyn Write) -> Result<()> {
    let header: Vec<Value> = names.iter().map(|name| name.as_str().into()).collect();
    let first: Vec<Vec<Value>> = rows.by_ref().take(ROWS_MEASURED).collect::<Result<_>>()?;
    let fit = |at: usize| {
        let cells = || first.iter().map(|row| &row[at]);
        let widest = cells().chain([&header[at]]).map(|cell| shown(cell).width()).max();
        Column {
            width: widest.unwrap_or(0).min(WIDEST_COLUMN),
            numeric: cells().any(Value::is_number) && !cells().any(Value::is_string),
        }
    };
    let columns: Vec<Column> = (0..names.len()).map(fit).collect();
    let rule = columns.iter().map(|column| "-".repeat(column.width).into()).collect();
    for row in [header, rule].into_iter().chain(first).map(Ok).chain(rows) {
        let row = row?;
        let cells = row.iter().zip(&columns).map(|(cell, column)| {
            let text = shown(cell);
            let gap = " ".repeat(column.width.saturating_sub(text.width()));
            if column.numeric { format!("{gap}{text}") } else { format!("{text}{gap}") }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

fn shown(cell: &Value) -> Cow<'_, str> {
    match cell {
        Value::Null => "".into(),
        Value::String(text) => printable(text),
        number => number.to_string().into(),
    }
}

fn write_csv(columns: &[String], rows: impl Rows, out: &mut dyn Write) -> Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(columns.iter().map(|name| csv_text(name)))?;
    for row in rows {
        csv.write_record(row?.iter().map(|cell| match cell {
            Value::String(text) => csv_text(text),
            other => shown(other).into_owned(),
        }))?;
    }
    Ok(csv.flush()?)
}

/// Makes text safe for a CSV cell. Line breaks and tabs stay, and other control characters are
/// escaped, since the output may go to a terminal.
fn csv_text(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    csv_cell(&text.split('\n').map(line).collect::<Vec<_>>().join("\n")).into_owned()
}

fn write_json(columns: &[String], rows: impl Rows, out: &mut dyn Write) -> Result<()> {
    let keys = distinct(columns);
    let mut opening = "[\n";
    for row in rows {
        let object: Value = keys.iter().zip(row?).collect();
        write!(out, "{opening}{}", printable_json(&object.to_string()))?;
        opening = ",\n";
    }
    Ok(writeln!(out, "{}", if opening == "[\n" { "[]" } else { "\n]" })?)
}

/// Numbers repeated names, so that `id, id` becomes `id, id:1`. A repeated key would lose a column.
fn distinct(names: &[String]) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    for name in names {
        let numbered = (1..).map(|copy| format!("{name}:{copy}"));
        let free = std::iter::once(name.clone()).chain(numbered).find(|key| !keys.contains(key));
        keys.extend(free);
    }
    keys
}
