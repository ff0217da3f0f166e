//! Findings as JSON Lines.

use super::CheckedFile;
use super::position::{Positioned, positions};
use anyhow::Result;
use serde_json::json;
use std::io::Write;
use typomine_text::printable_json;

pub fn write(file: &CheckedFile, out: &mut dyn Write) -> Result<()> {
    for Positioned { finding, column, end_column, .. } in positions(file) {
        let object = json!({
            "path": file.path,
            "line": finding.line,
            "column": column,
            "end_column": end_column,
            "text": finding.text,
            "corrections": finding.corrections,
            "kind": finding.kind.as_ref(),
            "context": finding.context.as_ref(),
            "probability": (finding.probability * 1000.0).round() / 1000.0,
            "automatic": finding.is_automatic(),
            "reason": finding.reason,
        });
        writeln!(out, "{}", printable_json(&object.to_string()))?;
    }
    Ok(())
}
