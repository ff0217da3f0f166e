//! `typomine mine`: the whole job.

use super::{Session, ingest, output};
use crate::export::{Format, Selection};
use crate::pipeline::{self, write_headline, write_page};
use crate::report::Evidence;
use anyhow::{Context, Result};
use std::fs;
use std::path::PathBuf;

/// Do the whole job: read the sources, write the dictionary and the report, print the findings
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
        let (store, summary) = self.ingest.ingest(session)?;
        if summary.read + summary.unchanged == 0 {
            return ingest::check(&summary);
        }
        fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot create the folder {}", self.out.display()))?;
        let (dictionary, page) = (self.out.join("dictionary.txt"), self.out.join("report.html"));
        let export =
            pipeline::export(Some(&store), Format::Codespell, &Selection::default(), false)?;
        output::write_to(Some(&dictionary), &store, |out| export.write(out))?;
        output::write_to(Some(&page), &store, |out| write_page(&store, Evidence::Shown, out))?;
        let printed = output::print(|out| write_headline(&store, out));
        session.note(&format!("Wrote {} and {}.", dictionary.display(), page.display()));
        // A closed pipe must not hide that a source failed.
        ingest::check(&summary).and(printed)
    }
}
