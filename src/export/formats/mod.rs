//! One file for each format, behind [`Target`].

mod codespell;
mod cspell;
mod csv;
mod json;
mod lintian;
mod row;
mod safety;
#[cfg(test)]
mod tests;
mod typo_corpus;
mod typos;
mod typos_words;
mod vale;
mod vim;

use super::misspelling::Misspelling;
use super::{Export, Selection};
use anyhow::Result;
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
    /// Every column of the dictionary
    Csv,
    /// Every column of the dictionary
    Json,
    /// The corrected lines, as JSON Lines in the layout of the GitHub Typo Corpus
    TypoCorpus,
}

impl Format {
    pub(super) fn target(self) -> &'static dyn Target {
        match self {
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
        }
    }

    pub fn needs_lines(self) -> bool {
        self.target().needs_lines()
    }

    /// What the export would override in the checker, if the selection does nothing about it.
    pub fn caution(self, selection: &Selection) -> Option<&'static str> {
        self.target().caution(selection)
    }

    /// How to put the export to use, given where it was saved.
    pub fn how_to_load(self, file: Option<&Path>) -> Option<String> {
        self.target().how_to_load(file.unwrap_or(Path::new("FILE")))
    }
}

pub(super) trait Target {
    /// Gives the reason if the format cannot express the entry.
    fn check(&self, _entry: &Misspelling) -> Result<(), &'static str> {
        Ok(())
    }

    /// Gives the reason if the checker would load the entry, but its maintainers refuse it.
    fn check_contribution(&self, _entry: &Misspelling) -> Result<(), &'static str> {
        Ok(())
    }

    /// Whether it writes the corrected lines, which are otherwise not read.
    fn needs_lines(&self) -> bool {
        false
    }

    /// Every entry of `export` has passed [`Target::check`].
    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()>;

    /// Nothing for formats that are data.
    fn how_to_load(&self, _file: &Path) -> Option<String> {
        None
    }

    fn caution(&self, _selection: &Selection) -> Option<&'static str> {
        None
    }
}

/// A string of JSON, which is also one of TOML and YAML.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// A path as one argument of a POSIX shell, never taken for an option.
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
