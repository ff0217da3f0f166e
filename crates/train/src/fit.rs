//! The steps of the rebuild that count and fit. Each reads a database that has been learned, and the
//! trees of its repositories.

use crate::counts::Counts;
use crate::{Part, extended, files, phrases, scores, words};
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use typomine::training::Corpus;

#[derive(clap::Args)]
pub struct Request {
    part: Part,
    database: PathBuf,
    /// The folder that keeps the counts of each tree from one step to the next.
    cache: PathBuf,
    /// The folder that receives the part's files, under their paths in the checkout, and its scores.
    output: PathBuf,
}

impl Request {
    pub fn run(self) -> Result<()> {
        let corpus = Corpus::read(&self.database)?;
        let fitted = match self.part {
            Part::Counts => Counts::of(&corpus, &self.cache)?.fitted()?,
            Part::Words => words::train(&corpus, &Counts::of(&corpus, &self.cache)?)?,
            Part::Phrases => phrases::train(&corpus)?,
            Part::Dictionary => {
                extended::train(&corpus, &Counts::of(&corpus, &self.cache)?, &self.database)?
            }
            Part::Llvm => bail!("the part `{}` is exported, not fitted", self.part),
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
