//! The layout of the GitHub Typo Corpus: a line of JSON for each change, with its line pairs.

use super::{Export, Misspelling, Target};
use crate::export::repository::repository_url;
use crate::model::FixedLine;
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::io::Write;
use typomine_text::printable_json;

const TYPO_FROM: f64 = 0.5;

pub struct TypoCorpus;

impl Target for TypoCorpus {
    fn check(&self, misspelling: &Misspelling) -> Result<(), &'static str> {
        if misspelling.fixes() == 0 {
            Err("this format needs an example fix, and the database has none")
        } else {
            Ok(())
        }
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let confidences: HashMap<_, _> = export
            .entries()
            .map(|entry| ((&entry.misspelling, &entry.correction), entry.confidence))
            .collect();
        // One line may hold several fixes.
        let edit = |fixes: &[FixedLine]| {
            let known =
                fixes.iter().filter_map(|f| confidences.get(&(&f.misspelling, &f.correction)));
            let confidence = known.copied().fold(0.0, f64::max);
            let side = |text: &str| json!({ "text": text, "path": fixes[0].path, "lang": "eng" });
            json!({
                "src": side(&fixes[0].old_line),
                "tgt": side(&fixes[0].new_line),
                "is_typo": confidence >= TYPO_FROM,
                "prob_typo": confidence,
            })
        };
        for lines in export.lines.chunk_by(|a, b| a.change_id == b.change_id) {
            let edits: Value = lines.chunk_by(|a, b| place(a) == place(b)).map(edit).collect();
            let change = json!({
                "repo": lines[0].project.as_deref().unwrap_or_default(),
                "commit": lines[0].commit.as_deref().unwrap_or_default(),
                "message": lines[0].log,
                "edits": edits,
                "repo_url": repository_url(lines[0].url.as_deref(), lines[0].origin.as_deref()),
            });
            writeln!(out, "{}", printable_json(&change.to_string()))?;
        }
        Ok(())
    }
}

fn place(line: &FixedLine) -> (&str, i64, &str, &str) {
    (&line.path, line.line, &line.old_line, &line.new_line)
}
