//! What a project has accepted: the words, lines and paths that its own files tell checkers to
//! leave alone.
//!
//! Each configuration file holds for its folder and everything below it, and they all add up.

mod addition;
mod attributes;
mod codespell;
mod cspell;
mod in_file;
mod ini;
mod inline;
mod own;
mod python_pattern;
mod reader;
mod rules;
mod toml_table;
mod typos;

pub use addition::with_entry;
pub use own::Configuration;

use super::Files;
use crate::FindingKind;
use anyhow::{Context, Result};
use attributes::Attributes;
use ignore::gitignore::Gitignore;
use in_file::AcceptedInFile;
use reader::Reader;
use rules::Rules;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use typomine_text::Exclusion;
use typomine_text::prose::FileKind;
use typomine_text::word_file;

/// The name of typomine's own configuration.
pub const OWN_FILE: &str = ".typomine.toml";

/// The files that hold nothing but a checker's configuration, and so may list misspellings.
const OWN_FILES: [&str; 12] = [
    OWN_FILE,
    ".valid-words",
    ".codespellrc",
    "typos.toml",
    "_typos.toml",
    ".typos.toml",
    "cspell.json",
    ".cspell.json",
    "cSpell.json",
    "cspell.jsonc",
    ".cspell.jsonc",
    "cspell.config.json",
];

/// The files that hold other settings too, each with some marker texts. A file is parsed only if it
/// contains one of its markers.
const SHARED_FILES: [(&str, &[&str]); 5] = [
    (".gitattributes", &["linguist-", "[attr]"]),
    (".ignore", &[""]),
    ("setup.cfg", &["[codespell]"]),
    ("pyproject.toml", &["tool.codespell", "tool.typos", "tool.typomine", "[tool]"]),
    ("Cargo.toml", &["metadata.typos", "metadata.typomine", "metadata]"]),
];

/// The folders in which projects keep the configuration of other checkers, out of the way. Such a
/// configuration holds for the folder above.
const SETTINGS_FOLDERS: [&str; 4] = [".github/linters/", ".github/", ".config/", ".vscode/"];

/// What holds for a tree apart from its own files.
#[derive(Debug, Clone, Default)]
pub struct Overrides {
    /// The flags of the command line, which override every file.
    pub flags: Configuration,
    /// A file that is read in place of typomine's configuration at the top of the tree.
    pub file: Option<PathBuf>,
    /// The user's own file of accepted words. It need not exist.
    pub user_file: Option<PathBuf>,
}

/// Where git finds attributes outside the tree, and how it matches their patterns.
#[derive(Default)]
pub struct OuterAttributes {
    /// The user's file, which every other overrides.
    pub personal: Option<PathBuf>,
    /// The repository's `info/attributes`, which overrides every other.
    pub local: Option<PathBuf>,
    pub ignores_case: bool,
}

/// The program that a configuration was written for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Checker {
    #[default]
    Typomine,
    Codespell,
    Typos,
    Cspell,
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
    /// The folder that the configuration holds for, with a final slash.
    pub folder: String,
    pub cause: String,
    /// Whether it is typomine's own configuration.
    pub is_own: bool,
    /// Whether the file is at fault. Otherwise it asks for something that typomine cannot do.
    pub is_broken: bool,
}

#[derive(Default)]
pub struct Accepted {
    /// The rules of each folder, by its path with a final slash. The root's path is empty.
    by_folder: FxHashMap<String, Vec<Rules>>,
    attributes: Attributes,
    /// The patterns of each folder's `.ignore` file.
    dot_ignores: FxHashMap<String, Gitignore>,
    /// The rules of the flags, which override those of every folder.
    flags: Rules,
    /// The paths of the files that a configuration names as its lists of words or lines.
    word_lists: FxHashSet<String>,
    pub problems: Vec<Problem>,
}

impl Accepted {
    /// Reads the configuration of a tree. If the tree is on disk at `root`, the files that git
    /// ignores and those behind links are read too. The file `unheard` is read as empty. A fault in
    /// `overrides` is an error, and one in the tree's own files is among the `problems`.
    pub fn read(
        files: &dyn Files,
        root: Option<&Path>,
        unheard: Option<&str>,
        overrides: &Overrides,
        outer: &OuterAttributes,
    ) -> Result<Self> {
        let reader = Reader { files, root, unheard };
        let listed = files.paths().iter().map(String::as_str);
        let listed = listed.filter(|path| Self::is_configuration(path));
        let mut accepted = Self { flags: own::rules(&overrides.flags)?, ..Self::default() };
        let attributes_in = |file: &Option<PathBuf>| word_file::read_text(file.as_ref()?).ok();
        accepted.attributes.ignores_case = outer.ignores_case;
        accepted.attributes.add("", &attributes_in(&outer.personal).unwrap_or_default());
        for path in listed.chain(file_names()).collect::<BTreeSet<_>>() {
            accepted.add(path, &reader, overrides.file.is_some());
        }
        accepted.attributes.add_overriding(&attributes_in(&outer.local).unwrap_or_default());
        accepted.add_outer_files(overrides, root)?;
        let mut problems = std::mem::take(&mut accepted.problems);
        problems.retain(|problem| !accepted.is_someone_elses(&problem.path));
        Ok(Self { problems, ..accepted })
    }

    /// Whether a file has the name of one that may hold configuration.
    fn is_configuration(path: &str) -> bool {
        let name = split(path).1;
        file_names().any(|known| known == name)
    }

    /// The paths at which a folder may have configuration files.
    pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let folder = folder.to_owned();
        file_names().map(move |name| folder.join(name))
    }

    /// The subfolders of a folder whose configuration holds for the folder itself.
    pub fn settings_folders_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
        SETTINGS_FOLDERS.iter().map(|name| folder.join(name)).filter(|inner| inner.is_dir())
    }

    /// The paths of the files that a configuration names as its lists of words or lines.
    pub fn word_lists(&self) -> impl Iterator<Item = &String> {
        self.word_lists.iter()
    }

    fn add_outer_files(&mut self, overrides: &Overrides, root: Option<&Path>) -> Result<()> {
        let cannot_read = |file: &Path| format!("cannot read the configuration {}", file.display());
        let at_root = self.by_folder.entry(String::new()).or_default();
        if let Some(file) = overrides.user_file.as_deref().filter(|file| file.is_file()) {
            let rules = word_file::read_text(file).and_then(|text| own::read_users(&text));
            at_root.push(rules.with_context(|| cannot_read(file))?);
        }
        if let Some(file) = &overrides.file {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let rules = word_file::read_text(file).and_then(|text| own::read(&name, &text));
            at_root.extend(rules.with_context(|| cannot_read(file))?);
            let place = file.canonicalize().unwrap_or_default();
            let in_tree = root.and_then(|root| place.strip_prefix(root).ok());
            let own_file =
                in_tree.map(super::decoded_path).filter(|_| !Self::is_configuration(&name));
            self.word_lists.extend(own_file);
        }
        Ok(())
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

    /// Adds what one file says. With `is_root_replaced`, typomine's own configuration at the top
    /// of the tree is passed over.
    fn add(&mut self, path: &str, reader: &Reader<'_>, is_root_replaced: bool) {
        let (folder, name) = split(path);
        let is_own_file = name == OWN_FILE;
        let text = match reader.text(path) {
            Ok(Some(text)) => text,
            Ok(None) => return,
            Err(error) => return self.add_rules(path, folder, is_own_file, Err(error)),
        };
        let is_of_no_interest = |(shared, signs): &(&str, &[&str])| {
            name == *shared && !signs.iter().any(|sign| text.contains(sign))
        };
        if SHARED_FILES.iter().any(is_of_no_interest) {
            return;
        }
        let holds_own = is_own_file || own::is_shared_file(name) && text.contains("typomine");
        if holds_own && !(is_root_replaced && folder.is_empty()) {
            self.add_rules(path, folder, true, own::read(name, &text));
        }
        match name {
            OWN_FILE => {}
            ".gitattributes" => self.attributes.add(folder, &text),
            ".ignore" => {
                let patterns = own::patterns(&Vec::from_iter(text.lines()));
                self.dot_ignores.extend(patterns.map(|patterns| (folder.to_owned(), patterns)));
            }
            ".valid-words" => {
                let mut rules = Rules::new(Checker::Typomine);
                rules.words.extend(word_file::words(&text));
                self.add_rules(path, folder, false, Ok(vec![rules]));
            }
            _ => {
                let above = SETTINGS_FOLDERS.iter().find_map(|settings| {
                    folder.strip_suffix(settings).filter(|above| split(above).1.is_empty())
                });
                let rules = rules_of_other_checkers(path, &text, reader);
                self.add_rules(path, above.unwrap_or(folder), false, rules);
            }
        }
    }

    fn add_rules(&mut self, path: &str, folder: &str, is_own: bool, read: Result<Vec<Rules>>) {
        let problem = |(cause, is_broken)| Problem {
            path: path.into(),
            folder: folder.into(),
            cause,
            is_own,
            is_broken,
        };
        let all = read.unwrap_or_else(|error| {
            let cause = format!("{error:#}");
            // A fault in the syntax of a shared file is found once for each checker.
            if !self.problems.iter().any(|known| known.path == path && known.cause == cause) {
                self.problems.push(problem((cause, true)));
            }
            Vec::new()
        });
        for mut rules in all {
            self.word_lists.extend(rules.list_files.drain(..));
            self.problems.extend(rules.problems.drain(..).map(problem));
            self.by_folder.entry(folder.to_owned()).or_default().push(rules);
        }
    }

    /// Why the project wants nothing reported in the file at this path, if it does.
    pub fn exclusion(&self, path: &str) -> Option<Exclusion> {
        if let Some(is_included) = self.includes(path) {
            return (!is_included).then_some(Exclusion::Configured);
        }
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

    /// Whether typomine's own configuration includes the file, or excludes it, or with `None` does
    /// neither.
    fn includes(&self, path: &str) -> Option<bool> {
        self.rules_for(path).rev().find_map(|(rules, inner)| rules.includes(inner))
    }

    /// Whether the project says that this exclusion does not apply to the file, as `include` and
    /// `-linguist-vendored` do.
    pub fn denies(&self, path: &str, exclusion: Exclusion) -> bool {
        self.includes(path) == Some(true) || self.attributes.state(path, exclusion) == Some(false)
    }

    /// Whether a configuration that holds for this path could not be followed in full. Any word of
    /// the file may then have been accepted.
    pub fn is_in_doubt(&self, path: &str) -> bool {
        self.problems.iter().any(|problem| path.starts_with(&problem.folder))
    }

    fn is_in_dot_ignore(&self, path: &str) -> bool {
        folders_of(path).any(|(folder, inner)| {
            let patterns = self.dot_ignores.get(folder);
            patterns.is_some_and(|patterns| rules::closeness(patterns, inner).is_some())
        })
    }

    /// Whether mistakes of this kind are reported in a file.
    pub fn wants(&self, path: &str, kind: FindingKind) -> bool {
        self.rules_for(path).rev().find_map(|(rules, _)| rules.only).is_none_or(|only| only == kind)
    }

    /// The least probability of a mistake that is reported in a file, if the project has set one.
    pub fn min_probability(&self, path: &str) -> Option<f64> {
        self.rules_for(path).rev().find_map(|(rules, _)| rules.min_probability)
    }

    /// Whether the name of a file is not to be checked.
    pub fn skips_name(&self, path: &str) -> bool {
        self.rules_for(path).any(|(rules, inner)| rules.skips_names && rules.applies_to(inner))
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
        self.rules_for(path).any(|(rules, inner)| {
            checker.follows(rules.checker)
                && (rules.skips(inner) || rules.follows_dot_ignore && self.is_in_dot_ignore(path))
        })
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

    /// The rules that hold for a file, the weakest first, each with the file's path from its folder.
    fn rules_for<'a, 'p>(
        &'a self,
        path: &'p str,
    ) -> impl DoubleEndedIterator<Item = (&'a Rules, &'p str)> {
        let of_folders = folders_of(path).flat_map(move |(folder, inner)| {
            self.by_folder.get(folder).into_iter().flatten().map(move |rules| (rules, inner))
        });
        of_folders.chain([(&self.flags, path)])
    }
}

/// The names of all the files that may hold configuration.
fn file_names<'a>() -> impl Iterator<Item = &'a str> {
    OWN_FILES.into_iter().chain(SHARED_FILES.map(|(name, _)| name))
}

/// Reads what a file says for codespell, typos or cspell.
fn rules_of_other_checkers(path: &str, text: &str, reader: &Reader<'_>) -> Result<Vec<Rules>> {
    let (folder, name) = split(path);
    Ok(match name {
        ".codespellrc" | "setup.cfg" => vec![codespell::from_ini(text, folder, reader)?],
        "pyproject.toml" => {
            let mut all = typos::read(text, &[&["tool", "typos"]])?;
            all.extend(codespell::from_toml(text, folder, reader)?);
            all
        }
        "Cargo.toml" => typos::read(
            text,
            &[&["workspace", "metadata", "typos"], &["package", "metadata", "typos"]],
        )?,
        _ if name.contains(".json") => vec![cspell::read(text, folder, reader)?],
        _ => typos::read(text, &[&[]])?,
    })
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
