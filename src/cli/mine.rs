//! `typomine mine`: the whole job.

use super::{Session, ingest, output, summary};
use crate::export::{Format, Selection};
use crate::pipeline::{self, Database, write_headline, write_page};
use crate::report::Evidence;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// Do the whole job: read the sources, write the dictionary and the report, print a summary
#[derive(clap::Args)]
#[command(after_help = "Examples:
  typomine mine path/to/repository
  typomine mine archives/ https://github.com/tokio-rs/tokio --all-commits --out found")]
pub struct Mine {
    #[command(flatten)]
    ingest: ingest::Arguments,
    /// The folder for dictionary.txt and report.html
    #[arg(long, value_name = "DIR", default_value = "typomine-out")]
    out: PathBuf,
}

impl Mine {
    pub fn run(self, session: &Session) -> Result<()> {
        let (store, run) = self.ingest.ingest("mine", session)?;
        if run.read == 0 {
            return summary::fail_with(run.failure());
        }
        let [dictionary, page] = write_files(&store, &self.out)
            .map_err(|error| pipeline::record_failure(&store, error))?;
        let printed = output::print(|out| write_headline(&store, out));
        session.note(&format!("Wrote {} and {}.", dictionary.display(), page.display()));
        // A closed pipe must not hide that a source failed.
        summary::fail_with(run.failure()).and(printed)
    }
}

/// Writes the dictionary and the report, and gives their paths.
fn write_files(store: &Database, folder: &Path) -> Result<[PathBuf; 2]> {
    fs::create_dir_all(folder)
        .with_context(|| format!("cannot create the folder {}", folder.display()))?;
    let dictionary = folder.join("dictionary.txt");
    let page = folder.join("report.html");
    let export = pipeline::export(Some(store), Format::Codespell, &Selection::default(), false)?;
    output::write_to(Some(&dictionary), store, |out| export.write(out))?;
    output::write_to(Some(&page), store, |out| write_page(store, Evidence::Shown, out))?;
    Ok([dictionary, page])
}
