//! What stands around a word: its capitals, the punctuation that touches it and its neighbours.

use super::cut_words::is_piece_of_a_word;
use super::tokens::folded;
use crate::lexicon;
use serde::{Deserialize, Serialize};

/// How a word stands in its run of letters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Whole,
    /// The word is a part of a name, as `count` is in `aCount`.
    Part,
    /// The word is a whole name of several parts, as `acount` is in `aCount`.
    Joined,
}

bitflags::bitflags! {
    /// The circumstances of one word. Most flags are features of the model of misspelled words.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
    #[serde(from = "u64", into = "u64")]
    pub struct Setting: u64 {
        const TEST_FILE = 1;
        const PROSE_FILE = 1 << 1;
        const CODE = 1 << 2;
        const STRING = 1 << 3;
        /// It is in a code block, a doctest, inline code or commented-out code.
        const SAMPLE = 1 << 4;
        /// It is in a comment that a program reads.
        const DIRECTIVE = 1 << 5;
        const HEADING = 1 << 6;
        const PART = 1 << 7;
        const JOINED = 1 << 8;
        const ALL_CAPITALS = 1 << 9;
        /// It is a whole word that starts with a capital in the middle of a sentence.
        const CAPITALISED = 1 << 10;
        /// On at least one side, only a single space separates it from a letter.
        const SPACED = 1 << 11;
        /// An English word, or a usual typo of one, stands on one side of it or of its hyphenated compound.
        const BESIDE_WORD = 1 << 12;
        const BETWEEN_WORDS = 1 << 13;
        /// A word such as `the` or `of` stands on one side.
        const BESIDE_SMALL_WORD = 1 << 14;
        const BESIDE_UNKNOWN = 1 << 15;
        /// It and a word beside it are capitalised, and the neighbour is a name or no valid word.
        const BESIDE_NAME = 1 << 16;
        /// Quotes or brackets enclose this word alone.
        const QUOTED = 1 << 17;
        /// Punctuation binds it to code, as in `.word`, `--word`, `word(` and `word=`.
        const ATTACHED = 1 << 18;
        const HYPHENATED = 1 << 19;
        /// It is in a URL or an e-mail address.
        const ADDRESS = 1 << 20;
        /// A slash touches it, as in a path.
        const PATH = 1 << 21;
        /// It follows `let`, `def` or the like, or is assigned to.
        const DECLARED = 1 << 22;
        /// It is what a tag or a label describes, as in `@param word` and `word: the size`.
        const DESCRIBED = 1 << 23;
        const ENGLISH_LINE = 1 << 24;
        const FOREIGN_LINE = 1 << 25;
        /// The line or the file credits people.
        const CREDITS = 1 << 26;
        /// It follows a backslash or a percent sign, so its first letter may not be its own.
        const ESCAPED = 1 << 27;
        const BESIDE_DIGIT = 1 << 28;
        /// It is a piece of a word that a hotkey, a bracket or a line end has cut: `(c)onfigure`.
        const FRAGMENT = 1 << 29;
        /// It is in a hash, a key or other encoded data.
        const ENCODED = 1 << 30;
        /// Nothing touches it but the punctuation of a sentence.
        const BARE = 1 << 31;
        /// It follows a dot or an arrow, as a field of some object does.
        const MEMBER = 1 << 32;
    }
}

impl From<u64> for Setting {
    fn from(bits: u64) -> Self {
        Self::from_bits_retain(bits)
    }
}

impl From<Setting> for u64 {
    fn from(setting: Setting) -> Self {
        setting.bits()
    }
}

impl Setting {
    /// Describes a word from the text before and after it.
    pub fn around(before: &str, word: &str, after: &str, form: Form) -> Self {
        Self::of_shape(before, word, after, form)
            | of_punctuation(before, word, after)
            | of_role(before, after)
            | of_neighbours(before, word, after)
    }

    /// The flags that a word's capitals and form give. They need no word list.
    pub fn of_shape(before: &str, word: &str, after: &str, form: Form) -> Setting {
        let follows_word =
            before.strip_suffix(' ').is_some_and(|rest| rest.ends_with(char::is_alphabetic));
        let precedes_word =
            after.strip_prefix(' ').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
        let is_inside = before.trim_end_matches([' ', ',', '(']).ends_with(char::is_alphanumeric);
        let is_all_capitals = word.len() > 1 && !word.contains(char::is_lowercase);
        let shape = match form {
            Form::Joined => Setting::JOINED,
            Form::Part => Setting::PART,
            Form::Whole => Setting::CAPITALISED
                .when(is_inside && !is_all_capitals && word.starts_with(char::is_uppercase)),
        };
        shape
            | Setting::ALL_CAPITALS.when(is_all_capitals)
            | Setting::SPACED.when(follows_word || precedes_word)
    }

    fn when(self, holds: bool) -> Self {
        if holds { self } else { Self::empty() }
    }
}

/// Whether the character separates words as a space does. Long dashes and Chinese text do.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || c >= '\u{2000}' && c != '’'
}

/// The text that touches a word on each side, up to the next gap: `(` and `),` in `a (word), b`.
pub(super) fn touching<'a>(before: &'a str, after: &'a str) -> (&'a str, &'a str) {
    (
        before.rsplit(is_gap).next().unwrap_or_default(),
        after.split(is_gap).next().unwrap_or_default(),
    )
}

fn of_punctuation(before: &str, word: &str, after: &str) -> Setting {
    let (head, tail) = touching(before, after);
    let goes_on = |mark: char| {
        tail.strip_prefix(mark).is_some_and(|rest| rest.starts_with(char::is_alphanumeric))
    };
    let comes_from = |mark: char| {
        head.strip_suffix(mark).is_some_and(|rest| rest.ends_with(char::is_alphanumeric))
    };
    let is_enclosed = ["\"\"", "''", "``", "`'", "<>", "{}", "[]", "||", "**"]
        .iter()
        .any(|marks| head.ends_with(&marks[..1]) && tail.starts_with(&marks[1..]))
        || before.ends_with(['“', '‘', '«']) && after.starts_with(['”', '’', '»']);
    let is_attached = head.ends_with(['.', '$', '@', ':', '&', '=', '<', '>', '!', '~', '#'])
        || head.ends_with('-') && !comes_from('-')
        || tail.starts_with(['(', '=', '[', '<', '{'])
        || goes_on('.');
    let is_address = head.contains("://")
        || head.contains("www.")
        || head.rsplit_once('@').is_some_and(|(user, _)| user.ends_with(char::is_alphanumeric))
        || tail.split_once('@').is_some_and(|(user, host)| {
            user.chars().all(|c| c.is_alphanumeric() || "._-+".contains(c)) && host.contains('.')
        });
    let hotkey = head.trim_end_matches([')', ']']).strip_suffix(char::is_alphabetic);
    // Emphasis or a pattern may set off a first letter, as in `**S**cheduling` and
    // `{{[Oo]}}ptions`.
    let marked = head.trim_end_matches(['*', '}', ']']);
    let is_set_off = marked.len() + 2 <= head.len()
        && marked.trim_end_matches(char::is_alphabetic).ends_with(['*', '['])
        && marked.ends_with(char::is_alphabetic);
    let is_fragment = is_set_off
        || goes_on('*') && tail[1..].chars().nth(1) == Some('*')
        || comes_from('&') && !tail.starts_with('=')
        || goes_on('&')
        || head.ends_with([')', ']'])
            && hotkey.is_some_and(|opened| {
                opened.trim_end_matches(char::is_uppercase).ends_with(['(', '['])
            })
        || before.strip_suffix("- ").is_some_and(|rest| rest.ends_with(char::is_lowercase))
        || tail == "-" && !after.starts_with("-  ")
        || is_piece_of_a_word(head, word, tail);
    let in_compound = |c: char| c.is_alphabetic() || c == '-';
    let lead = head.trim_end_matches(in_compound);
    let end = tail.trim_start_matches(in_compound);
    let is_bare = lead.chars().all(|c| "(*[".contains(c))
        && !head[lead.len()..].starts_with('-')
        && end.trim_start_matches("'s").chars().all(|c| ".,;:!?)*]".contains(c));
    Setting::QUOTED.when(is_enclosed)
        | Setting::ATTACHED.when(is_attached)
        | Setting::MEMBER.when(head.ends_with('.') || head.ends_with("->"))
        | Setting::HYPHENATED.when(comes_from('-') || goes_on('-'))
        | Setting::ADDRESS.when(is_address)
        | Setting::PATH.when(head.trim_start_matches('/').contains('/') || tail.contains('/'))
        | Setting::ESCAPED.when(head.ends_with(['\\', '%']))
        | Setting::BESIDE_DIGIT
            .when(head.ends_with(char::is_numeric) || tail.starts_with(char::is_numeric))
        | Setting::FRAGMENT.when(is_fragment)
        | Setting::BARE.when(is_bare)
}

fn of_role(before: &str, after: &str) -> Setting {
    const DECLARING: [&str; 13] = [
        "let", "var", "def", "fn", "func", "function", "const", "struct", "class", "int", "mut",
        "auto", "#define",
    ];
    const PROSE_TAGS: [&str; 9] =
        ["brief", "return", "returns", "note", "short", "details", "todo", "item", "deprecated"];
    let mut earlier = before.split_ascii_whitespace().rev().filter(|_| before.ends_with(' '));
    let last = earlier.next().unwrap_or_default();
    let second_last = earlier.next();
    let next = after.trim_start();
    let is_declared =
        DECLARING.contains(&last) || next.starts_with("= ") || next.starts_with(":= ");
    let is_tag = |word: &str| {
        word.strip_prefix(['@', '\\', ':']).is_some_and(|tag| {
            tag.starts_with(char::is_alphabetic)
                && !tag.ends_with(':')
                && !PROSE_TAGS.contains(&tag)
        })
    };
    let is_first = before.trim_matches([' ', '-', '*']).is_empty();
    let is_label = [":", "- ", "-- ", "("].iter().any(|mark| next.starts_with(mark));
    let is_described = is_tag(last)
        || second_last.is_some_and(is_tag) && (last.ends_with(['}', ']']) || next.starts_with(':'))
        || is_first && (is_label || after.starts_with("  "));
    Setting::DECLARED.when(is_declared) | Setting::DESCRIBED.when(is_described)
}

/// Whether several projects fixed the word, and fewer have it as a name or in another language. Such a
/// neighbour is a sign of careless English, and not of jargon.
fn is_usual_typo(word: &str) -> bool {
    let usage = lexicon::corpus::usage(word);
    usage.fixing_projects > usage.as_name.projects.max(usage.translating_projects).max(1)
}

fn of_neighbours(before: &str, word: &str, after: &str) -> Setting {
    let parts = |c: char| !c.is_alphanumeric() && c != '\'' && c != '_';
    let in_compound = |c: char| c.is_alphabetic() || c == '-';
    let before = if before.ends_with('-') { before.trim_end_matches(in_compound) } else { before };
    let after = if after.starts_with('-') { after.trim_start_matches(in_compound) } else { after };
    let previous = before.trim_end_matches('(').strip_suffix(' ');
    let previous = previous.and_then(|text| text.trim_end_matches(',').rsplit(parts).next());
    let next = after.trim_start_matches([',', ')']).strip_prefix(' ');
    let next = next.and_then(|text| text.split(parts).next());
    let mut setting = Setting::empty();
    for neighbour in [previous, next].into_iter().flatten() {
        let folded = folded(neighbour);
        let is_valid = lexicon::is_valid(&folded);
        setting |= Setting::BESIDE_SMALL_WORD.when(lexicon::is_function_word(&folded));
        if is_valid && (folded.len() > 1 || folded == "a") || !is_valid && is_usual_typo(&folded) {
            setting.set(Setting::BETWEEN_WORDS, setting.contains(Setting::BESIDE_WORD));
            setting |= Setting::BESIDE_WORD;
        } else if neighbour.len() > 1 && neighbour.chars().skip(1).all(char::is_lowercase) {
            setting |= Setting::BESIDE_UNKNOWN;
        }
        let is_name =
            |word: &str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
        if is_name(word) && is_name(neighbour) && (!is_valid || lexicon::is_name(neighbour)) {
            setting |= Setting::BESIDE_NAME;
        }
    }
    setting
}
