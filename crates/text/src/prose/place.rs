//! Describes the place of one word in a file, and decides whether the word may be rewritten there.

use super::document::{Document, TextLine};
use super::english::LanguageMix;
use super::file_kind::Markup;
use super::markup::Role;
use super::setting::{Form, Setting, touching};
use super::spans::{self, Span};
use super::tokens::is_in_encoded_data;
use crate::lexicon;
use crate::{Context, Rewrite};
use memchr::{memchr, memrchr};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A word's place is described from this many bytes on either side of it.
const REACH: usize = 120;

/// The start of a quotation or of a tag is looked for up to this many bytes before a word.
const SPAN_REACH: usize = 2000;

/// Where one word stands.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub context: Context,
    /// Whether the word may be rewritten here, if it is a mistake with one clear correction.
    pub rewrite: Rewrite,
    pub setting: Setting,
    /// The share of the words around it that are valid English.
    pub valid_share: f32,
}

impl Place {
    /// Whether the letters here are no word at all, but a piece of one, an address or data.
    pub fn is_no_word(&self) -> bool {
        self.setting.intersects(Setting::ADDRESS | Setting::ENCODED | Setting::FRAGMENT)
    }
}

impl Document<'_> {
    /// Describes the word or phrase at these bytes, which are on one line.
    pub fn place(&self, bytes: Range<usize>, form: Form) -> Place {
        let index = self.index_at(bytes.start);
        let is_in_code = self.is_in_code(&bytes, index);
        let is_output = self.cells.as_ref().is_some_and(|cells| {
            let cell = cells.partition_point(|cell| cell.end <= bytes.start);
            !cells.get(cell).is_some_and(|cell| cell.contains(&bytes.start))
        });
        let line = index.map(|index| &self.lines[index]);
        let (before, after) = match index {
            Some(index) => {
                (self.text_before(index, bytes.start), self.text_after(index, bytes.end))
            }
            None => self.code_around(&bytes),
        };
        let opened = String::from_utf8_lossy(&before);
        let after = String::from_utf8_lossy(&after);
        let before = &opened[opened.floor_char_boundary(opened.len().saturating_sub(REACH))..];
        let word = String::from_utf8_lossy(&self.text[bytes]);
        let context = line.map_or(Context::Identifier, |line| line.context);
        let whole = [before, &word, &after].concat();
        let mix = LanguageMix::of_text(&whole);
        let mut setting = Setting::around(before, &word, &after, form) | of_line(line);
        setting.set(Setting::TEST_FILE, self.kind.is_test);
        setting.set(Setting::ENGLISH_LINE, mix.is_english());
        setting.set(Setting::FOREIGN_LINE, mix.is_foreign(mix, context != Context::Identifier));
        setting.set(Setting::CREDITS, self.kind.lists_people || gives_credit(&whole));
        setting.set(Setting::ENCODED, is_output || is_in_encoded_data(&whole, before.len()));
        if is_in_code || line.is_some() && is_in_tag(&opened) {
            setting |= Setting::SAMPLE;
        }
        let is_free = is_running_text(setting)
            && !is_cited(&opened, &after)
            && !is_in_hyphenated_name(before, &word, &after);
        let is_sentence = context != Context::String || is_sentence(&whole);
        let rewrite =
            line.filter(|_| is_free && is_sentence).map_or(Rewrite::Never, |line| line.rewrite);
        Place { context, rewrite, setting, valid_share: mix.valid_share() }
    }

    /// Whether these bytes, which are in the line with this index if in any, are inline code.
    fn is_in_code(&self, bytes: &Range<usize>, index: Option<usize>) -> bool {
        let holds = |span: &Span| {
            span.code.is_some() && span.bytes.start < bytes.end && bytes.start < span.bytes.end
        };
        match index.map(|index| &self.lines[index]) {
            Some(line) if line.role == Role::Directive => {
                let start = line.bytes.start.max(bytes.start.saturating_sub(SPAN_REACH));
                let near = start..line.bytes.end.min(bytes.end + REACH);
                spans::of_paragraph(self.text, std::iter::once(near), Markup::Plain)
                    .iter()
                    .any(holds)
            }
            _ => self.spans_in(bytes.clone()).iter().any(holds),
        }
    }

    /// The text of the paragraph up to an offset, with a space for each line end.
    fn text_before(&self, mut index: usize, offset: usize) -> Vec<u8> {
        let start = self.lines[index].bytes.start.max(offset.saturating_sub(SPAN_REACH));
        let mut text = self.text[start..offset].to_vec();
        while self.lines[index].continues && index > 0 && text.len() < 3 * REACH {
            index -= 1;
            let line = &self.text[self.lines[index].bytes.clone()];
            text = [&line[line.len().saturating_sub(SPAN_REACH)..], b" ", &text].concat();
        }
        text
    }

    fn text_after(&self, index: usize, offset: usize) -> Vec<u8> {
        let end = self.lines[index].bytes.end.clamp(offset, offset + REACH);
        let mut text = self.text[offset..end].to_vec();
        if let Some(next) =
            self.lines.get(index + 1).filter(|next| next.continues && text.len() < 30)
        {
            text.push(b' ');
            text.extend(self.text[next.bytes.clone()].iter().take(REACH / 2));
        }
        text
    }

    fn code_around(&self, bytes: &Range<usize>) -> (Vec<u8>, Vec<u8>) {
        let before = &self.text[bytes.start.saturating_sub(REACH)..bytes.start];
        let after = &self.text[bytes.end..self.text.len().min(bytes.end + REACH)];
        let start = memrchr(b'\n', before).map_or(0, |end| end + 1);
        (before[start..].to_vec(), after[..memchr(b'\n', after).unwrap_or(after.len())].to_vec())
    }
}

fn of_line(line: Option<&TextLine>) -> Setting {
    let Some(line) = line else { return Setting::CODE };
    let role = match line.role {
        Role::Text | Role::Indented => Setting::empty(),
        Role::Heading => Setting::HEADING,
        Role::Sample => Setting::SAMPLE,
        Role::Directive => Setting::DIRECTIVE,
    };
    match line.context {
        Context::Prose => role | Setting::PROSE_FILE,
        Context::String => role | Setting::STRING,
        _ => role,
    }
}

fn gives_credit(text: &str) -> bool {
    const CREDITS: [&str; 9] = [
        "author",
        "copyright",
        "thanks",
        "reported by",
        "contributed by",
        "written by",
        "-by:",
        "patch by",
        "et al",
    ];
    let text = text.to_ascii_lowercase();
    CREDITS.iter().any(|credit| text.contains(credit))
}

/// Whether a word with this setting is an ordinary word of a sentence, and so no name.
fn is_running_text(setting: Setting) -> bool {
    let of_a_name = Setting::SAMPLE
        | Setting::PART
        | Setting::JOINED
        | Setting::ALL_CAPITALS
        | Setting::QUOTED
        | Setting::DESCRIBED
        | Setting::BESIDE_NAME
        | Setting::FRAGMENT
        | Setting::FOREIGN_LINE;
    // Every word of a heading may have a capital.
    let is_name = setting.contains(Setting::CAPITALISED) && !setting.contains(Setting::HEADING);
    setting.contains(Setting::BARE | Setting::BESIDE_WORD)
        && !setting.intersects(of_a_name)
        && !is_name
}

/// Whether the word is one part of a name such as `X-Frame-Options` or `machine-config-daemon`.
/// English seldom joins more than two words, and gives none but the first a capital.
fn is_in_hyphenated_name(before: &str, word: &str, after: &str) -> bool {
    let (head, tail) = touching(before, after);
    let compound = [head, word, tail].concat();
    compound.matches('-').count() > 1
        || compound.split('-').skip(1).any(|part| part.starts_with(char::is_uppercase))
}

/// Whether a string is a sentence for people, and not a command, a query or a file's name.
fn is_sentence(string: &str) -> bool {
    let words = || string.split(' ');
    let is_name = |word: &str| word.trim_end_matches('.').contains(['_', '/', '.']);
    let is_small = |word: &str| word.len() > 1 && lexicon::is_function_word(word);
    let starts_as_one = string.starts_with(char::is_uppercase)
        && words().next().is_some_and(|first| first.contains(char::is_lowercase));
    let small_words = words().filter(|word| is_small(word)).count();
    words().count() >= 3
        && (starts_as_one || small_words > words().filter(|word| is_name(word)).count())
}

/// Whether the text ends inside a tag of HTML or XML.
fn is_in_tag(before: &str) -> bool {
    let tag = before.rfind('<').map_or("", |at| &before[at + 1..]);
    tag.starts_with(|c: char| c.is_ascii_alphabetic()) && !tag.contains('>')
}

/// Whether the word is in a quotation, which must match its source, or in the label or target of
/// a link, which must match another line.
fn is_cited(before: &str, after: &str) -> bool {
    let is_open = |opener: char, closer: char| before.rfind(opener) > before.rfind(closer);
    let is_link_text = after.split_once(']').is_some_and(|(_, rest)| rest.starts_with('('));
    let opens_quote = |at: usize| touching(&before[..at], "").0.chars().all(|c| c == '(');
    // POD and AsciiDoc set a reference in angle brackets, as in `L</title>` and `<<title>>`.
    let is_reference =
        |at: usize| before[..at].ends_with(|c: char| c.is_ascii_uppercase() || c == '<');
    // reStructuredText sets the name of a substitution between bars.
    let opens_name = |(lead, name): (&str, &str)| {
        (lead.is_empty() || lead.ends_with(' ')) && !name.starts_with(' ') && after.contains('|')
    };
    is_open('<', '>') && before.rfind('<').is_some_and(is_reference)
        || before.rsplit_once('|').is_some_and(opens_name)
        || before.matches('"').count() % 2 == 1
        || is_open('“', '”')
        || is_open('‘', '’')
        || before.rfind('\'').is_some_and(opens_quote)
        || is_open('[', ']') && !is_link_text
}
