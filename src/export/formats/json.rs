//! The `dictionary` or `phrases` view as a JSON array of objects.

use super::{Export, Target, row};
use anyhow::Result;
use serde_json::Value;
use std::io::Write;
use typomine_text::printable_json;

pub struct Json;

impl Target for Json {
    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let columns = row::columns(export);
        let object = |row: Vec<Value>| columns.iter().copied().zip(row).collect::<Value>();
        let rows: Value = row::rows(export).map(object).collect();
        Ok(writeln!(out, "{}", printable_json(&serde_json::to_string_pretty(&rows)?))?)
    }
}
