//! The steps of the rebuild that count and fit. Each reads a database that has been learned, and the
//! trees of its repositories.

use crate::counts::Counts;
use crate::scores::{self, Table};
use crate::{Part, files, phrases, words};
use anyhow::{Result, bail, ensure};
use std::path::{Path, PathBuf};
use typomine::training::{Corpus, Project};
use typomine_text::thousands;

#[derive(clap::Args)]
pub struct Request {
    part: Part,
    database: PathBuf,
    /// The folder that keeps the counts of each tree from one step to the next.
    cache: PathBuf,
    /// The folder that receives the part's files, under their paths in the checkout, and its scores.
    output: PathBuf,
}

/// What a step has made.
pub(crate) struct Fitted {
    /// The name and content of each of the part's files.
    pub files: Vec<(&'static str, Vec<u8>)>,
    pub scores: Vec<Table>,
}

impl Request {
    pub fn run(self) -> Result<()> {
        let corpus = Corpus::read(&self.database)?;
        let fitted = match self.part {
            Part::Counts => Counts::of(&corpus, &self.cache)?.fitted()?,
            Part::Words => words::train(&corpus, &Counts::of(&corpus, &self.cache)?)?,
            Part::Phrases => phrases::train(&corpus)?,
            Part::Dictionary | Part::Llvm => {
                bail!("the part `{}` is exported, not fitted", self.part)
            }
        };
        for (name, content) in &fitted.files {
            let mut paths = self.part.files().iter().map(Path::new);
            let Some(path) = paths.find(|path| path.ends_with(name)) else {
                bail!("{name} is not among the files of the part `{}`", self.part);
            };
            files::write(&self.output.join(path), content)?;
        }
        scores::save(&self.output, fitted.scores)
    }
}

/// The projects of the corpus, with a line of progress as each is taken up.
pub(crate) fn with_progress<'a>(
    corpus: &'a Corpus,
    work: &'a str,
) -> impl Iterator<Item = &'a Project> {
    corpus.projects.iter().zip(1..).map(move |(project, number)| {
        eprintln!("  {work} {} ({number} of {})", project.name, corpus.projects.len());
        project
    })
}

/// Fails if the corpus has fewer than `least` of something, since a model that was fitted on so
/// little would be noise.
pub(crate) fn require(found: usize, least: usize, what: &str) -> Result<()> {
    ensure!(
        found >= least,
        "the corpus is too small: it needs at least {} {what}, and has {}",
        thousands(least as u64),
        thousands(found as u64)
    );
    Ok(())
}
