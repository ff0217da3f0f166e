//! Turns the aligned words of one block into edits.

use super::align::{Replacement, align};
use super::class::classify;
use crate::limits;
use crate::model::{Class, Edit, Marks, Site};
use crate::patch::{Hunk, Side};
use anyhow::{Result, ensure};
use lines::{BlockLines, Span};
use rustc_hash::FxHashSet;
use std::borrow::Cow;
use std::ops::Range;
use typomine_text::lexicon;
use typomine_text::lexicon::slip::is_near;
use typomine_text::prose::{FileKind, Kind, Token, file_name, folded, tokenize};
use versions::Versions;
use xxhash_rust::xxh3::xxh3_64_with_seed;

mod lines;
mod sentence;
mod versions;

/// The lists of words start with room for this many, which is enough for most blocks.
const USUAL_WORDS: usize = 64;

/// A hunk with one run of removed and added lines, cut into words.
pub struct Block<'a> {
    hunk: &'a Hunk,
    path: &'a str,
    kind: FileKind,
    old: Vec<Token<'a>>,
    new: Vec<Token<'a>>,
}

impl<'a> Block<'a> {
    /// Cuts the changed lines into words. It fails if the block is past a limit.
    pub fn new(hunk: &'a Hunk, path: &'a str, kind: FileKind) -> Result<Self> {
        let mut old = Vec::with_capacity(USUAL_WORDS);
        let mut new = Vec::with_capacity(USUAL_WORDS);
        for (index, line) in hunk.lines.iter().enumerate() {
            let tokens = match line.side {
                Side::Context => continue,
                Side::Removed => &mut old,
                Side::Added => &mut new,
            };
            let bytes = limits::LINE_BYTES;
            let words = limits::BLOCK_WORDS;
            ensure!(line.text.len() <= bytes, "a changed line is longer than {bytes} bytes");
            tokenize(&line.text, index, tokens);
            ensure!(tokens.len() <= words, "a changed block has more than {words} words");
        }
        Ok(Self { hunk, path, kind, old, new })
    }

    /// Whether an invalid word was removed and a similar one added. In changes that announce no
    /// fix, most blocks fail this quick test and need not be aligned.
    pub fn may_fix_a_misspelling(&self) -> bool {
        /// The most comparisons of words that are tried. Beyond that, aligning is the quicker test.
        const MOST_COMPARISONS: usize = 20_000;
        let mut new = FxHashSet::with_capacity_and_hasher(self.new.len(), Default::default());
        new.extend(words(&self.new));
        let gone = words(&self.old).filter(|word| word.len() >= 3 && !new.contains(word));
        let mut gone: Vec<Cow<'_, str>> =
            gone.map(folded).filter(|word| !lexicon::is_valid(word)).collect();
        if gone.is_empty() {
            return false;
        }
        gone.sort_unstable();
        gone.dedup();
        let splits = |word: &str| {
            word.char_indices()
                .any(|(at, _)| new.contains(&word[..at]) && new.contains(&word[at..]))
        };
        gone.len() * new.len() > MOST_COMPARISONS
            || gone.iter().any(|word| word.len() < 32 && splits(word))
            || new
                .iter()
                .map(|word| folded(word))
                .any(|new| gone.iter().any(|old| *old != new && is_near(old, &new)))
    }

    pub fn edits(&self) -> Vec<Edit> {
        let replacements = align(&self.old, &self.new);
        let lines = BlockLines::of(self, &replacements);
        let mut versions = Versions::of(self, &replacements);
        (0..replacements.len())
            .filter_map(|at| self.edit(&replacements, at, &lines, &mut versions))
            .collect()
    }

    /// Describes the replacement with the index `at`, if it is the edit of a word.
    fn edit(
        &self,
        all: &[Replacement],
        at: usize,
        around: &BlockLines<'_>,
        versions: &mut Versions<'_>,
    ) -> Option<Edit> {
        let replacement = &all[at];
        let (old, old_line) =
            self.span(&self.old, &replacement.old, ends_line(&self.new, &replacement.new))?;
        let (new, new_line) =
            self.span(&self.new, &replacement.new, ends_line(&self.old, &replacement.old))?;
        let lines = (old_line, new_line);
        let is_rewritten = around.is_rewritten(&old, &new);
        let is_one_word = replacement.old.len() <= 1 && replacement.new.len() <= 1;
        if !(replacement.near || is_one_word && !is_rewritten) || is_archive_damage(&old, &new) {
            return None;
        }
        if !versions.are_related(at, lines) {
            return None;
        }
        let (old, new) = without_escape(old, new);
        let context = around.context(if new.text().is_empty() { &old } else { &new });
        let old_word = folded(old.text());
        let new_word = folded(new.text());
        if old_word == new_word && old.text().replace('’', "'") == new.text().replace('’', "'")
        {
            return None;
        }
        let class = match classify(&old_word, &new_word, context) {
            Class::Case => Class::Case,
            _ if self.kind.is_generated => Class::Other,
            _ if self.kind.is_translation || around.is_foreign(&new) => Class::Foreign,
            // A stray capital, as in `poinTer`, makes two tokens of one word. That is not a lost or
            // stray space.
            Class::Misspelling
                if (replacement.old.len() > 1
                    || replacement.new.len() > 1 && !lexicon::is_valid(&new_word))
                    && !(old_word.contains(' ') || new_word.contains(' ')) =>
            {
                Class::Other
            }
            Class::Other if self.is_doubled_word(replacement) => Class::Grammar,
            class => class,
        };
        let touches = |a: &Replacement, b: &Replacement| {
            a.old.end == b.old.start && a.new.end == b.new.start && !(a.near && b.near)
        };
        let is_alone = all[at.saturating_sub(1)..(at + 2).min(all.len())]
            .windows(2)
            .all(|pair| !touches(&pair[0], &pair[1]));
        let mut marks = around.marks(&old, &new);
        marks.set(Marks::ALONE, is_alone);
        if class.needs_context() {
            marks |= self.sentence_marks(all, at, (&old, &new), lines);
        }
        let is_plain_word =
            marks.contains(Marks::IN_SENTENCE) && old.text().starts_with(char::is_lowercase);
        marks.set(
            Marks::PERSON,
            self.kind.lists_people && !is_plain_word || is_in_a_name(&old, &new),
        );
        let site = [file_name(self.path), &*old_word, &*new_word]
            .iter()
            .fold(around.line_hash(&old), |seed, text| xxh3_64_with_seed(text.as_bytes(), seed));
        let (old_word, new_word) = match class {
            Class::Case => (old.text().to_owned(), new.text().to_owned()),
            _ => (old_word.into_owned(), new_word.into_owned()),
        };
        Some(Edit {
            line: around.new_line_number(&new),
            old_line_number: around.old_line_number(&old),
            old_word,
            new_word,
            class,
            context,
            site: Site(site.cast_signed()),
            marks,
            old_line: old.excerpt(),
            new_line: new.excerpt(),
        })
    }

    /// Finds one side of a replacement in the hunk, and the index of its line. The empty side of an
    /// insertion or deletion is placed before the next word. If the inserted or dropped word ends
    /// its line (`ends_line`), it is placed after the previous word instead.
    fn span(
        &self,
        tokens: &[Token<'a>],
        range: &Range<usize>,
        ends_line: bool,
    ) -> Option<(Span<'a>, usize)> {
        let follows_previous = range.is_empty() && ends_line && range.start > 0;
        let tokens = if follows_previous { &tokens[..range.start] } else { tokens };
        let line = tokens.get(range.start).or(tokens.last())?.line;
        Some((Span::of(self.hunk, tokens, range.clone())?, line))
    }

    fn tokens_of(&self, replacement: &Replacement) -> (&[Token<'a>], &[Token<'a>]) {
        (&self.old[replacement.old.clone()], &self.new[replacement.new.clone()])
    }

    fn is_doubled_word(&self, replacement: &Replacement) -> bool {
        let near =
            replacement.old.start.saturating_sub(1)..(replacement.old.end + 1).min(self.old.len());
        replacement.new.is_empty()
            && self.old[near].windows(2).any(|pair| pair[0].text.eq_ignore_ascii_case(pair[1].text))
    }
}

/// Whether the tokens in the range are the last of a line that also has others.
fn ends_line(tokens: &[Token<'_>], range: &Range<usize>) -> bool {
    let line = |at: Option<usize>| tokens.get(at?).map(|token| token.line);
    let own = line(Some(range.start));
    !range.is_empty() && line(range.start.checked_sub(1)) == own && line(Some(range.end)) != own
}

fn words<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = &'a str> {
    tokens.iter().filter(|token| token.kind != Kind::Opaque).map(|token| token.text)
}

/// Whether the word is part of a person's name, as in `Ada Quill`, `Ada_Quill` or `thanks to Ada`.
fn is_in_a_name(old: &Span<'_>, new: &Span<'_>) -> bool {
    let is_capitalised = |word: &&str| {
        word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
    };
    let parts = |c: char| !c.is_alphabetic();
    let previous = new.before().strip_suffix([' ', '_']).and_then(|text| text.rsplit(parts).next());
    let next = new.after().strip_prefix([' ', '_']).and_then(|text| text.split(parts).next());
    let is_ordinary = |word: &str| lexicon::is_valid(&folded(word));
    let is_surname = previous.is_some_and(lexicon::is_name) && lexicon::is_name(new.text());
    let is_name = |word: &str| {
        is_capitalised(&word)
            && !lexicon::is_function_word(&folded(word))
            && (lexicon::is_name(word) || !is_ordinary(word) || word.len() == 1)
    };
    let is_credited = || {
        let before = new.before().to_lowercase();
        ["by ", "by: ", "thanks ", "thanks to ", "author: ", "@author ", "@"]
            .iter()
            .any(|end| before.ends_with(end))
    };
    is_surname
        || is_capitalised(&old.text())
            && !is_ordinary(new.text())
            && !lexicon::is_derived(&folded(new.text()))
            && (previous.into_iter().chain(next).any(is_name) || is_credited())
}

/// Whether the difference was made by a mail archive. Pipermail writes `@` as ` at `, and each letter
/// outside ASCII as `?`.
fn is_archive_damage(old: &Span<'_>, new: &Span<'_>) -> bool {
    let lost_letters =
        |span: &Span<'_>| (span.before().ends_with('?'), span.after().starts_with('?'));
    let is_at_sign = |span: &Span<'_>, other: &Span<'_>| {
        let joins = |c: char| c.is_alphanumeric() || "@.-+".contains(c);
        // `at` stands for `@` if it opens the line, or if the other version has `@` or an unbroken
        // address at that place.
        let before = other.before().trim_end_matches(|c: char| c.is_ascii_punctuation());
        span.text() == "at"
            && (span.before() == " "
                || before.ends_with(joins) && !other.after().is_empty()
                || other.before().ends_with('@'))
    };
    lost_letters(old) != lost_letters(new) || is_at_sign(old, new) || is_at_sign(new, old)
}

/// Drops the letters of an escape such as `\n` or `%lu` from the start of both words, so that
/// `\nteh` gives `teh`.
fn without_escape<'a>(mut old: Span<'a>, mut new: Span<'a>) -> (Span<'a>, Span<'a>) {
    let lead = old.before().trim_end_matches(|c: char| c.is_ascii_digit() || ".-*".contains(c));
    let escapes: &[&str] = match () {
        () if old.before().ends_with('\\') => &["n", "t", "r"],
        () if lead.ends_with('%') => {
            &["s", "d", "u", "x", "c", "i", "f", "ld", "lu", "zu", "lld", "llu"]
        }
        () => &[],
    };
    // In `\nvalue` to `value`, the escape itself was removed.
    if let Some(escape) = escapes.iter().find(|escape| {
        old.text().strip_prefix(**escape) == Some(new.text())
            && !new.before().ends_with(['\\', '%'])
    }) {
        old.bytes.start += escape.len();
        return (old, new);
    }
    // A valid word keeps its first letter: `\return` is not `\r` followed by `eturn`.
    let is_whole = lexicon::is_valid(&folded(new.text()));
    let escape = escapes.iter().find(|escape| {
        let follows =
            |span: &Span<'_>| span.text().len() > escape.len() && span.text().starts_with(**escape);
        follows(&old) && follows(&new) && !is_whole
    });
    if let Some(escape) = escape {
        old.bytes.start += escape.len();
        new.bytes.start += escape.len();
    }
    (old, new)
}
