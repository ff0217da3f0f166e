//! The rule for a language that has no grammar: only a comment that fills its line, outside every
//! bracket and quote, may be rewritten. A bracket or quote may open a kind of string that the
//! scanner does not know.

use super::grammar::Claim;
use typomine_text::Context;
use typomine_text::prose::Document;

/// Whether each claim is of such a comment. The claims are in order.
pub fn confirms(document: &Document<'_>, claims: &[Claim]) -> Vec<bool> {
    let text = document.text();
    let mut enclosure = Enclosure::default();
    let mut read_to = 0;
    let mut free_lines = Vec::new();
    for line in document.lines().iter().filter(|line| line.context == Context::Comment) {
        let code = &text[read_to..line.bytes.start];
        // The marks of a comment may themselves be quotes or brackets, as in Vim and Pascal.
        let marks = code.rsplit(|byte| *byte == b'\n').next().unwrap_or_default();
        let starts_line = read_to == 0 || marks.len() < code.len();
        if starts_line && is_only_a_mark(marks.trim_ascii()) {
            enclosure.read(&code[..code.len() - marks.len()]);
            if enclosure.is_closed() {
                free_lines.push(line.bytes.clone());
            }
        } else {
            enclosure.read(code);
        }
        read_to = line.bytes.end;
    }
    let is_free = |claim: &Claim| {
        let index = free_lines.partition_point(|line| line.end <= claim.bytes.start);
        free_lines.get(index).is_some_and(|line| line.contains(&claim.bytes.start))
    };
    claims.iter().map(is_free).collect()
}

/// Whether each claim is outside the JavaScript of a page in MDX, which may go on over blank lines.
/// A statement or an expression lasts until its brackets and quotes are closed.
pub fn are_outside_scripts(text: &[u8], claims: &[Claim]) -> Vec<bool> {
    let mut enclosure = Enclosure::default();
    let mut answers = Vec::new();
    let mut end = 0;
    for line in text.split_inclusive(|byte| *byte == b'\n') {
        end += line.len();
        let opening = match line.starts_with(b"export ") || !enclosure.is_closed() {
            true => Some(0),
            false => memchr::memchr(b'{', line),
        };
        let last_brace = memchr::memrchr(b'}', line);
        let is_whole =
            enclosure.is_closed() && last_brace > opening && !line.starts_with(b"export ");
        let script = opening.filter(|_| !is_whole).map(|start| &line[start..]);
        enclosure.read(script.unwrap_or_default());
        let in_line = claims[answers.len()..].iter().take_while(|claim| claim.bytes.start < end);
        answers.extend(Vec::from_iter(in_line.map(|_| script.is_none())));
    }
    answers
}

fn is_only_a_mark(marks: &[u8]) -> bool {
    marks.iter().all(|byte| b"/*#;%!-@:'|".contains(byte))
        || [&b"dnl"[..], b"rem"].iter().any(|word| marks.eq_ignore_ascii_case(word))
}

/// The brackets and the quote that are open at some point of the code.
#[derive(Default)]
struct Enclosure {
    brackets: usize,
    quote: Option<u8>,
}

impl Enclosure {
    fn read(&mut self, code: &[u8]) {
        let mut previous = b'\n';
        for &byte in code {
            match (self.quote, byte) {
                _ if previous == b'\\' => {}
                (Some(quote), _) => self.quote = (byte != quote).then_some(quote),
                (None, b'\'') if previous.is_ascii_alphanumeric() => {}
                (None, b'"' | b'\'' | b'`') => self.quote = Some(byte),
                (None, b'(' | b'[' | b'{') => self.brackets += 1,
                (None, b')' | b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                (None, _) => {}
            }
            previous = if previous == b'\\' { b' ' } else { byte };
        }
    }

    fn is_closed(&self) -> bool {
        self.brackets == 0 && self.quote.is_none()
    }
}
