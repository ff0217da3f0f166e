//! The one text layer: which files hold the project's own English, where their comments, strings
//! and prose are, how text is cut into words, and what surrounds a word. It is pure.
//!
//! A whole file is read as a [`Document`]. The few lines of a hunk are read as an [`Excerpt`].

mod code;
mod cut_words;
mod cutter;
mod document;
mod english;
mod excerpt;
mod exclusion;
mod file_contexts;
mod file_kind;
mod joined;
mod lexer;
mod lines;
mod listed;
mod literals;
mod markdown;
mod markup;
mod notebook;
mod passage;
mod place;
mod reading;
mod run_hash;
mod runs;
mod sample_marks;
mod samples;
pub mod sentences;
mod setting;
mod spans;
mod stretches;
mod syntax;
mod tokens;
mod translation;

pub use cutter::{Cutter, Piece, RunId, is_counted};
pub use document::{Document, TextLine};
pub use english::LanguageMix;
pub use excerpt::{Excerpt, LineContexts};
pub use exclusion::exclusion;
pub use file_contexts::FileContexts;
pub use file_kind::{FileKind, file_name, is_test};
pub use lines::{as_utf8, line_around};
pub use listed::is_among;
pub use markup::Role;
pub use notebook::{Cell, cells, is_notebook, notebook_outputs};
pub use passage::{Passage, passages};
pub use place::Place;
pub use run_hash::run_hash;
pub use runs::runs;
pub use setting::{Form, Setting};
pub use stretches::stretches;
pub use tokens::{Kind, Token, folded, parts, tokenize, with_capitals_of};

#[cfg(test)]
mod tests;
