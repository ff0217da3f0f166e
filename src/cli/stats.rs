//! `typomine stats` shows what was read, and the typos in it, on one screen.

use super::{Session, output};
use crate::pipeline;
use anyhow::Result;

/// Show figures about what was read and the typos in it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  typomine stats\n  typomine stats --json | jq .entries")]
pub struct Stats {
    /// Write one JSON object
    #[arg(long)]
    json: bool,
}

impl Stats {
    pub fn run(self, session: &Session) -> Result<()> {
        let stats = pipeline::stats(&session.read()?)?;
        output::print(|out| if self.json { stats.write_json(out) } else { stats.write_screen(out) })
    }
}
