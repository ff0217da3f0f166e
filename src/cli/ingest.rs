//! `typomine ingest`.

use super::progress::Progress;
use super::session::Session;
use super::{input, interrupt, output, summary, usage_error};
use crate::ingest::scope::{self, Options};
use crate::period::Period;
use crate::pipeline::{self, Database, IfMissing, Request, SourceList, Summary};
use anyhow::{Result, ensure};
use std::ffi::OsString;
use std::path::PathBuf;
use typomine_text::printable_json;

#[derive(clap::Args)]
pub struct Ingest {
    #[command(flatten)]
    arguments: Arguments,
    /// Print the summary of the run as one JSON object, also when a source failed
    #[arg(long)]
    json: bool,
}

impl Ingest {
    pub fn run(self, session: &Session) -> Result<()> {
        let (_, summary) = self.arguments.ingest("ingest", session)?;
        let json = || printable_json(&summary.to_json().to_string());
        let printed =
            if self.json { output::print(|out| Ok(writeln!(out, "{}", json())?)) } else { Ok(()) };
        // A closed pipe must not hide that a source failed.
        summary::fail_with(summary.failure()).and(printed)
    }
}

// These are the arguments that `ingest` and `mine` share.
#[derive(clap::Args)]
pub struct Arguments {
    /// A git repository, mbox, pipermail volume, message, patch, saved page, Maildir or
    /// public-inbox repository; a folder of these; a URL; or - for standard input
    #[arg(value_name = "SOURCE", required_unless_present = "from")]
    sources: Vec<OsString>,
    /// Also read the sources listed in FILE, one on each line (- for standard input)
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The branch, tag, commit or A..B range to read from repositories; repeatable [default: HEAD]
    #[arg(long = "rev", value_name = "REV")]
    revisions: Vec<String>,
    /// Read only from this date on: 2019, 2019-01 or 2019-01-31, in UTC
    #[arg(long, value_name = "DATE", value_parser = Period::parse)]
    since: Option<Period>,
    /// Read only up to the end of this year, month or day
    #[arg(long, value_name = "DATE", value_parser = Period::parse)]
    until: Option<Period>,
    /// Also mine the changes whose logs (commit messages) do not mention typos or spelling
    #[arg(long)]
    all_commits: bool,
    /// Also treat a change as a typo fix if its log matches REGEX, ignoring case; repeatable
    #[arg(long = "keyword", value_name = "REGEX", value_parser = keyword)]
    keywords: Vec<String>,
    /// Leave out files and folders that match GLOB, at any depth; repeatable
    #[arg(long = "exclude", value_name = "GLOB", value_parser = exclusion)]
    excludes: Vec<String>,
    /// Trace each fixed misspelling of a repository back to the commit that wrote it
    #[arg(long)]
    origins: bool,
    /// Use NAME as the project of every change in these sources
    #[arg(long, value_name = "NAME", value_parser = project)]
    project: Option<String>,
    /// Remove the stored mail and commits that these sources no longer hold
    #[arg(long)]
    prune: bool,
}

fn project(name: &str) -> Result<String> {
    let name = name.trim();
    ensure!(!name.is_empty(), "the name is empty");
    ensure!(!name.contains(char::is_control), "the name holds a control character");
    Ok(name.to_owned())
}

fn keyword(pattern: &str) -> Result<String> {
    scope::keyword(pattern).map(|_| pattern.to_owned())
}

fn exclusion(pattern: &str) -> Result<String, String> {
    let pattern = pattern.to_owned();
    scope::exclusions(std::slice::from_ref(&pattern))
        .map(|_| pattern)
        .map_err(|error| format!("{error:#}"))
}

impl Arguments {
    /// Reads the sources, brings the dictionary up to date, and says what happened.
    pub fn ingest(self, command: &'static str, session: &Session) -> Result<(Database, Summary)> {
        // Handle Ctrl-C from now on, since reading the list of sources from a pipe may take long.
        interrupt::watch();
        let request = self.request(command)?;
        pipeline::prepare_to_ingest();
        let store = session.write(IfMissing::Create)?;
        let summary = pipeline::ingest(&store, &request, &Progress::new(session))?;
        if summary.interrupted {
            drop(store);
            interrupt::exit();
        }
        summary::report_ingest(session, &store, &request, &summary)?;
        Ok((store, summary))
    }

    fn request(mut self, command: &'static str) -> Result<Request> {
        let period = Period::between(self.since, self.until);
        if period.start >= period.end {
            return Err(usage_error("--since is later than --until"));
        }
        let list = self.from.map(|path| {
            let read = input::read_sources(&path).and_then(|listed| {
                self.sources.extend(listed);
                ensure!(!self.sources.is_empty(), "{} lists no sources", path.display());
                Ok(())
            });
            SourceList { path, failure: read.err().map(|error| format!("{error:#}")) }
        });
        let options = Options {
            period,
            all_commits: self.all_commits,
            keywords: self.keywords,
            excludes: self.excludes,
        };
        Ok(Request {
            command,
            sources: self.sources,
            list,
            revisions: self.revisions,
            options,
            project: self.project,
            origins: self.origins,
            prune: self.prune,
        })
    }
}
