//! Derives the embedded counts and weights from the histories of the corpus.
//!
//! It is given plain data, and reads the trees that it needs from the repositories themselves.
//! `data/corpus/README.md` has the method.

mod boosting;
mod counts;
mod phrases;
mod words;

use anyhow::Result;
use counts::Counts;
use std::path::PathBuf;
use typomine::training::Corpus;

/// A part of the embedded data that can be rebuilt alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Part {
    /// How the corpus uses each word, and how often it makes each slip
    Counts,
    /// The model of misspelled words
    Words,
    /// The model of mistakes that are made of real words
    Phrases,
}

pub struct Options<'a> {
    /// The one part to rebuild, or `None` for all.
    pub only: Option<Part>,
    /// A folder that keeps the counts of each tree from one run to the next.
    pub cache: Option<PathBuf>,
    /// Receives each line of progress, and the held-out scores.
    pub note: &'a (dyn Fn(&str) + Sync),
}

impl Options<'_> {
    fn wants(&self, part: Part) -> bool {
        self.only.is_none_or(|only| only == part)
    }
}

/// A file to embed: its path from the top of the checkout, and its content.
pub type DataFile = (&'static str, Vec<u8>);

pub fn train(corpus: &Corpus, options: &Options<'_>) -> Result<Vec<DataFile>> {
    let mut files = Vec::new();
    if options.wants(Part::Counts) || options.wants(Part::Words) {
        let counts = Counts::of(corpus, options)?;
        if options.wants(Part::Counts) {
            files.extend(counts.files()?);
        }
        if options.wants(Part::Words) {
            files.extend(words::train(corpus, &counts, options)?);
        }
    }
    if options.wants(Part::Phrases) {
        files.extend(phrases::train(corpus, options)?);
    }
    Ok(files)
}
