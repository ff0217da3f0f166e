//! What a project has accepted: the words, lines and paths that its own files tell checkers to
//! leave alone.
//!
//! Each configuration file holds for its folder and everything below it, and they all add up.

mod attributes;
mod codespell;
mod in_file;
mod ini;
mod inline;
mod reader;
mod rules;
mod typos;

use super::Files;
use anyhow::Result;
use attributes::Attributes;
use in_file::AcceptedInFile;
use reader::Reader;
use rules::Rules;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::path::Path;
use typomine_text::Exclusion;
use typomine_text::prose::FileKind;
use typomine_text::word_file;

/// The files that hold nothing but a checker's configuration, and so may list misspellings.
const OWN_FILES: [&str; 5] =
    [".valid-words", ".codespellrc", "typos.toml", "_typos.toml", ".typos.toml"];

/// The files that hold other settings too, each with some marker texts. A file is parsed only if it
/// contains one of its markers.
const SHARED_FILES: [(&str, &[&str]); 4] = [
    (".gitattributes", &["linguist-"]),
    ("setup.cfg", &["[codespell]"]),
    ("pyproject.toml", &["tool.codespell", "tool.typos", "[tool]"]),
    ("Cargo.toml", &["metadata.typos"]),
];

/// The program that a configuration was written for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Checker {
    #[default]
    Typomine,
    Codespell,
    Typos,
}

impl Checker {
    /// Whether this checker follows what was written for `other`. typomine follows them all.
    fn follows(self, other: Self) -> bool {
        self == Self::Typomine || self == other
    }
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
        let mut problems = std::mem::take(&mut accepted.problems);
        problems.retain(|problem| !accepted.is_someone_elses(&problem.path));
        Self { problems, ..accepted }
    }

    /// Whether a configuration file is in an excluded or vendored folder, where its faults do not
    /// matter.
    fn is_someone_elses(&self, path: &str) -> bool {
        // Test a made-up file beside it, since a pattern such as `*.toml` may exclude the
        // configuration file and not its folder.
        let neighbour = format!("{}_", split(path).0);
        self.exclusion(&neighbour).is_some()
            || FileKind::of(path).is_vendored && !self.denies(path, Exclusion::Vendored)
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
                if OWN_FILES.contains(&split(path).1)
                    || path.ends_with(".valid-words")
                    || self.word_lists.contains(path)
                {
                    return Some(Exclusion::WordList);
                }
                self.is_skipped(path, Checker::Typomine).then_some(Exclusion::Configured)
            },
        )
    }

    /// Whether the project says that this exclusion does not apply to the file, as
    /// `-linguist-vendored` does.
    pub fn denies(&self, path: &str, exclusion: Exclusion) -> bool {
        self.attributes.state(path, exclusion) == Some(false)
    }

    /// Whether a configuration that holds for this path could not be followed in full. Any word of
    /// the file may then have been accepted.
    pub fn is_in_doubt(&self, path: &str) -> bool {
        self.problems.iter().any(|problem| path.starts_with(split(&problem.path).0))
    }

    /// Whether the project has accepted this word for the whole tree.
    pub fn accepts_word(&self, word: &str) -> bool {
        self.in_file("", word.as_bytes()).accepts(&(0..word.len()))
    }

    /// What the project has accepted in one file, whose text is given.
    pub fn in_file<'a>(&'a self, path: &str, text: &'a [u8]) -> AcceptedInFile<'a> {
        self.in_file_for(Checker::Typomine, path, text)
    }

    /// Like [`Self::in_file`], but with only what this checker reads of the project's
    /// configuration.
    pub fn in_file_for<'a>(
        &'a self,
        checker: Checker,
        path: &str,
        text: &'a [u8],
    ) -> AcceptedInFile<'a> {
        let rules = self
            .rules_for(path)
            .filter(|(rules, inner)| checker.follows(rules.checker) && rules.applies_to(inner));
        AcceptedInFile::new(rules.map(|(rules, _)| rules).collect(), checker, text)
    }

    /// Whether a configuration of this checker, in any folder, tells it to skip a file.
    pub fn is_skipped(&self, path: &str, checker: Checker) -> bool {
        self.rules_for(path)
            .any(|(rules, inner)| checker.follows(rules.checker) && rules.skips(inner))
    }

    /// Whether the checker surely skips a file when it runs at the root, where it reads only the
    /// root's configuration.
    pub fn is_skipped_at_root(&self, path: &str, checker: Checker) -> bool {
        self.root_rules().any(|rules| rules.checker == checker && rules.skips(path))
    }

    /// Whether this checker, or with `None` any, is told to read hidden files.
    pub fn reads_hidden(&self, checker: Option<Checker>) -> bool {
        self.root_rules()
            .any(|rules| rules.reads_hidden && checker.is_none_or(|named| named == rules.checker))
    }

    /// Whether typos is told to read the files that git ignores.
    pub fn reads_ignored(&self) -> bool {
        self.root_rules().any(|rules| rules.reads_ignored)
    }

    /// The names of the built-in lists that codespell loads, such as `clear` and `rare`.
    pub fn codespell_lists(&self) -> Vec<&str> {
        let chosen = self.root_rules().find_map(|rules| rules.own_lists.as_deref());
        chosen.unwrap_or("clear,rare").split(',').map(str::trim).collect()
    }

    fn root_rules(&self) -> impl Iterator<Item = &Rules> {
        self.by_folder.get("").into_iter().flatten()
    }

    /// The rules of the folders above a file, each with the file's path from that folder.
    fn rules_for<'a, 'p>(&'a self, path: &'p str) -> impl Iterator<Item = (&'a Rules, &'p str)> {
        folders_of(path).flat_map(move |(folder, inner)| {
            self.by_folder.get(folder).into_iter().flatten().map(move |rules| (rules, inner))
        })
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
