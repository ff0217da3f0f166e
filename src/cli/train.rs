//! `typomine train`, which `data/corpus/rebuild` runs. It is for maintainers, and may change.

use super::{Session, output};
use crate::pipeline;
use anyhow::Result;
use std::path::PathBuf;

/// Derive the embedded counts, slips and weights from a database of the corpus
#[derive(clap::Args)]
pub struct Train {
    /// Where to write them
    folder: PathBuf,
}

impl Train {
    pub fn run(self, session: &Session) -> Result<()> {
        let store = session.read()?;
        for (name, content) in pipeline::train(&store, |location| session.note(location))? {
            output::write_to(Some(&self.folder.join(name)), &store, |out| {
                Ok(out.write_all(&content)?)
            })?;
        }
        Ok(())
    }
}
