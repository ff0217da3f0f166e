//! Findings as the workflow commands that GitHub Actions shows as annotations.

use super::position::{Positioned, positions};
use super::{CheckedFile, message, title};
use anyhow::Result;
use std::io::Write;
use typomine_text::{decode, printable};

pub fn write(file: &CheckedFile, out: &mut dyn Write) -> Result<()> {
    let path = escaped(&decode(&file.project_path)).replace(':', "%3A").replace(',', "%2C");
    for Positioned { finding, column, end_column, .. } in positions(file) {
        let line = finding.line;
        let title = title(finding.kind);
        // An annotation's end column is that of its last character.
        let last_column = column.max(end_column - 1);
        let place = format!("file={path},line={line},col={column},endColumn={last_column}");
        writeln!(out, "::warning {place},title={title}::{}", escaped(&message(finding)))?;
    }
    Ok(())
}

/// Escapes a text so that it can neither end the command nor start another.
fn escaped(text: &str) -> String {
    printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}
