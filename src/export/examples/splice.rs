//! Applies edits to their old line, and leaves out whatever else the change did to that line.

use crate::model::SourcedEdit;
use std::ops::Range;
use typomine_text::prose::folded;

/// One edit as it is written in its line, with its capitals.
pub struct Splice<'a> {
    /// Where the old word stands, in bytes. For an inserted word the range is empty.
    pub bytes: Range<usize>,
    pub new_word: &'a str,
    /// The bytes that the edit replaces. A dropped word takes a separator with it.
    replaced: Range<usize>,
    /// The text that takes their place. An inserted word brings a separator with it.
    replacement: String,
}

impl<'a> Splice<'a> {
    /// Returns `None` if the old line has no place for the edit. That happens when a word was
    /// inserted and the punctuation around it changed too.
    pub fn of(edit: &'a SourcedEdit) -> Option<Self> {
        let line = edit.old_line.as_str();
        let old = find(line, edit.old_column, &edit.old_word)?;
        let new = find(&edit.new_line, edit.new_column, &edit.new_word)?;
        let new_word = &edit.new_line[new.clone()];
        let head = &line[..old.start];
        let tail = &line[old.end..];
        if old.is_empty() {
            let (at, replacement) = insert(line, old.start, &edit.new_line, new)?;
            return Some(Self { bytes: at..at, new_word, replaced: at..at, replacement });
        }
        let takes_next = tail.starts_with(' ') && !head.ends_with(char::is_alphanumeric)
            || tail.starts_with(['_', '-']);
        let replaced = match new_word {
            "" if takes_next => old.start..old.end + 1,
            "" if head.ends_with([' ', '_', '-']) => old.start - 1..old.end,
            _ => old.clone(),
        };
        Some(Self { bytes: old, new_word, replaced, replacement: new_word.to_owned() })
    }
}

/// The line with all these edits of it applied. Of two that overlap, the later one is applied.
pub fn apply<'a>(line: &str, splices: impl IntoIterator<Item = &'a Splice<'a>>) -> String {
    let mut splices = Vec::from_iter(splices);
    splices.sort_by_key(|splice| (splice.replaced.start, splice.replaced.end));
    let mut edited = line.to_owned();
    let mut untouched = line.len();
    for Splice { replaced, replacement, .. } in splices.into_iter().rev() {
        if replaced.end <= untouched {
            edited.replace_range(replaced.clone(), replacement);
            untouched = replaced.start;
        }
    }
    edited
}

/// The bytes of the word that starts at `column`, however the line capitalises it.
fn find(line: &str, column: usize, word: &str) -> Option<Range<usize>> {
    let mut offsets = line.char_indices().map(|(at, _)| at).chain([line.len()]);
    let start = offsets.nth(column.checked_sub(1)?)?;
    let word = folded(word);
    let ends = [start].into_iter().chain(offsets).take(word.len() + 1);
    ends.map(|end| start..end).find(|bytes| folded(&line[bytes.clone()]) == word)
}

/// Inserts into the old `line` the word that stands at `new` in `new_line`. It goes into the spaces
/// and punctuation around `near`, so that it has the same neighbours as in the new line. Returns
/// the offset, and the text to put there.
fn insert(line: &str, near: usize, new_line: &str, new: Range<usize>) -> Option<(usize, String)> {
    let new_head = &new_line[..new.start];
    let word = &new_line[new.clone()];
    let new_tail = &new_line[new.end..];
    let gap = near - trailing_gap(&line[..near]).len()..near + leading_gap(&line[near..]).len();
    let wanted = [trailing_gap(new_head), word, leading_gap(new_tail)].concat();
    let places = (gap.start..=gap.end).rev().filter(|&at| line.is_char_boundary(at));
    let forms = [format!("{word} "), format!(" {word}"), format!("{word}_"), word.to_owned()];
    let exact = forms.iter().find_map(|text| {
        let fits =
            |&at: &usize| [&line[gap.start..at], text, &line[at..gap.end]].concat() == wanted;
        Some((places.clone().find(fits)?, text))
    });
    // Where a paragraph was rewrapped, the word has only one of its neighbours on its new line.
    let rewrapped = || {
        let head = &line[..gap.start];
        let tail = &line[gap.end..];
        let starts_word = line[..gap.end].ends_with(char::is_whitespace) || gap.end == 0;
        let next = new_tail.strip_prefix(' ').map(first_word).filter(|next| !next.is_empty());
        let previous = new_head.strip_suffix(' ').map(last_word).filter(|last| !last.is_empty());
        if starts_word && next == Some(first_word(tail)) {
            Some((gap.end, &forms[0]))
        } else {
            (previous == Some(last_word(head))).then_some((gap.start, &forms[1]))
        }
    };
    let (at, text) = exact.or_else(rewrapped)?;
    Some((at, text.clone()))
}

fn leading_gap(text: &str) -> &str {
    text.split(char::is_alphanumeric).next().unwrap_or_default()
}

fn trailing_gap(text: &str) -> &str {
    text.rsplit(char::is_alphanumeric).next().unwrap_or_default()
}

fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
}
