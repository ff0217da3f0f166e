//! A substitution rule for Vale. Its keys are regular expressions, and unquoted YAML would
//! turn the correction `true` into 1.

use super::safety::with_either_apostrophe;
use super::{Export, Misspelling, Target, quoted};
use anyhow::Result;
use std::io::Write;
use std::path::Path;

const RULE: &str = "\
extends: substitution
message: \"Use '%s' instead of '%s'.\"
level: error
ignorecase: true
action:
  name: replace
swap:";

/// The longest key that is written, since longer ones need another syntax in YAML.
pub const KEY_BYTES: usize = 1000;

pub struct Vale;

impl Target for Vale {
    fn check(&self, misspelling: &Misspelling) -> Result<(), &'static str> {
        // Allow only plain words, which need no escaping in a regular expression.
        misspelling.check_words()?;
        if with_either_apostrophe(&misspelling.word).len() > KEY_BYTES {
            Err("too long for Vale")
        } else {
            Ok(())
        }
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "{RULE}{}", if export.misspellings.is_empty() { " {}" } else { "" })?;
        for misspelling in &export.misspellings {
            let rights = misspelling.offered().join("|");
            writeln!(
                out,
                "  {}: {}",
                quoted(&with_either_apostrophe(&misspelling.word)),
                quoted(&rights)
            )?;
        }
        Ok(())
    }

    fn how_to_load(&self, file: &Path) -> Option<String> {
        how_to_load(file, "styles/Typomine/Spelling.yml")
    }
}

/// Says how to load a rule. If `file` is no `.yml` file in a style's folder, the advice is to save
/// it as `usual`.
pub fn how_to_load(file: &Path, usual: &str) -> Option<String> {
    let settings = |file: &Path| {
        let style = file.parent().filter(|_| file.extension().is_some_and(|end| end == "yml"))?;
        let styles = style.parent().filter(|styles| *styles != Path::new(""));
        Some(format!(
            "load it with these lines in .vale.ini:\n  StylesPath = {}\n  [*]\n  BasedOnStyles = {}",
            styles.unwrap_or(Path::new(".")).display(),
            style.file_name()?.display()
        ))
    };
    settings(file)
        .or_else(|| Some(format!("save it as {usual}, and {}", settings(usual.as_ref())?)))
}
