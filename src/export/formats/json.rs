//! The `dictionary` view as a JSON array of objects.

use super::row::Row;
use super::{Export, Target};
use crate::text::printable_json;
use anyhow::Result;
use std::io::Write;

pub struct Json;

impl Target for Json {
    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let rows: Vec<_> = export.entries().map(Row::from).collect();
        Ok(writeln!(out, "{}", printable_json(&serde_json::to_string_pretty(&rows)?))?)
    }
}
