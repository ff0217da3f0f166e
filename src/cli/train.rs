//! `typomine train`, which `data/corpus/rebuild` runs. It is for maintainers, and may change.

use super::{Session, output};
use crate::pipeline;
use crate::train::{Options, Part};
use anyhow::{Context, Result};
use std::fs;
use std::path::PathBuf;

/// Derive the embedded counts and models from a database of the corpus
#[derive(clap::Args)]
pub struct Train {
    /// The `data` folder of a checkout, or another folder to write its files into
    data: PathBuf,
    /// Rebuild only this part
    #[arg(long, value_name = "PART")]
    only: Option<Part>,
    /// Cache each tree's word counts in this folder; empty it after changing how words are counted
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
}

impl Train {
    pub fn run(self, session: &Session) -> Result<()> {
        let note = |line: &str| session.note(line);
        let options = Options { only: self.only, cache: self.cache, note: &note };
        for (name, content) in pipeline::train(&session.db, &options)? {
            let path = self.data.join(name);
            let folder = path.parent().unwrap_or(&self.data);
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot create {}", folder.display()))?;
            output::write_to(Some(&path), None, |out| Ok(out.write_all(&content)?))?;
        }
        Ok(())
    }
}
