//! The formats of an export. Each has a file of its own, and implements [`Target`].

mod codespell;
mod cspell;
mod csv;
mod json;
mod lintian;
mod phrases;
mod row;
mod safety;
#[cfg(test)]
mod tests;
mod typo_corpus;
mod typos;
mod typos_words;
mod vale;
mod vim;

use super::Export;
use super::misspelling::Misspelling;
use anyhow::{Result, bail};
use std::io::Write;
use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// codespell's dictionary: wrong->right
    Codespell,
    /// A configuration file for typos
    Typos,
    /// typos' own words.csv, for contributing to it
    TyposWords,
    /// A configuration file for cspell
    Cspell,
    /// A substitution rule for Vale
    Vale,
    /// For spellintian and Linux's checkpatch: wrong||right
    Lintian,
    /// Abbreviations for Vim
    Vim,
    /// A Weirpack of rules for Harper; only with --phrases
    #[value(alias = "weirpack")]
    Harper,
    /// Every column of the dictionary, as CSV
    Csv,
    /// Every column of the dictionary, as JSON
    Json,
    /// The corrected lines, as JSON Lines in the layout of the GitHub Typo Corpus
    TypoCorpus,
    /// One edit on each line, as JSON Lines for training a model
    Examples,
}

impl Format {
    /// The writer of misspelled words in this format. It fails if the format cannot hold words.
    pub(super) fn for_words(self) -> Result<&'static dyn Target> {
        Ok(match self {
            Self::Codespell => &codespell::Codespell,
            Self::Typos => &typos::Typos,
            Self::TyposWords => &typos_words::TyposWords,
            Self::Cspell => &cspell::Cspell,
            Self::Vale => &vale::Vale,
            Self::Lintian => &lintian::Lintian,
            Self::Vim => &vim::Vim,
            Self::Csv => &csv::Csv,
            Self::Json => &json::Json,
            Self::TypoCorpus => &typo_corpus::TypoCorpus,
            Self::Examples => bail!("--format examples writes edits, not dictionary entries"),
            Self::Harper => bail!("--format harper holds only phrases; add --phrases"),
        })
    }

    /// The writer of phrases in this format. It fails if the format cannot hold phrases.
    pub(super) fn for_phrases(self) -> Result<&'static dyn Target> {
        Ok(match self {
            Self::Vale => &phrases::Vale,
            Self::Lintian => &phrases::Lintian,
            Self::Harper => &phrases::Harper,
            Self::Csv => &csv::Csv,
            Self::Json => &json::Json,
            _ => bail!(
                "this format cannot hold phrases; with --phrases, \
                 --format takes vale, lintian, harper, csv or json"
            ),
        })
    }

    /// Whether the format includes the corrected source lines, which must then be loaded.
    pub fn needs_lines(self) -> bool {
        self == Self::TypoCorpus
    }
}

/// The rules and the syntax of one format.
pub(super) trait Target {
    /// Gives the reason if the format cannot express the entry.
    fn check(&self, _entry: &Misspelling) -> Result<(), &'static str> {
        Ok(())
    }

    /// Gives the reason if the checker would load the entry, but its maintainers refuse it.
    fn check_contribution(&self, _entry: &Misspelling) -> Result<(), &'static str> {
        Ok(())
    }

    /// Writes the file. Every entry of `export` has passed [`Target::check`].
    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()>;

    /// How to put the export to use, given where it was saved. A format of data needs no advice.
    fn how_to_load(&self, _file: &Path) -> Option<String> {
        None
    }
}

/// Quotes the text as a string of JSON, which TOML and YAML read too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Quotes a path as one argument of a POSIX shell, which is never taken for an option.
fn shell_word(path: &Path) -> String {
    let mut text = path.display().to_string();
    if text.is_empty() || text.starts_with('-') {
        text.insert_str(0, "./");
    }
    match text.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c)) {
        true => text,
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
