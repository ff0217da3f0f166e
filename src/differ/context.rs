//! Tells comments and strings from code, seeing only the few lines of a hunk.

use super::files::Syntax;
use crate::model::Context;

/// The context that starts at each byte offset of one line, in order.
pub struct Regions(Vec<(usize, Context)>);

impl Regions {
    pub fn at(&self, offset: usize) -> Context {
        let after = self.0.partition_point(|&(start, _)| start <= offset);
        self.0[..after].last().map_or(Context::Identifier, |&(_, context)| context)
    }
}

/// Reads lines in order, since a comment may span several.
pub struct Scanner {
    syntax: Syntax,
    in_comment: bool,
}

impl Scanner {
    pub fn new(syntax: Syntax) -> Self {
        Self { syntax, in_comment: false }
    }

    pub fn scan(&mut self, line: &str) -> Regions {
        if self.syntax == Syntax::Prose {
            return Regions(vec![(0, Context::Prose)]);
        }
        let has_blocks = matches!(self.syntax, Syntax::Slashes | Syntax::Unknown);
        let trimmed = line.trim_start();
        // The comment may have opened above the hunk.
        self.in_comment |= has_blocks && (trimmed.starts_with("* ") || trimmed.starts_with("** "));
        let outside =
            if reads_as_sentence(trimmed) { Context::Comment } else { Context::Identifier };
        let mut regions = vec![(0, if self.in_comment { Context::Comment } else { outside })];
        let bytes = line.as_bytes();
        let mut quote: Option<u8> = None;
        let mut at = 0;
        while let Some(rest @ [byte, ..]) = bytes.get(at..) {
            if self.in_comment {
                if rest.starts_with(b"*/") {
                    self.in_comment = false;
                    regions.push((at, Context::Identifier));
                }
            } else if quote.is_some() {
                at += usize::from(*byte == b'\\');
                if quote == Some(*byte) {
                    quote = None;
                    regions.push((at, outside));
                }
            } else if has_blocks && rest.starts_with(b"/*") {
                self.in_comment = true;
                regions.push((at, Context::Comment));
            } else if self.starts_line_comment(rest) || self.starts_m4_comment(&bytes[..at], rest) {
                regions.push((at, Context::Comment));
                break;
            } else if outside == Context::Identifier && self.opens_string(&bytes[..at], rest) {
                quote = Some(*byte);
                regions.push((at, Context::String));
            }
            at += 1;
        }
        Regions(regions)
    }

    fn starts_line_comment(&self, rest: &[u8]) -> bool {
        match self.syntax {
            Syntax::Prose => false,
            Syntax::Slashes => rest.starts_with(b"//"),
            Syntax::Marker(marker) => {
                rest.starts_with(marker.as_bytes()) || rest.starts_with(b"\"\"\"")
            }
            Syntax::Unknown => {
                [&b"//"[..], b"# ", b";; ", b"-- ", b"<!--"].iter().any(|m| rest.starts_with(m))
            }
        }
    }

    fn starts_m4_comment(&self, before: &[u8], rest: &[u8]) -> bool {
        rest.starts_with(b"dnl ")
            && matches!(self.syntax, Syntax::Marker("#") | Syntax::Unknown)
            && before.last().is_none_or(|byte| b" \t)]".contains(byte))
    }

    /// A single quote may also be an apostrophe, or a lifetime as in `&'a`.
    fn opens_string(&self, before: &[u8], rest: &[u8]) -> bool {
        match rest {
            [b'"', ..] => true,
            [b'\'', ..] => {
                before.last().is_none_or(|byte| b" \t(=[,{".contains(byte))
                    && !rest.starts_with(b"'static")
            }
            _ => false,
        }
    }
}

/// Words and spaces with none of the punctuation of code: the inside of a long comment.
fn reads_as_sentence(line: &str) -> bool {
    let mut words = line.split_ascii_whitespace();
    !line.contains(['=', ';', '{', '}', '"', '#', '<', '[', '$'])
        && words.clone().count() >= 4
        && words.any(|word| {
            matches!(word, "the" | "a" | "an" | "of" | "to" | "that" | "are" | "be" | "we")
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn context_of_x(syntax: Syntax, lines: &[&str]) -> Context {
        let mut scanner = Scanner::new(syntax);
        let regions: Vec<Regions> = lines.iter().map(|line| scanner.scan(line)).collect();
        regions.last().unwrap().at(lines.last().unwrap().find('X').unwrap())
    }

    #[test]
    fn comments_strings_and_code_are_told_apart() {
        for (lines, expected) in [
            (&["f(X); // note"][..], Context::Identifier),
            (&["f(a); // X"], Context::Comment),
            (&[r#"f("a \" // X");"#], Context::String),
            (&["/* open", "X"], Context::Comment),
            (&["/* shut */ X"], Context::Identifier),
            (&[" * X"], Context::Comment),
            (&["#define X 1"], Context::Identifier),
        ] {
            assert_eq!(context_of_x(Syntax::Slashes, lines), expected, "{lines:?}");
        }
        assert_eq!(context_of_x(Syntax::Marker("#"), &["a = 1 # X"]), Context::Comment);
        assert_eq!(context_of_x(Syntax::Marker("#"), &["AC_INIT dnl X"]), Context::Comment);
        assert_eq!(context_of_x(Syntax::Marker("#"), &["a = 'X'"]), Context::String);
    }
}
