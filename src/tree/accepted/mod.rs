//! What a project has accepted: the words, lines and paths that its own files tell checkers to
//! leave alone.
//!
//! Each configuration file holds for its folder and everything below it, and they all add up.

mod attributes;
mod codespell;
mod ini;
mod inline;
mod reader;
mod rules;
mod typos;

use super::Files;
use crate::model::Exclusion;
use crate::text::word_file;
use anyhow::Result;
use attributes::Attributes;
use reader::Reader;
use rules::{Rules, Spot};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

/// The files that hold nothing but a checker's configuration, and so may list misspellings.
const OWN_FILES: [&str; 5] =
    [".valid-words", ".codespellrc", "typos.toml", "_typos.toml", ".typos.toml"];

/// The files that hold other things too, each with the texts that show it to be of interest.
const SHARED_FILES: [(&str, &[&str]); 4] = [
    (".gitattributes", &["linguist-"]),
    ("setup.cfg", &["[codespell]"]),
    ("pyproject.toml", &["tool.codespell", "tool.typos", "[tool]"]),
    ("Cargo.toml", &["metadata.typos"]),
];

/// The program that a configuration was written for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Checker {
    Typomine,
    Codespell,
    Typos,
}

/// A configuration file that could not be followed, or not in full.
#[derive(Debug, Clone)]
pub struct Problem {
    pub path: String,
    pub cause: String,
    /// Whether the file is at fault. Otherwise it asks for something that typomine cannot do.
    pub is_broken: bool,
}

#[derive(Default)]
pub struct Accepted {
    /// The rules of each folder, by its path with a final slash. The root's path is empty.
    by_folder: FxHashMap<String, Vec<Rules>>,
    attributes: Attributes,
    /// The paths of the files that a configuration names as its lists of words or lines.
    word_lists: FxHashSet<String>,
    pub problems: Vec<Problem>,
}

impl Accepted {
    /// Reads the configuration of a tree. If the tree is on disk at `root`, the files that git
    /// ignores and those behind links are read too. The file `unheard` is read as empty.
    pub fn read(files: &dyn Files, root: Option<&Path>, unheard: Option<&str>) -> Self {
        let reader = Reader { files, root, unheard };
        let names = || OWN_FILES.into_iter().chain(SHARED_FILES.map(|(name, _)| name));
        let listed = files.paths().iter().map(String::as_str);
        let listed = listed.filter(|path| names().any(|name| split(path).1 == name));
        let mut accepted = Self::default();
        for path in listed.chain(names()).collect::<BTreeSet<_>>() {
            if let Err(error) = accepted.add(path, &reader) {
                let cause = format!("{error:#}");
                accepted.problems.push(Problem { path: path.into(), cause, is_broken: true });
            }
        }
        accepted
    }

    fn add(&mut self, path: &str, reader: &Reader<'_>) -> Result<()> {
        let (folder, name) = split(path);
        let Some(text) = reader.text(path)? else { return Ok(()) };
        let is_of_no_interest = |(shared, signs): &(&str, &[&str])| {
            name == *shared && !signs.iter().any(|sign| text.contains(sign))
        };
        let all = match name {
            _ if SHARED_FILES.iter().any(is_of_no_interest) => Vec::new(),
            ".gitattributes" => {
                self.attributes.add(folder, &text);
                Vec::new()
            }
            ".valid-words" => {
                let mut rules = Rules::new(Checker::Typomine);
                rules.words.extend(word_file::words(&text));
                vec![rules]
            }
            ".codespellrc" | "setup.cfg" => vec![codespell::from_ini(&text, folder, reader)?],
            "pyproject.toml" => {
                let mut all = typos::read(&text, &[&["tool", "typos"]])?;
                all.extend(codespell::from_toml(&text, folder, reader)?);
                all
            }
            "Cargo.toml" => typos::read(
                &text,
                &[&["workspace", "metadata", "typos"], &["package", "metadata", "typos"]],
            )?,
            _ => typos::read(&text, &[&[]])?,
        };
        for mut rules in all {
            self.word_lists.extend(rules.list_files.drain(..));
            let problem = |(cause, is_broken)| Problem { path: path.into(), cause, is_broken };
            self.problems.extend(rules.problems.drain(..).map(problem));
            self.by_folder.entry(folder.to_owned()).or_default().push(rules);
        }
        Ok(())
    }

    /// Why the project wants nothing reported in the file at this path, if it does.
    pub fn exclusion(&self, path: &str) -> Option<Exclusion> {
        let mut marked = attributes::NAMES.into_iter().map(|(_, exclusion)| exclusion);
        marked.find(|&exclusion| self.attributes.state(path, exclusion) == Some(true)).or_else(
            || {
                if OWN_FILES.contains(&split(path).1) || self.word_lists.contains(path) {
                    return Some(Exclusion::WordList);
                }
                let is_skipped = self.rules_for(path).any(|(rules, inner)| rules.skips(inner));
                is_skipped.then_some(Exclusion::Configured)
            },
        )
    }

    /// Whether the project says that the file is not what it seems, as `-linguist-vendored` does.
    pub fn denies(&self, path: &str, exclusion: Exclusion) -> bool {
        self.attributes.state(path, exclusion) == Some(false)
    }

    /// Whether a configuration that holds for this path could not be followed in full. Any word of
    /// the file may then have been accepted.
    pub fn is_in_doubt(&self, path: &str) -> bool {
        self.problems.iter().any(|problem| path.starts_with(split(&problem.path).0))
    }

    /// What has been accepted in one file, whose text is given.
    pub fn in_file<'a>(&'a self, path: &str, text: &'a [u8]) -> AcceptedInFile<'a> {
        let rules = self.rules_for(path).filter(|(rules, inner)| rules.applies_to(inner));
        AcceptedInFile::new(rules.map(|(rules, _)| rules).collect(), text)
    }

    /// The rules of the folders above a file, each with the file's path from that folder.
    fn rules_for<'a, 'p>(&'a self, path: &'p str) -> impl Iterator<Item = (&'a Rules, &'p str)> {
        folders_of(path).flat_map(move |(folder, inner)| {
            self.by_folder.get(folder).into_iter().flatten().map(move |rules| (rules, inner))
        })
    }
}

/// The rules that hold for one file, and the stretches of its text that are accepted whole.
pub struct AcceptedInFile<'a> {
    rules: Vec<&'a Rules>,
    text: &'a [u8],
    /// These are sorted, and do not overlap.
    stretches: Vec<Range<usize>>,
}

impl<'a> AcceptedInFile<'a> {
    fn new(rules: Vec<&'a Rules>, text: &'a [u8]) -> Self {
        let mut stretches = inline::stretches(text);
        rules.iter().for_each(|rules| rules.add_stretches(text, &mut stretches));
        stretches.retain(|stretch| !stretch.is_empty());
        stretches.sort_unstable_by_key(|stretch| stretch.start);
        stretches.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
            overlaps
        });
        Self { rules, text, stretches }
    }

    /// Whether the text at these bytes has been accepted.
    pub fn accepts(&self, bytes: &Range<usize>) -> bool {
        let next = self.stretches.partition_point(|stretch| stretch.end <= bytes.start);
        if self.stretches.get(next).is_some_and(|stretch| stretch.start < bytes.end) {
            return true;
        }
        !self.rules.is_empty() && {
            let spot = Spot::at(self.text, bytes.clone());
            self.rules.iter().any(|rules| rules.accepts(&spot))
        }
    }
}

/// Splits a path into its folder, with the final slash, and its name.
fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// Splits a path after each of its folders, starting with the root.
fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = (&str, &str)> {
    let ends = path.match_indices('/').map(|(slash, _)| slash + 1);
    [0].into_iter().chain(ends).map(|end| path.split_at(end))
}

#[cfg(test)]
mod tests;
