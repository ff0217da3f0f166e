//! What stands around a word in its line and its file.

use super::cut::Form;
use super::text_files::is_own_writing;
use crate::differ::context::Scanner;
use crate::differ::files::{FileKind, is_test};
use crate::differ::language::Tally;
use crate::differ::tokens::{folded, tokenize};
use crate::lexicon;
use crate::model::Context;
use crate::text::{self, pattern};
use regex::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// A line that runs on for longer, on either side of the word, is minified or data.
const REACH: usize = 1500;

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Setting: u32 {
        /// Generated, vendored, translated or minified. Nothing else is then looked at.
        const NOT_OURS = 1;
        const TEST_FILE = 1 << 1;
        const PROSE_FILE = 1 << 2;
        const CODE = 1 << 3;
        const STRING = 1 << 4;
        /// `lenght` in `maxLenght`.
        const PART = 1 << 5;
        /// `acount` in `aCount`.
        const JOINED = 1 << 6;
        const ALL_CAPITALS = 1 << 7;
        /// A whole word with a capital that no sentence's start explains.
        const CAPITALISED = 1 << 8;
        /// An English word stands on one side, past a space.
        const BESIDE_WORD = 1 << 9;
        const BETWEEN_WORDS = 1 << 10;
        /// `the`, `of` or the like stands on one side.
        const BESIDE_SMALL_WORD = 1 << 11;
        const BESIDE_UNKNOWN = 1 << 12;
        /// It and a word beside it are capitalised, and that one is no common word.
        const BESIDE_NAME = 1 << 13;
        const QUOTED = 1 << 14;
        /// Punctuation binds it to code: `.word`, `--word`, `word(`, `word=`.
        const ATTACHED = 1 << 15;
        const HYPHENATED = 1 << 16;
        /// It is in a URL, a path or an e-mail address.
        const ADDRESS = 1 << 17;
        /// It follows `let`, `def` or the like, or is assigned to.
        const DECLARED = 1 << 18;
        const ENGLISH_LINE = 1 << 19;
        const FOREIGN_LINE = 1 << 20;
        /// The line or the file credits people.
        const CREDITS = 1 << 21;
        /// `nword` in `\nword`, or `word` in `%word`.
        const ESCAPED = 1 << 22;
        /// A digit touches it.
        const BESIDE_DIGIT = 1 << 23;
    }
}

/// Describes places of one file, which must come in order.
pub struct Surveyor<'a> {
    text: &'a [u8],
    kind: FileKind,
    of_file: Setting,
    /// The last place, and its line.
    last: (usize, u32),
}

impl<'a> Surveyor<'a> {
    pub fn new(path: &str, text: &'a [u8]) -> Self {
        let kind = FileKind::of(path);
        let mut of_file = Setting::empty();
        of_file.set(Setting::NOT_OURS, !is_own_writing(path, text));
        of_file.set(Setting::TEST_FILE, is_test(path));
        of_file.set(Setting::CREDITS, kind.lists_people);
        Self { text, kind, of_file, last: (0, 1) }
    }

    /// The line's number, and the setting.
    pub fn survey(&mut self, word: Range<usize>, form: Form) -> (u32, Setting) {
        let lines = memchr::memchr_iter(b'\n', &self.text[self.last.0..word.start]).count();
        self.last = (word.start, self.last.1 + lines as u32);
        let setting = match self.line_around(&word) {
            Some(line) if !self.of_file.contains(Setting::NOT_OURS) => {
                let [before, word, after] =
                    [line.start..word.start, word.clone(), word.end..line.end]
                        .map(|bytes| text::decode(&self.text[bytes]));
                self.of_file
                    | self.of_line(&[&*before, &word, &after].concat(), before.len())
                    | of_shape(&before, &word, form)
                    | of_punctuation(&before, &after)
                    | of_neighbours(&before, &word, &after)
            }
            _ => Setting::NOT_OURS,
        };
        (self.last.1, setting)
    }

    fn line_around(&self, word: &Range<usize>) -> Option<Range<usize>> {
        let (from, to) = (word.start.saturating_sub(REACH), self.text.len().min(word.end + REACH));
        let start = memchr::memrchr(b'\n', &self.text[from..word.start]).map(|at| from + at + 1);
        let end = memchr::memchr(b'\n', &self.text[word.end..to]).map(|at| word.end + at);
        Some(start.or((from == 0).then_some(0))?..end.or((to == self.text.len()).then_some(to))?)
    }

    fn of_line(&self, line: &str, at: usize) -> Setting {
        static CREDITS: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r"(?i-u)author|copyright|thanks|(?:reported|contributed|written|-)\s?by\b|et al\b",
            )
        });
        let context = Scanner::new(self.kind.syntax).scan(line).at(at);
        let mut tokens = Vec::new();
        tokenize(line, 0, &mut tokens);
        let tally = Tally::of(&tokens);
        let mut setting = match context {
            Context::Prose => Setting::PROSE_FILE,
            Context::Comment => Setting::empty(),
            Context::String => Setting::STRING,
            Context::Identifier => Setting::CODE,
        };
        setting.set(Setting::ENGLISH_LINE, tally.is_english());
        setting.set(Setting::FOREIGN_LINE, tally.is_foreign(tally, context != Context::Identifier));
        setting.set(Setting::CREDITS, CREDITS.is_match(line));
        setting
    }
}

fn of_shape(before: &str, word: &str, form: Form) -> Setting {
    let follows_word = before.trim_end_matches([' ', ',', '(']).ends_with(char::is_alphanumeric);
    match form {
        Form::Joined => Setting::JOINED,
        Form::Part if !word.contains(char::is_lowercase) => Setting::PART | Setting::ALL_CAPITALS,
        Form::Part => Setting::PART,
        Form::Whole if !word.contains(char::is_lowercase) => Setting::ALL_CAPITALS,
        Form::Whole if follows_word && word.starts_with(char::is_uppercase) => Setting::CAPITALISED,
        Form::Whole => Setting::empty(),
    }
}

fn of_punctuation(before: &str, after: &str) -> Setting {
    const DECLARING: [&str; 13] = [
        "let", "var", "def", "fn", "func", "function", "const", "struct", "class", "int", "mut",
        "auto", "#define",
    ];
    let head = before.rsplit(char::is_whitespace).next().unwrap_or_default();
    let tail = after.split(char::is_whitespace).next().unwrap_or_default();
    let goes_on = |mark: char| {
        tail.strip_prefix(mark).is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
    };
    let comes_from = |mark: char| {
        head.strip_suffix(mark).is_some_and(|rest| rest.ends_with(char::is_alphanumeric))
    };
    let is_enclosed = ["\"\"", "''", "``", "`'", "<>", "{}", "[]", "||", "**"]
        .iter()
        .any(|marks| head.ends_with(&marks[..1]) && tail.starts_with(&marks[1..]));
    let is_attached = head.ends_with(['.', '$', '@', ':', '&', '=', '<', '>', '!', '~'])
        || head.ends_with('-') && !comes_from('-')
        || tail.starts_with(['(', '=', '[', '<', '{'])
        || goes_on('.');
    let is_address = head.contains("://")
        || head.contains('@') && comes_from('@')
        || tail.contains('@')
        || head.matches('/').count() + tail.matches('/').count() >= 2 && !head.starts_with("//");
    let keyword = before.split_ascii_whitespace().next_back().filter(|_| head.is_empty());
    let is_declared = keyword.is_some_and(|keyword| DECLARING.contains(&keyword))
        || after.trim_start().starts_with("= ")
        || after.trim_start().starts_with(":= ");
    let mut setting = Setting::empty();
    setting.set(Setting::QUOTED, is_enclosed);
    setting.set(Setting::ATTACHED, is_attached);
    setting.set(Setting::HYPHENATED, comes_from('-') || goes_on('-'));
    setting.set(Setting::ADDRESS, is_address);
    setting.set(Setting::DECLARED, is_declared);
    setting.set(Setting::ESCAPED, head.ends_with(['\\', '%']));
    setting.set(
        Setting::BESIDE_DIGIT,
        head.ends_with(char::is_numeric) || tail.starts_with(char::is_numeric),
    );
    setting
}

fn of_neighbours(before: &str, word: &str, after: &str) -> Setting {
    let parts = |c: char| !c.is_alphanumeric() && c != '\'' && c != '_';
    let previous =
        before.strip_suffix(' ').and_then(|text| text.trim_end_matches(',').rsplit(parts).next());
    let next =
        after.trim_start_matches(',').strip_prefix(' ').and_then(|text| text.split(parts).next());
    let mut setting = Setting::empty();
    for neighbour in [previous, next].into_iter().flatten() {
        let folded = folded(neighbour);
        if lexicon::is_function_word(&folded) {
            setting |= Setting::BESIDE_SMALL_WORD;
        }
        if lexicon::is_valid(&folded) && (folded.len() > 1 || folded == "a") {
            setting.set(Setting::BETWEEN_WORDS, setting.contains(Setting::BESIDE_WORD));
            setting |= Setting::BESIDE_WORD;
        } else if neighbour.len() > 1 && neighbour.chars().skip(1).all(char::is_lowercase) {
            setting |= Setting::BESIDE_UNKNOWN;
        }
        let is_name =
            |word: &str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
        if is_name(word)
            && is_name(neighbour)
            && (lexicon::is_name(neighbour) || !lexicon::is_valid(&folded))
        {
            setting |= Setting::BESIDE_NAME;
        }
    }
    setting
}
