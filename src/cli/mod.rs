//! The command line: arguments, progress and printing. The work is done elsewhere.

mod audit;
mod check;
mod export;
mod ingest;
mod input;
mod interrupt;
mod lsp;
mod maintain;
mod manual;
mod message;
mod mine;
mod output;
mod progress;
mod prompt;
mod report;
mod review;
mod session;
mod show;
mod sql;
mod stats;
mod summary;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use session::Session;
use std::ffi::OsString;
use std::process::ExitCode;

/// Learns how programmers misspell from the typo fixes in git history and commit mail
///
/// typomine reads repositories and mail archives into one SQLite database, finds the words that
/// each fix replaced, and exports the misspellings as a dictionary for spell checkers. A rerun
/// reads only what is new, and resumes a run that was interrupted. `typomine check` finds the typos
/// of a project with what has been learned, and needs no database.
#[derive(Parser)]
#[command(name = "typomine", version, max_term_width = 100)]
#[command(after_help = "Examples:
  typomine check
  typomine mine path/to/repository
  typomine show recieve
  typomine export --format typos --new-to typos -o typomine.toml")]
struct Cli {
    #[command(flatten)]
    session: Session,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Arguments),
    Lsp(lsp::Arguments),
    Mine(mine::Mine),
    /// Read what is new in the sources, and bring the dictionary up to date
    #[command(after_help = "Examples:
  typomine ingest path/to/repository archive.mbox.gz
  typomine ingest https://lists.llvm.org/pipermail/llvm-commits/ --since 2019-01
  typomine ingest --from repositories.txt --all-commits --exclude 'third_party'")]
    Ingest(ingest::Ingest),
    Forget(maintain::Forget),
    Retire(maintain::Retire),
    Learn(maintain::Learn),
    Merge(maintain::Merge),
    Export(export::Arguments),
    Audit(audit::Arguments),
    Show(show::Show),
    Review(review::Arguments),
    Stats(stats::Stats),
    Report(report::Report),
    Sql(sql::Sql),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    fn run(self, session: &Session) -> Result<ExitCode> {
        let outcome = match self {
            Self::Check(command) => return command.run(session),
            Self::Lsp(command) => return command.run(session),
            Self::Mine(command) => command.run(session),
            Self::Ingest(command) => command.run(session),
            Self::Forget(command) => command.run(session),
            Self::Retire(command) => command.run(session),
            Self::Learn(command) => command.run(session),
            Self::Merge(command) => command.run(session),
            Self::Export(command) => command.run(session),
            Self::Audit(command) => command.run(session),
            Self::Show(command) => command.run(session),
            Self::Review(command) => command.run(session),
            Self::Stats(command) => command.run(session),
            Self::Report(command) => command.run(session),
            Self::Sql(command) => command.run(session),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        };
        outcome.map(|()| ExitCode::SUCCESS)
    }
}

/// Runs the command line, given the program's name and its arguments.
///
/// The exit status is 0 for success, 1 if something failed, 2 for wrong usage, and 3 if `check`
/// has findings.
/// Commands that write to the database also handle Ctrl-C and SIGTERM, by ending the process.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let outcome = Cli::try_parse_from(arguments).map_err(anyhow::Error::from).and_then(|cli| {
        if let Some(jobs) = cli.session.jobs {
            // This fails only in a program that embeds the library and already has a global pool.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global();
        }
        interrupt::report_file_size_limit();
        cli.command.run(&cli.session)
    });
    let error = match outcome {
        Ok(status) => return status,
        Err(error) => error,
    };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        if usage.use_stderr() {
            message::usage(usage);
            return ExitCode::from(2);
        }
        // Clap also returns the help and the version as errors.
        let _ = usage.print();
        return ExitCode::SUCCESS;
    }
    if output::is_closed_pipe(&error) {
        return ExitCode::SUCCESS;
    }
    message::failure(&error);
    ExitCode::FAILURE
}

/// An error that ends the run with status 2.
fn usage_error(message: &str) -> anyhow::Error {
    Cli::command().error(clap::error::ErrorKind::ValueValidation, message).into()
}
