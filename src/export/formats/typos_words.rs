//! typos' own `words.csv`: `wrong,right[,right]`, all in lower-case letters.

use super::typos::{Typos, safe_fix};
use super::{Export, Misspelling, Target};
use anyhow::Result;
use std::io::Write;
use std::path::Path;

pub struct TyposWords;

impl Target for TyposWords {
    fn check(&self, misspelling: &Misspelling) -> Result<(), &'static str> {
        Typos.check(misspelling)?;
        if !misspelling.offered().concat().to_lowercase().chars().all(char::is_alphabetic) {
            Err("typos' list takes only corrections made of letters")
        } else if misspelling.offered().len() == 1 && safe_fix(misspelling).is_none() {
            Err("not safe to rewrite, and typos always rewrites a word that has one correction")
        } else {
            Ok(())
        }
    }

    fn check_contribution(&self, misspelling: &Misspelling) -> Result<(), &'static str> {
        misspelling.check_english()
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        for misspelling in &export.misspellings {
            writeln!(
                out,
                "{},{}",
                misspelling.word,
                misspelling.offered().join(",").to_lowercase()
            )?;
        }
        Ok(())
    }

    fn how_to_load(&self, _file: &Path) -> Option<String> {
        let advice = "add its lines to crates/typos-dict/assets/words.csv in crate-ci/typos, \
                      and run: SNAPSHOTS=overwrite cargo test -p typos-dict";
        Some(advice.into())
    }
}
