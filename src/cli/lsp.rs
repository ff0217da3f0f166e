//! `typomine lsp`.

use super::Session;
use super::check::ConfigurationFlags;
use crate::{lsp, pipeline};
use anyhow::Result;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

/// Show the findings of check in an editor, as a language server
///
/// The editor starts this command, and speaks the Language Server Protocol on its standard input and
/// output.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  typomine lsp
  typomine lsp --only word")]
pub struct Arguments {
    /// Some editors always pass this flag. It changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    configuration: ConfigurationFlags,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<ExitCode> {
        let learned = pipeline::learned(session.read_unchanged()?.as_ref())?;
        if io::stdin().is_terminal() {
            session.note("Waiting for an editor. To check files from here, run `typomine check`.");
        }
        let was_shut_down = lsp::serve(self.configuration.settings(learned))?;
        Ok(if was_shut_down { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
