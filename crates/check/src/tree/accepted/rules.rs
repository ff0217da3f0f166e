//! What one configuration file accepts, in a form that is the same for every checker.

use super::{Checker, folders_of};
use crate::FindingKind;
use gix::bstr::ByteSlice;
use gix::glob::wildmatch;
use ignore::gitignore::Gitignore;
use regex::bytes::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::ops::Range;
use typomine_text::{decode, word_file::fold};

/// How far a name or compound is followed on either side of a word. Longer runs are data.
const REACH: usize = 128;

/// This many phrases are compiled into one pattern, which keeps it under the limit on its size.
const PHRASES_PER_PATTERN: usize = 100;

/// The globs of the names of one of typos' types of files.
#[derive(Clone)]
pub struct FileType(pub globset::GlobSet);

impl FileType {
    /// Whether the file at this path is of the type. A template such as `a.py.in` has the type of
    /// the file that is made from it.
    fn holds(&self, path: &str) -> bool {
        let name = super::split(path).1;
        self.0.is_match(name) || self.0.is_match(name.trim_end_matches(".in"))
    }
}

#[derive(Default)]
pub struct Rules {
    pub checker: Checker,
    /// The files that these rules are for. `None` stands for all files.
    pub only_type: Option<FileType>,
    /// Whether the files that these rules are for are not to be checked at all.
    pub skips_all: bool,
    /// The types of files that are checked in spite of `skips_all`.
    pub checked_types: Vec<FileType>,
    /// Whether the names of files are not to be checked.
    pub skips_names: bool,
    /// The shell patterns of codespell's `skip`, in which `*` also matches a slash.
    pub skipped_globs: Vec<String>,
    pub excluded_paths: Option<Gitignore>,
    pub included_paths: Option<Gitignore>,
    pub only: Option<FindingKind>,
    pub min_probability: Option<f64>,
    pub reads_hidden: bool,
    pub reads_ignored: bool,
    /// Whether typos skips the paths that `.ignore` files name.
    pub follows_dot_ignore: bool,
    /// The spelling of English that corrections must have, such as `en-us`.
    pub locale: Option<String>,
    /// The project's own correction of each misspelling. An empty one means that it gives none.
    pub corrections: FxHashMap<String, String>,
    /// The built-in lists that codespell loads, separated by commas. `None` stands for its default.
    pub own_lists: Option<String>,
    /// The words that are accepted whatever their capitals. They are stored in lower case.
    pub words: FxHashSet<String>,
    /// The words and names that are accepted only as they are written here.
    pub exact: FxHashSet<String>,
    pub word_patterns: Vec<Regex>,
    pub name_patterns: Vec<Regex>,
    /// The patterns whose matches in a file's text are accepted whole.
    pub text_patterns: Vec<Regex>,
    /// The patterns whose matches in a single line are accepted whole.
    pub line_patterns: Vec<Regex>,
    /// The lines that are accepted whole, without the spaces at their end.
    pub lines: FxHashSet<Vec<u8>>,
    /// The paths of the files that the words and lines came from.
    pub list_files: Vec<String>,
    /// What could not be followed, each with whether the configuration is at fault.
    pub problems: Vec<(String, bool)>,
}

/// A word in a text, with the longer units that a configuration may name instead.
pub struct Spot<'a> {
    word: Cow<'a, str>,
    /// The name that holds the word, such as `max_lenght`.
    name: Cow<'a, str>,
    /// What codespell takes for the word, such as `non-desctructive`.
    compound: Cow<'a, str>,
}

impl<'a> Spot<'a> {
    pub fn at(text: &'a [u8], bytes: Range<usize>) -> Self {
        let widened = |joiners: &[u8]| {
            let joins = |byte: &&u8| byte.is_ascii_alphanumeric() || joiners.contains(byte);
            let before = text[..bytes.start].iter().rev().take(REACH).take_while(joins).count();
            let after = text[bytes.end..].iter().take(REACH).take_while(joins).count();
            decode(text[bytes.start - before..bytes.end + after].trim_with(|c| "'-".contains(c)))
        };
        Self { word: decode(&text[bytes.clone()]), name: widened(b"_"), compound: widened(b"_-'") }
    }
}

impl Rules {
    pub fn new(checker: Checker) -> Self {
        Self { checker, ..Self::default() }
    }

    /// Accepts each word in any case, and each phrase also where a line ends inside it.
    pub fn accept_words_and_phrases<'a>(&mut self, entries: impl Iterator<Item = &'a str>) {
        let (phrases, words): (Vec<String>, Vec<String>) =
            entries.map(fold).partition(|entry| entry.contains(char::is_whitespace));
        self.words.extend(words);
        for phrases in phrases.chunks(PHRASES_PER_PATTERN) {
            let sources = Vec::from_iter(phrases.iter().map(|phrase| phrase_pattern(phrase)));
            let pattern = self.compile(&format!("(?i){}", sources.join("|")), &phrases[0]);
            self.text_patterns.extend(pattern);
        }
    }

    /// Compiles a pattern that the user wrote as `written`, or notes the problem. Python knows
    /// look-around and back-references, so a pattern that fails here may be right for codespell.
    pub fn compile(&mut self, source: &str, written: &str) -> Option<Regex> {
        let compiled = Regex::new(source).inspect_err(|error| {
            let error = error.to_string();
            let cause = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            let problem = format!("the pattern {written} cannot be used: {cause}");
            self.problems.push((problem, self.checker != Checker::Codespell));
        });
        compiled.ok()
    }

    /// Whether these rules hold for the file at this path from their folder.
    pub fn applies_to(&self, path: &str) -> bool {
        self.only_type.as_ref().is_none_or(|file_type| file_type.holds(path))
    }

    /// Whether the file at this path from the rules' folder is not to be checked.
    pub fn skips(&self, path: &str) -> bool {
        let is_checked_type = || self.checked_types.iter().any(|checked| checked.holds(path));
        self.skips_all && self.applies_to(path) && !is_checked_type()
            || self.excluded_paths.as_ref().is_some_and(|paths| closeness(paths, path).is_some())
            || !self.skipped_globs.is_empty() && self.is_skipped_by_glob(path)
    }

    /// Whether `include` names the file, or `exclude` does, or with `None` neither. If both do, the
    /// pattern that names it more closely decides.
    pub fn includes(&self, path: &str) -> Option<bool> {
        let included = closeness(self.included_paths.as_ref()?, path);
        let excluded = closeness(self.excluded_paths.as_ref()?, path);
        included.or(excluded).map(|_| included > excluded)
    }

    /// Whether a skip pattern matches the file. codespell tries each pattern on the name and the
    /// path of the file and of each folder above it. The path starts with `./` or not, depending on
    /// how codespell was called.
    fn is_skipped_by_glob(&self, path: &str) -> bool {
        let dotted = format!("./{path}");
        let ends = dotted.match_indices('/').skip(1).map(|(slash, _)| slash).chain([dotted.len()]);
        let mut spellings =
            ends.flat_map(|end| [&dotted[..end], &dotted[2..end], super::split(&dotted[..end]).1]);
        spellings.any(|spelling| {
            let matches = |glob: &String| {
                wildmatch(glob.as_str().into(), spelling.into(), wildmatch::Mode::empty())
            };
            self.skipped_globs.iter().any(matches)
        })
    }

    pub fn accepts(&self, spot: &Spot<'_>) -> bool {
        let is_listed = |unit: &&Cow<'_, str>| {
            self.exact.contains(&***unit) || self.words.contains(&fold(unit))
        };
        [&spot.word, &spot.name, &spot.compound].iter().any(is_listed)
            || self.word_patterns.iter().any(|pattern| pattern.is_match(spot.word.as_bytes()))
            || self.name_patterns.iter().any(|pattern| pattern.is_match(spot.name.as_bytes()))
    }

    /// Adds the stretches of this text that the rules accept whole.
    pub fn add_stretches(&self, text: &[u8], stretches: &mut Vec<Range<usize>>) {
        let matches = self.text_patterns.iter().flat_map(|pattern| pattern.find_iter(text));
        stretches.extend(matches.map(|found| found.range()));
        if self.lines.is_empty() && self.line_patterns.is_empty() {
            return;
        }
        let mut start = 0;
        for whole in text.lines_with_terminator() {
            let line = whole.trim_ascii_end();
            if self.lines.contains(line) {
                stretches.push(start..start + line.len());
            }
            let matches = self.line_patterns.iter().flat_map(|pattern| pattern.find_iter(line));
            stretches.extend(matches.map(|found| start + found.start()..start + found.end()));
            start += whole.len();
        }
    }
}

/// How closely the patterns name a file, if they do: the length of the deepest part of its path that
/// one of them matches, and then the length of that pattern.
pub fn closeness(patterns: &Gitignore, path: &str) -> Option<(usize, usize)> {
    if patterns.is_empty() {
        return None;
    }
    let folders = folders_of(path).map(|(folder, _)| folder.trim_end_matches('/'));
    let parts = folders.rev().filter(|folder| !folder.is_empty());
    [path].into_iter().chain(parts).find_map(|part| {
        let found = patterns.matched(part, part.len() < path.len());
        Some((part.len(), found.inner().filter(|_| found.is_ignore())?.original().len()))
    })
}

/// The pattern of a phrase. Its words may be apart by spaces, by a line end with the marks of a
/// comment, or by the marks of emphasis.
fn phrase_pattern(phrase: &str) -> String {
    let edge = |end: Option<char>| match end {
        Some(letter) if letter.is_ascii_alphanumeric() => r"(?-u:\b)",
        _ => "",
    };
    let words = phrase.split_whitespace().map(|word| regex::escape(word).replace('\'', "['’]"));
    let words = Vec::from_iter(words).join(r"[*_]*[ \t\r\n][ \t\r\n/*#;%!>_-]*");
    format!("{}{words}{}", edge(phrase.chars().next()), edge(phrase.chars().next_back()))
}
