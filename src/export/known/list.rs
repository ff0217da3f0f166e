//! Another checker's list, from a file or from the installed checker.

use super::parse::{self, Listed, Syntax};
use super::{codespell, typos};
use crate::export::word_file::{content_lines, fold, read_text};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

/// The words that typos has decided are valid. They stand beside its `words.csv`.
const VALID_BESIDE_WORDS: [&str; 2] = ["allowed.csv", "english.csv"];

/// What `--new-to` and `audit` take: a file, or the name of an installed checker.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Dictionary {
    Codespell,
    Typos,
    File(PathBuf),
}

/// One list of another checker. Its words are in lower case.
#[derive(Default)]
pub struct List {
    pub name: String,
    /// The lines of the list, by their misspelling.
    pub flagged: BTreeMap<String, Listed>,
    /// The words that the list takes to be right: its corrections, and the words that it allows.
    pub valid: HashSet<String>,
    /// Whether its checker also flags a part of an identifier, as typos does `lenght` in
    /// `maxLenght`.
    pub flags_parts: bool,
    /// Whether it flags correct words by design, as codespell's lists for a dialect do `colour`.
    pub is_style: bool,
    /// The name by which codespell's option `builtin` chooses it, if it is one of codespell's own.
    pub builtin_name: Option<String>,
}

impl From<PathBuf> for Dictionary {
    fn from(path: PathBuf) -> Self {
        match path.to_str() {
            Some("codespell") => Self::Codespell,
            Some("typos") if !path.is_file() => Self::Typos,
            _ => Self::File(path),
        }
    }
}

impl Dictionary {
    /// Reads the dictionary's lists. The installed typos cannot print its list, so it is asked
    /// about `words`, and its configuration in `folder` is read as a second list.
    pub fn read<'a>(
        &self,
        folder: &Path,
        words: impl Iterator<Item = &'a str>,
    ) -> Result<Vec<List>> {
        match self {
            Self::Codespell => {
                let read = |path: &PathBuf| {
                    let file = path.file_name().unwrap_or_default().display();
                    let list = List::read(path, format!("codespell's {file}"))?;
                    let is_style = ["_usage", "_to_en"].iter().any(|kind| list.name.contains(kind));
                    let kind = path.file_stem().and_then(|stem| stem.to_str()?.split_once('_'));
                    let builtin_name = Some(kind.map_or("clear", |(_, kind)| kind).to_owned());
                    Ok(List { is_style, builtin_name, ..list })
                };
                codespell::files()?.iter().map(read).collect()
            }
            Self::Typos => {
                let own = List { flags_parts: true, ..List::of("typos", typos::ask(words)?) };
                let configured = typos::configuration(folder)?;
                Ok(vec![own, List::parse("the configuration of typos", &configured)?])
            }
            Self::File(path) => {
                let mut lists = vec![List::read(path, path.display().to_string())?];
                for path in self.valid_lists() {
                    lists.push(List::read_valid(&path)?);
                }
                Ok(lists)
            }
        }
    }

    /// The files that it may read, which no output should replace.
    pub fn files(&self, folder: &Path) -> Vec<PathBuf> {
        match self {
            Self::Codespell => Vec::new(),
            Self::Typos => typos::CONFIGURATIONS.iter().map(|name| folder.join(name)).collect(),
            Self::File(path) => [path.clone()].into_iter().chain(self.valid_lists()).collect(),
        }
    }

    fn valid_lists(&self) -> Vec<PathBuf> {
        match self {
            Self::File(path) if path.ends_with("words.csv") => {
                let beside = VALID_BESIDE_WORDS.iter().map(|name| path.with_file_name(name));
                beside.filter(|path| path.is_file()).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl List {
    fn of(name: &str, entries: Vec<Listed>) -> Self {
        let mut list = Self { name: name.to_owned(), ..Self::default() };
        for listed in entries {
            list.valid.extend(listed.corrections.iter().cloned());
            // typos' configuration allows a word by correcting it to itself.
            if listed.corrections != [listed.word.as_str()] {
                let merged = list.flagged.entry(listed.word.clone());
                merged.and_modify(|earlier| earlier.add(&listed)).or_insert(listed);
            }
        }
        list
    }

    /// Whether the checker uses the list unless it is told otherwise.
    pub fn is_default(&self) -> bool {
        self.builtin_name.as_deref().is_none_or(|name| ["clear", "rare"].contains(&name))
    }

    pub fn is_empty(&self) -> bool {
        self.flagged.is_empty() && self.valid.is_empty()
    }

    fn read(path: &Path, name: String) -> Result<Self> {
        read_text(path)
            .and_then(|text| Self::parse(&name, &text))
            .with_context(|| cannot_read(path))
    }

    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let flags_parts = !matches!(Syntax::of(text), Syntax::Arrows(_));
        Ok(Self { flags_parts, ..Self::of(name, parse::entries(text)?) })
    }

    /// Reads a list of valid words. A line may give a reason after its word: `thead,html tag`
    /// allows only `thead`.
    fn read_valid(path: &Path) -> Result<Self> {
        let text = read_text(path).with_context(|| cannot_read(path))?;
        let words = content_lines(&text).filter_map(|(_, line)| line.split(',').next());
        let valid = words.map(|word| fold(word.trim_matches('"'))).collect();
        Ok(Self { name: path.display().to_string(), valid, ..Self::default() })
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read the dictionary {}", path.display())
}
