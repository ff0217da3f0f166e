//! A Weirpack for Harper: a zip archive of a manifest, and one rule in the language Weir for each
//! phrase.

use super::pattern::check_words;
use super::zip;
use crate::export::formats::{Target, quoted, shell_word};
use crate::export::{Export, Misspelling};
use anyhow::Result;
use serde_json::json;
use std::io::Write;
use std::path::Path;

pub struct Harper;

impl Target for Harper {
    fn check(&self, phrase: &Misspelling) -> Result<(), &'static str> {
        check_words(phrase)?;
        // Leave out a phrase that Harper might not parse, since one bad rule makes it refuse the
        // whole pack.
        match phrase.word.bytes().all(|byte| byte.is_ascii_lowercase() || b" '".contains(&byte)) {
            true => Ok(()),
            false => Err("Harper's rules take only words of English letters"),
        }
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        // Harper demands these four keys. Nothing is known of the licence of the user's histories.
        let manifest = json!({
            "author": "typomine",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "Phrases that programmers have fixed, and that are wrong wherever they stand",
            "license": "NOASSERTION",
        });
        let mut files = vec![("manifest.json".to_owned(), manifest.to_string())];
        files.extend(export.misspellings.iter().map(|phrase| (file_name(phrase), rule(phrase))));
        zip::write(&files, out)
    }

    fn how_to_load(&self, file: &Path) -> Option<String> {
        Some(format!("load it with: harper-cli lint --weirpacks {} FILE...", shell_word(file)))
    }
}

/// The name of a phrase's file. Harper names a rule after its file, and a name must not be that of
/// one of its own rules.
fn file_name(phrase: &Misspelling) -> String {
    format!("Typomine_{}.weir", phrase.word.replace(' ', "_").replace('\'', "-"))
}

fn rule(phrase: &Misspelling) -> String {
    let wrong = &phrase.word;
    let offered = phrase.offered();
    let corrections: Vec<String> = offered.iter().map(|right| quoted(right)).collect();
    let expression = match wrong.contains('\'') {
        true => format!("[({wrong}), ({})]", wrong.replace('\'', "’")),
        false => format!("({wrong})"),
    };
    format!(
        "expr main {expression}\n\n\
         let message \"Use `{}` instead of `{wrong}`.\"\n\
         let description \"Corrects `{wrong}`, which is wrong wherever it stands.\"\n\
         let kind \"Grammar\"\n\
         let becomes [{}]\n",
        offered.join("` or `"),
        corrections.join(", ")
    )
}
