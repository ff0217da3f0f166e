//! `typomine ingest`.

use super::progress::Progress;
use super::session::Session;
use super::{input, interrupt, usage_error};
use crate::ingest::scope::{self, Options};
use crate::period::Period;
use crate::pipeline::{self, Request, Summary};
use crate::store::{IfMissing, Store};
use crate::text::{counted, thousands};
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::path::PathBuf;

/// Sources with problems that the summary names. The `problems` view has them all.
const MOST_NAMED: usize = 20;

const UNRELATED_NAMED: usize = 3;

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
    /// Also mine the changes whose logs do not mention typos or spelling
    #[arg(long)]
    all_commits: bool,
    /// Also take logs that match REGEX, in any case, to announce a fix; repeatable
    #[arg(long = "keyword", value_name = "REGEX", value_parser = keyword)]
    keywords: Vec<String>,
    /// Leave out files and folders that match GLOB, at any depth; repeatable
    #[arg(long = "exclude", value_name = "GLOB", value_parser = exclusion)]
    excludes: Vec<String>,
    /// Trace each fixed misspelling of a repository back to the commit that wrote it
    #[arg(long)]
    origins: bool,
    /// Call the changes of all these sources by this project name
    #[arg(long, value_name = "NAME", value_parser = project)]
    project: Option<String>,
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
    pub fn run(self, session: &Session) -> Result<()> {
        let (_, summary) = self.ingest(session)?;
        check(&summary)
    }

    /// Reads the sources, brings the dictionary up to date, and says what happened.
    pub fn ingest(self, session: &Session) -> Result<(Store, Summary)> {
        // The list of sources may be slow to come.
        interrupt::watch();
        let request = self.request()?;
        let store = session.write(IfMissing::Create)?;
        let progress = Progress::new(session);
        let stopped = || session.cannot_write();
        let summary = pipeline::ingest(&store, &request, &progress).with_context(stopped)?;
        let mut is_interrupted = summary.interrupted;
        if !is_interrupted {
            progress.wait("Learning");
            pipeline::refresh(&store).with_context(stopped)?;
            is_interrupted =
                pipeline::trace_origins(&store, &request, &summary.repositories, &progress)?;
        }
        if is_interrupted {
            drop((progress, store));
            interrupt::exit();
        }
        drop(progress);
        report(session, &summary);
        if summary.unchanged > 0 && !request.options.excludes.is_empty() {
            session.note("--exclude removes nothing that was read without it; `typomine forget` the source first.");
        }
        if summary.read + summary.unchanged > 0 {
            report_dictionary(session, &store, Some(&request.options))?;
            if request.origins {
                report_origins(session, &store, &summary)?;
            }
        }
        Ok((store, summary))
    }

    fn request(mut self) -> Result<Request> {
        let period = Period::between(self.since, self.until);
        if period.start >= period.end {
            return Err(usage_error("--since is later than --until"));
        }
        if let Some(list) = &self.from {
            self.sources.extend(input::read_sources(list)?);
            ensure!(!self.sources.is_empty(), "{} lists no sources", list.display());
        }
        let options = Options {
            period,
            all_commits: self.all_commits,
            keywords: self.keywords,
            excludes: self.excludes,
        };
        Ok(Request {
            sources: self.sources,
            revisions: self.revisions,
            options,
            project: self.project,
            origins: self.origins,
        })
    }
}

/// Fails if a source did, once everything else is done.
pub fn check(summary: &Summary) -> Result<()> {
    ensure!(
        summary.failed == 0,
        "{} could not be read",
        counted(summary.failed, "source", "sources")
    );
    Ok(())
}

fn report_origins(session: &Session, store: &Store, summary: &Summary) -> Result<()> {
    if summary.repositories.is_empty() {
        session.warn("warning: --origins traces only git repositories, and none was read");
        return Ok(());
    }
    let (traced, all) = store.origin_counts()?;
    session.note(&format!(
        "The origin is known for {} of {}; try: typomine sql --name lifetime",
        thousands(traced),
        counted(all, "typo", "typos")
    ));
    Ok(())
}

fn report(session: &Session, summary: &Summary) {
    let mut parts = Vec::new();
    let mut add = |count: u64, one: &str, many: &str| {
        parts.extend((count > 0).then(|| counted(count, one, many)))
    };
    add(summary.messages, "new message", "new messages");
    add(summary.commits, "new commit", "new commits");
    add(summary.reread, "item read again", "items read again");
    add(summary.removed, "item no longer there", "items no longer there");
    let found = if parts.is_empty() { "nothing new".to_owned() } else { parts.join(", ") };
    if summary.read + summary.unchanged > 0 {
        let sources = counted(summary.read + summary.unchanged, "source", "sources");
        session.note(&format!("Read {sources}: {found}."));
    }
    for location in &summary.set_aside {
        session
            .note(&format!("Another repository took the place of one that is kept as {location}."));
    }
    if !summary.unrelated.is_empty() {
        let files = counted(summary.unrelated.len() as u64, "unrelated file", "unrelated files");
        session.note(&format!("Skipped {files}."));
        for (at, file) in summary.unrelated.iter().enumerate().take(UNRELATED_NAMED + 1) {
            session.note(&format!("  {}", if at < UNRELATED_NAMED { file } else { "..." }));
        }
    }
    for warning in &summary.warnings {
        session.warn(&format!("warning: {warning}"));
    }
    for (source, (count, first)) in summary.problems.iter().take(MOST_NAMED) {
        let items = counted(*count, "item", "items");
        let cause = if *count == 1 { ":" } else { ", the first because" };
        session.warn(&format!("warning: {source}: {items} skipped or read in part{cause} {first}"));
    }
    if !summary.problems.is_empty() {
        let total =
            counted(summary.problems.values().map(|(count, _)| count).sum(), "problem", "problems");
        let sources = counted(summary.problems.len() as u64, "source", "sources");
        session.warn(&format!(
            "{total} in {sources}; list them with: typomine sql 'SELECT * FROM problems'"
        ));
    }
}

/// `options` is what an ingest was asked for, which decides what to suggest if nothing came of it.
pub fn report_dictionary(
    session: &Session,
    store: &Store,
    options: Option<&Options>,
) -> Result<()> {
    let (entries, doubtful) = store.dictionary_size()?;
    let doubts = match doubtful {
        0 => String::new(),
        _ => format!(
            "; `typomine review` shows {}",
            counted(doubtful, "doubtful pair", "doubtful pairs")
        ),
    };
    let Some(options) = options.filter(|_| entries == 0) else {
        session
            .note(&format!("The dictionary has {}{doubts}.", counted(entries, "entry", "entries")));
        return Ok(());
    };
    let ideas = [
        (!options.all_commits).then_some("--all-commits"),
        Some("--keyword with a word that the logs use for such fixes"),
        (options.period != Period::ALWAYS).then_some("a wider --since and --until"),
    ];
    let ideas: Vec<&str> = ideas.into_iter().flatten().collect();
    session.note(&format!(
        "No typo fixes were found{doubts}. Try {}, or more history.",
        ideas.join(", ")
    ));
    Ok(())
}
