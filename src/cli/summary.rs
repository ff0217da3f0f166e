//! What the commands that write to the database say when they are done.

use super::session::Session;
use crate::ingest::scope::Options;
use crate::period::Period;
use crate::pipeline::{self, Database, Removed, Request, Summary};
use anyhow::{Result, anyhow};
use typomine_text::{counted, thousands};

/// How many sources with problems are named. The `problems` view has them all.
const MOST_NAMED: usize = 20;

const UNRELATED_NAMED: usize = 3;

/// Turns the failure of a run that still finished, such as one unreadable source, into an error.
pub fn fail_with(failure: Option<String>) -> Result<()> {
    failure.map_or(Ok(()), |failure| Err(anyhow!(failure)))
}

pub fn report_ingest(
    session: &Session,
    store: &Database,
    request: &Request,
    summary: &Summary,
) -> Result<()> {
    report_reading(session, summary);
    report_warnings(session, summary);
    if summary.read == 0 {
        session.finish_writing(store);
        return Ok(());
    }
    if summary.unchanged > 0 && !request.options.excludes.is_empty() {
        session.note(
            "--exclude does not remove what an earlier run read. To do that, `typomine forget` the source first.",
        );
    }
    if request.prune {
        report_removed(session, &summary.removed);
    }
    report_dictionary(session, store, Some(&request.options))?;
    match summary.origins {
        Some(_) if summary.repositories.is_empty() => {
            session.warn("warning: --origins traces only git repositories, and none was read");
        }
        Some((traced, all)) => session.note(&format!(
            "The origin is known for {} of {}; try: typomine sql --name lifetime",
            thousands(traced),
            counted(all, "typo", "typos")
        )),
        None => {}
    }
    Ok(())
}

fn report_reading(session: &Session, summary: &Summary) {
    let mut parts = Vec::new();
    let mut add = |count: u64, one: &str, many: &str| {
        parts.extend((count > 0).then(|| counted(count, one, many)))
    };
    add(summary.messages, "new message", "new messages");
    add(summary.commits, "new commit", "new commits");
    add(summary.reread, "item read again", "items read again");
    let found = if parts.is_empty() { "nothing new".to_owned() } else { parts.join(", ") };
    if summary.read > 0 {
        session.note(&format!("Read {}: {found}.", counted(summary.read, "source", "sources")));
    }
    if summary.retired > 0 {
        let sources = counted(summary.retired, "retired source", "retired sources");
        session.note(&format!("Passed over {sources} that could not be read."));
    }
    for location in &summary.set_aside {
        session.note(&format!(
            "A different source now has the path of an earlier one. The earlier one is kept as {location}."
        ));
    }
    if !summary.unrelated.is_empty() {
        let files = counted(summary.unrelated.len() as u64, "unrelated file", "unrelated files");
        session.note(&format!("Skipped {files}."));
        for (at, file) in summary.unrelated.iter().enumerate().take(UNRELATED_NAMED + 1) {
            session.note(&format!("  {}", if at < UNRELATED_NAMED { file } else { "..." }));
        }
    }
}

fn report_warnings(session: &Session, summary: &Summary) {
    for warning in &summary.warnings {
        session.warn(&format!("warning: {warning}"));
    }
    for (source, lost) in &summary.lost_mail {
        session.warn(&format!(
            "warning: {source} no longer holds {} that it held before. The database keeps what \
             was read; run again with --prune to remove it.",
            counted(*lost, "message", "messages")
        ));
    }
    for (source, (count, first)) in summary.problems.iter().take(MOST_NAMED) {
        let items = counted(*count, "item", "items");
        let reason = if *count == 1 {
            format!(": {first}")
        } else {
            format!("; the first problem: {first}")
        };
        session.warn(&format!("warning: {source}: {items} skipped or read in part{reason}"));
    }
    if !summary.problems.is_empty() {
        let total = counted(summary.problem_count(), "problem", "problems");
        let sources = counted(summary.problems.len() as u64, "source", "sources");
        session.warn(&format!(
            "{total} in {sources}; list them with: typomine sql 'SELECT * FROM problems'"
        ));
    }
}

pub fn report_removed(session: &Session, removed: &Removed) {
    // A removal is reported even under `--quiet`, since it cannot be undone.
    let say = if removed.items > 0 { Session::warn } else { Session::note };
    say(
        session,
        &format!(
            "Removed {}, and {}.",
            counted(removed.items, "message or commit", "messages and commits"),
            counted(removed.entries, "dictionary entry", "dictionary entries")
        ),
    );
}

/// Ends the writing, and says how large the dictionary is now. If an ingest left it empty, the
/// `options` of that ingest decide what is suggested.
pub fn report_dictionary(
    session: &Session,
    store: &Database,
    options: Option<&Options>,
) -> Result<()> {
    let (entries, doubtful) = pipeline::dictionary_size(store)?;
    session.finish_writing(store);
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
