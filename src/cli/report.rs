//! `typomine report` writes one self-contained HTML page.

use super::{Session, output};
use crate::pipeline::write_page;
use crate::report::Evidence;
use anyhow::Result;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

/// Write the findings, charts and dictionary as one HTML page
#[derive(clap::Args)]
#[command(after_help = "Examples:
  typomine report -o report.html
  typomine report --no-evidence -o public.html")]
pub struct Report {
    /// Where to write the page [default: standard output, or report.html if that is a terminal]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Publish words and figures only: no source lines, logs or people's names
    #[arg(long)]
    no_evidence: bool,
}

impl Report {
    pub fn run(self, session: &Session) -> Result<()> {
        let database = session.read()?;
        let evidence = if self.no_evidence { Evidence::Withheld } else { Evidence::Shown };
        let path = self.output.or_else(|| io::stdout().is_terminal().then(|| "report.html".into()));
        output::write_to(path.as_deref(), &database, |out| write_page(&database, evidence, out))?;
        if let Some(path) = path.filter(|path| path != Path::new("-")) {
            session.note(&format!("Wrote {}", path.display()));
        }
        Ok(())
    }
}
