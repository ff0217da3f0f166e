//! Writes a configuration for cspell, with the misspellings as `flagWords`. A plain word list would
//! not do, since cspell would take them for valid words.

use super::{Export, Misspelling, Target, shell_word};
use anyhow::Result;
use serde_json::json;
use std::io::Write;
use std::path::Path;

pub struct Cspell;

impl Target for Cspell {
    fn check(&self, misspelling: &Misspelling) -> Result<(), &'static str> {
        misspelling.check_words()
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let flag = |misspelling: &Misspelling| {
            format!("{}->{}", misspelling.word, misspelling.offered().join(", "))
        };
        let flags: Vec<String> = export.misspellings.iter().map(flag).collect();
        // The directive keeps cspell from reporting the rest of this file.
        let settings =
            json!({ "version": "0.2", "description": "cspell:disable", "flagWords": flags });
        serde_json::to_writer_pretty(&mut *out, &settings)?;
        Ok(writeln!(out)?)
    }

    fn how_to_load(&self, file: &Path) -> Option<String> {
        // cspell picks its parser by the file's name.
        Some(match file.extension().is_some_and(|extension| extension == "json") {
            true => format!("load it with: cspell -c {} .", shell_word(file)),
            false => "save it as typomine.json, and load it with: cspell -c typomine.json .".into(),
        })
    }
}
