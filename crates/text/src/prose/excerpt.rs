//! Tells comments and strings from code in the few lines of a hunk, where a comment may have opened
//! above the first line.

use super::file_kind::{FileKind, Format};
use super::lexer::{Block, Lexer, RegionKind};
use super::samples::reads_as_sentence;
use crate::Context;

/// The context that starts at each byte offset of one line, in order.
pub struct LineContexts(Vec<(usize, Context)>);

impl LineContexts {
    pub fn at(&self, offset: usize) -> Context {
        let after = self.0.partition_point(|&(start, _)| start <= offset);
        self.0[..after].last().map_or(Context::Identifier, |&(_, context)| context)
    }
}

/// Reads the lines of one side of a hunk in order, since a comment may span several.
pub struct Excerpt {
    format: Format,
    open_block: Option<Block>,
}

impl Excerpt {
    pub fn new(kind: &FileKind) -> Self {
        Self { format: kind.format, open_block: None }
    }

    pub fn scan(&mut self, line: &str) -> LineContexts {
        let Format::Code(syntax) = self.format else {
            return LineContexts(vec![(0, Context::Prose)]);
        };
        let trimmed = line.trim_start();
        if trimmed.starts_with("* ") || trimmed.starts_with("** ") {
            let starred = syntax.blocks.iter().find(|(opener, _)| opener.ends_with('*'));
            self.open_block = self.open_block.or(starred.copied());
        }
        if self.open_block.is_none()
            && reads_as_sentence(trimmed.as_bytes())
            && !line.contains("/*")
        {
            return LineContexts(vec![(0, Context::Comment)]);
        }
        let mut lexer = Lexer::new(syntax, line.as_bytes(), self.open_block);
        let mut contexts = Vec::new();
        for region in &mut lexer {
            let is_string = region.kind == RegionKind::String;
            contexts
                .push((region.start, if is_string { Context::String } else { Context::Comment }));
            if region.inside.end < line.len() {
                contexts.push((region.inside.end, Context::Identifier));
            }
        }
        self.open_block = lexer.open_block;
        LineContexts(contexts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn context_of_x(path: &str, lines: &[&str]) -> Context {
        let mut excerpt = Excerpt::new(&FileKind::of(path));
        let contexts: Vec<LineContexts> = lines.iter().map(|line| excerpt.scan(line)).collect();
        contexts.last().unwrap().at(lines.last().unwrap().find('X').unwrap())
    }

    #[test]
    fn comments_strings_and_code_are_told_apart() {
        for (path, lines, expected) in [
            ("a.c", &["f(X); // note"][..], Context::Identifier),
            ("a.c", &["f(a); // X"], Context::Comment),
            ("a.c", &[r#"f("a \" // X");"#], Context::String),
            ("a.c", &["/* open", "", "X"], Context::Comment),
            ("a.c", &["/* shut */ X"], Context::Identifier),
            ("a.c", &[" * X"], Context::Comment),
            ("a.c", &["#define X 1"], Context::Identifier),
            ("a.py", &["a = 1 # X"], Context::Comment),
            ("a.py", &["a = 'X'"], Context::String),
            ("a.py", &["    \"\"\"Returns X."], Context::Comment),
            ("configure.ac", &["AC_INIT dnl X"], Context::Comment),
        ] {
            assert_eq!(context_of_x(path, lines), expected, "{lines:?}");
        }
    }
}
