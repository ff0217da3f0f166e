//! Findings as a SARIF 2.1.0 log, which code hosts and editors read.

use super::position::{Positioned, positions};
use super::{CheckedFile, message, title};
use crate::FindingKind;
use anyhow::Result;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};
use std::io::Write;
use typomine_text::printable_json;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn write(files: &[CheckedFile], out: &mut dyn Write) -> Result<()> {
    let rules = [FindingKind::Word, FindingKind::Phrase]
        .map(|kind| json!({"id": kind.as_ref(), "shortDescription": {"text": title(kind)}}));
    let results = files
        .iter()
        .flat_map(|file| positions(file).map(move |positioned| result(file, &positioned)));
    let log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": {
                "driver": {"name": "typomine", "version": env!("CARGO_PKG_VERSION"), "rules": rules}
            },
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
        }],
    });
    Ok(writeln!(out, "{}", printable_json(&serde_json::to_string_pretty(&log)?))?)
}

fn result(file: &CheckedFile, positioned: &Positioned<'_>) -> Value {
    let Positioned { finding, column, end_column, .. } = positioned;
    let artifact = json!({"uri": percent_encode(&file.project_path, ESCAPED_IN_URI).to_string()});
    let region = json!({"startLine": finding.line, "startColumn": column, "endColumn": end_column});
    let mut result = json!({
        "ruleId": finding.kind.as_ref(),
        "level": "warning",
        "message": {"text": message(finding)},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
    });
    // A deletion also removes a space or a line outside the region, so only the patch offers it.
    let fix =
        finding.corrections.first().filter(|right| finding.is_automatic() && !right.is_empty());
    if let Some(right) = fix {
        let replacement = json!({"deletedRegion": region, "insertedContent": {"text": right}});
        result["fixes"] = json!([{
            "description": {"text": format!("Replace with `{right}`")},
            "artifactChanges": [{"artifactLocation": artifact, "replacements": [replacement]}],
        }]);
    }
    result
}
