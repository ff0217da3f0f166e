//! The command line: arguments, progress and printing. The work is done elsewhere.

mod export;
mod output;
mod report;
mod session;
mod sql;
mod stats;

use crate::text::printable;
use anyhow::Result;
use clap::{Parser, Subcommand};
use session::Session;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

/// Learns how programmers misspell from the typo fixes in git history and commit mail.
#[derive(Parser)]
#[command(name = "typomine", version, max_term_width = 100)]
#[command(after_help = "Example:\n  typomine mine path/to/repository")]
struct Cli {
    #[command(flatten)]
    session: Session,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Export(export::Arguments),
    Stats(stats::Stats),
    Report(report::Report),
    Sql(sql::Sql),
}

impl Command {
    fn run(self, session: &Session) -> Result<()> {
        match self {
            Self::Export(arguments) => arguments.run(session),
            Self::Stats(command) => command.run(session),
            Self::Report(command) => command.run(session),
            Self::Sql(command) => command.run(session),
        }
    }
}

/// Runs the command line, given the program's name and its arguments.
///
/// The exit status is 0 if every source was read, 1 if something failed, and 2 for wrong usage.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let outcome = Cli::try_parse_from(arguments)
        .map_err(anyhow::Error::from)
        .and_then(|cli| cli.command.run(&cli.session));
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let _ = usage.print();
        return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
    }
    if output::is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    for line in format!("error: {error:#}").lines() {
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
    ExitCode::FAILURE
}
