//! Recognises English where no comment or string was seen to begin: in a comment whose start is out
//! of sight, in a test's title, in a message without quotes, or in a file of no known language.

use crate::model::Context;
use std::ops::Range;
use typomine_text::lexicon;
use typomine_text::prose::{FileKind, folded, is_among};

/// English words that stand between names in the code of common languages.
const KEYWORDS: &str = "abstract and as assert async auto await bool boolean break byte case catch \
    char class const constexpr continue def default define del delete do double elif else end enum \
    except explicit export extends extern false final float fn for friend from func function goto if \
    implements import in include inline int interface is lambda let local long mut mutable namespace \
    new none not null operator or override package private proc protected pub public raise register \
    return self set short signed static string struct template then throw throws true try type \
    typedef typename union unless unsigned use using val var virtual void volatile while with yield";

/// Small words that English cannot do without, and that code has no use for.
const ENGLISH_ONLY: &str = "an are be been should the there was we which will";

/// Small words of English that are also names or keywords in some code.
const MOSTLY_ENGLISH: &str = "a all at by can has have it its of on than that this to when";

/// The starts of statements whose argument is a message or a title, with no quotes around it.
const MESSAGES: [&str; 7] =
    ["echo ", "#error ", "#warning ", "test {", "AC_MSG_", "AC_HELP_STRING(", "AS_HELP_STRING("];

/// A word that no comment or string was seen to hold.
pub struct Unquoted<'a> {
    /// Its line, with spaces in the place of the comments and strings that were seen.
    pub line: &'a str,
    pub bytes: Range<usize>,
    /// Whether the word is one part of a longer name.
    pub is_part: bool,
    pub file: &'a FileKind,
}

impl Unquoted<'_> {
    pub fn context(&self) -> Context {
        let before = &self.line[..self.bytes.start];
        let after = &self.line[self.bytes.end..];
        let is_assigned = before.trim_end().ends_with('=') || after.trim_start().starts_with('=');
        let piece = self.piece();
        let is_variable = self.line[piece.start..self.bytes.start].contains('$');
        let is_message = MESSAGES.iter().any(|start| before.trim_start().starts_with(start));
        if is_message && !is_variable || self.line[piece].contains("://") {
            Context::String
        } else if self.follows_comment_mark() {
            Context::Comment
        } else if is_assigned || !self.is_among_english() {
            if self.is_test_data() { Context::String } else { Context::Identifier }
        } else if self.file.has_known_language() && before.contains(['{', '[']) {
            Context::String
        } else {
            Context::Comment
        }
    }

    /// Whether the line starts with what marks a comment in some language, and is no statement. In a
    /// known language the mark may be an operator, so the line must also end as a sentence does.
    fn follows_comment_mark(&self) -> bool {
        let mark = self.line.split_whitespace().next().unwrap_or_default();
        let is_sentence = self.line.trim_end().ends_with('.');
        is_among(mark, "* # ## ; ! $! %")
            && (is_sentence || !self.file.has_known_language())
            && !self.reads_as_code()
    }

    /// Whether the word is in what a test feeds to a program or expects of it. The tags and calls in
    /// such a file are names.
    fn is_test_data(&self) -> bool {
        let is_name = self.is_part || self.line[self.piece()].contains(['<', '(', '$']);
        self.file.is_test && !self.file.has_known_language() && !is_name
    }

    /// The word with all that touches it, from one space to the next.
    fn piece(&self) -> Range<usize> {
        let start = self.line[..self.bytes.start].trim_end_matches(|c: char| !c.is_whitespace());
        let rest = self.line[self.bytes.end..].trim_start_matches(|c: char| !c.is_whitespace());
        start.len()..self.line.len() - rest.len()
    }

    fn is_among_english(&self) -> bool {
        let piece = self.piece();
        let earlier: Vec<&str> = self.line[..piece.start].split_whitespace().collect();
        let later: Vec<&str> = self.line[piece.end..].split_whitespace().collect();
        let in_line = || earlier.iter().chain(&later).filter_map(|piece| plain_word(piece));
        let has_any = |list: &str| in_line().any(|word| is_among(word, list));
        let english_in_line = in_line().filter(|word| is_english(word)).count();
        if english_in_line >= 2 && has_any(ENGLISH_ONLY)
            || english_in_line >= 4 && has_any(MOSTLY_ENGLISH)
        {
            return true;
        }
        if self.is_part || plain_word(&self.line[piece]).is_none() || self.reads_as_code() {
            return false;
        }
        let leftwards = earlier.iter().rev().map_while(|piece| plain_word(piece));
        let beside: Vec<&str> =
            leftwards.chain(later.iter().map_while(|piece| plain_word(piece))).collect();
        // In a list of arguments, each name has a comma after it.
        let is_list = self.line.matches(", ").count() >= beside.len();
        let is_likely = !self.file.has_known_language() || self.line.trim_end().ends_with('.');
        let needed = if is_likely { 1 } else { 2 };
        !is_list && beside.iter().filter(|word| is_english(word)).count() >= needed
    }

    fn reads_as_code(&self) -> bool {
        let first_word = self.line.split_whitespace().next().unwrap_or_default();
        is_among(first_word, KEYWORDS)
            || self.line.contains('=')
            || self.line.trim_end().ends_with(';')
    }
}

/// The word in a piece of text between spaces, if only the punctuation of a sentence surrounds it,
/// or the start of markup such as `\title{`.
fn plain_word(piece: &str) -> Option<&str> {
    let is_markup = piece.starts_with('\\') || piece.contains(",[");
    let word = piece.rsplit(['{', '[']).next().filter(|_| is_markup).unwrap_or(piece);
    let word = word.trim_start_matches(['(', '[', '{', '*', '`']);
    let word = word.trim_end_matches([',', '.', ':', '!', '?', ')', ']', '}', '{', '*', '`']);
    let is_plain = |c: char| c.is_alphanumeric() || "'’-/+_".contains(c);
    (word.contains(char::is_alphanumeric) && word.chars().all(is_plain)).then_some(word)
}

fn is_english(word: &str) -> bool {
    let word = folded(word);
    word.len() > 1 && word.split('-').all(lexicon::is_valid) && !is_among(&word, KEYWORDS)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn context_of_x(line: &str) -> Option<Context> {
        let start = line.find('X').unwrap();
        let is_part = line.contains("_X");
        let word = Unquoted { line, bytes: start..start + 1, is_part, file: &FileKind::of("a.c") };
        Some(word.context()).filter(|context| *context != Context::Identifier)
    }

    #[test]
    fn a_word_among_english_words_is_text() {
        for line in [
            "   holds no X for very large inputs. */",
            "$! Keep exact case.  Need a X,",
            "Proxy X authentication",
            " * These are the bits of SOME_X.",
            "  if the X is empty, size = 0;",
        ] {
            assert_eq!(context_of_x(line), Some(Context::Comment), "{line}");
        }
        for line in [
            "test {queue drops X records} {",
            "\techo No X file found",
            "HELP([--quick],[Disable slow X]),",
        ] {
            assert_eq!(context_of_x(line), Some(Context::String), "{line}");
        }
    }

    #[test]
    fn a_name_among_keywords_and_other_names_is_code() {
        for line in [
            "static const unsigned X = 0;",
            "if first and X or third:",
            "for X in open files",
            "struct client X;",
            "  send(queue, X, count);",
            "    first, X, second, third,",
            "    first, second, X",
            "    first, X, second);",
            "total = fold step X items",
            "for (const item of open_X) {",
            "echo $X",
            "small words around a_X stay names",
        ] {
            assert_eq!(context_of_x(line), None, "{line}");
        }
    }
}
