//! Tells comments and strings from code in a whole file, and reads no further than it is asked to.
//! That is many times quicker than making a [`super::Document`], which also reads the text in them.

use super::file_kind::{FileKind, Format};
use super::lexer::{Lexer, RegionKind};
use crate::Context;
use std::iter::Peekable;

/// The contexts of one file. It has no lexer if the file is a document.
pub struct FileContexts<'a>(Option<Peekable<Lexer<'a>>>);

impl<'a> FileContexts<'a> {
    pub fn new(kind: &FileKind, text: &'a [u8]) -> Self {
        Self(match kind.format_given(text) {
            Format::Code(syntax) => Some(Lexer::new(syntax, text, None).peekable()),
            Format::Document(_) => None,
        })
    }

    /// The context of the byte at an offset, which must not be before that of the last call.
    pub fn at(&mut self, offset: usize) -> Context {
        let Some(regions) = &mut self.0 else { return Context::Prose };
        while regions.next_if(|region| region.inside.end <= offset).is_some() {}
        match regions.peek().filter(|region| region.inside.start <= offset) {
            Some(region) if region.kind == RegionKind::String => Context::String,
            Some(_) => Context::Comment,
            None => Context::Identifier,
        }
    }
}
