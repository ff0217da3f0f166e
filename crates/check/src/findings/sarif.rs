//! Findings as a SARIF 2.1.0 log, which code hosts and editors read.

use super::position::{Positioned, positions};
use super::{CheckedFile, message, title};
use crate::FindingKind;
use anyhow::Result;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use std::io::Write;
use std::ops::Range;
use typomine_text::printable_json;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

const HELP: &str = "Correct the text, or run `typomine check --write` for the clear cases. If the text \
    is right, add it to `accept` in .typomine.toml, or put `typomine:ignore` on its line.";

const ESCAPED_IN_URI: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub fn write(files: &[CheckedFile], out: &mut dyn Write) -> Result<()> {
    let rules = [FindingKind::Word, FindingKind::Phrase].map(rule);
    let results = files.iter().flat_map(|file| {
        let mut fingerprints = Fingerprints::default();
        positions(file).map(move |positioned| {
            result(file, &positioned, &fingerprints.next(&file.text, &positioned))
        })
    });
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

fn rule(kind: FindingKind) -> Value {
    let description = match kind {
        FindingKind::Word => {
            "A word is likely a slip of another, going by how people misspell and \
            by how this project uses both."
        }
        FindingKind::Phrase => {
            "Each word is spelled correctly, but one is doubled, missing or \
            wrong in its sentence."
        }
    };
    json!({
        "id": kind.as_ref(),
        "shortDescription": {"text": title(kind)},
        "fullDescription": {"text": description},
        "help": {"text": HELP},
    })
}

/// Gives each finding of a file a name by which a code host knows it again after lines have moved.
#[derive(Default)]
struct Fingerprints {
    /// How many findings so far had each hash.
    seen: FxHashMap<u64, usize>,
    /// The last line that was hashed, and its hash.
    line: (Range<usize>, u64),
}

impl Fingerprints {
    /// The hash of the mistake and its line, with a number that tells equal ones apart.
    fn next(&mut self, text: &[u8], positioned: &Positioned<'_>) -> String {
        if self.line.0 != positioned.line {
            self.line =
                (positioned.line.clone(), xxh3_64(text[positioned.line.clone()].trim_ascii()));
        }
        let hash = xxh3_64_with_seed(positioned.finding.text.as_bytes(), self.line.1);
        let count = self.seen.entry(hash).or_default();
        *count += 1;
        format!("{hash:016x}:{count}")
    }
}

fn result(file: &CheckedFile, positioned: &Positioned<'_>, fingerprint: &str) -> Value {
    let Positioned { finding, column, end_column, .. } = positioned;
    let artifact = json!({"uri": percent_encode(&file.project_path, ESCAPED_IN_URI).to_string()});
    let region = json!({
        "startLine": finding.line,
        "startColumn": column,
        "endLine": finding.line,
        "endColumn": end_column,
    });
    let mut result = json!({
        "ruleId": finding.kind.as_ref(),
        "level": "warning",
        "message": {"text": message(finding)},
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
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
