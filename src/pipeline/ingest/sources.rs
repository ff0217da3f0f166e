//! Goes through the sources of a request, and hands each to the code that reads its kind.

use super::feed::Extent;
use super::job::Job;
use super::mail;
use super::observer::Unit;
use super::queue::{Event, Stopped};
use super::request::SourceList;
use super::{repository, vanished};
use crate::ingest::discover::{self, Found};
use crate::ingest::mail_files::not_recognised;
use crate::ingest::remote::{self, Fetched};
use crate::ingest::{location, volumes};
use crate::model::SourceKey;
use anyhow::{Result, anyhow, ensure};
use std::ops::ControlFlow;
use std::path::Path;
use std::{fs, io};
use typomine_text::without_logins;

pub fn read_all(job: &mut Job<'_>) {
    // This fails only if the writer has stopped, and the writer reports the cause itself.
    let _ = read_until_stopped(job);
}

fn read_until_stopped(job: &mut Job<'_>) -> Result<()> {
    if let Some(SourceList { path, failure: Some(cause) }) = &job.request.list {
        let location = || location::of_name(path.as_os_str());
        report(job, "--from", location, Err(anyhow!(cause.clone())))?;
    }
    for source in &job.request.sources {
        let name = location::shown(source);
        let outcome = match location::url(source) {
            Some(url) => read_remote(job, url, &name),
            None if source == "-" => mail::read_stream(job, io::stdin().lock()),
            None => read_path(job, Path::new(source), &name),
        };
        report(job, &name, || location::of_name(source), outcome)?;
    }
    // This comes last, since a later source may turn out to be one that was moved.
    for location in job.folders.vanished(&job.known, job.request.options.period) {
        report(job, &location, || location.clone(), Err(anyhow!(vanished::CAUSE)))?;
    }
    job.queue.send(Event::Warnings(job.omissions.warnings(&job.known)))
}

/// Reports a failure under the name that the user typed, and records it under the source's
/// location. A retired source is expected to fail. This function itself fails only when the writer
/// has stopped.
fn report(
    job: &mut Job<'_>,
    name: &str,
    location: impl FnOnce() -> String,
    outcome: Result<()>,
) -> Result<()> {
    match outcome {
        Err(error) if !error.is::<Stopped>() && !job.observer.is_interrupted() => {
            let location = location();
            let cause = without_logins(&format!("{error:#}")).into_owned();
            let is_retired = job.retired.contains(&location);
            if !is_retired {
                job.observer.fail(name, &cause);
            }
            job.folders.note_failure(&location);
            job.queue.send(Event::Failed { location, cause, is_retired })
        }
        outcome => outcome,
    }
}

fn read_path(job: &mut Job<'_>, path: &Path, name: &str) -> Result<()> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_dir() && !metadata.is_file() {
        return mail::read_stream(job, fs::File::open(path)?);
    }
    // Skip the database's own files, since opening and closing one would drop SQLite's locks on it.
    let database = location::displayed(&dunce::canonicalize(job.store.path())?);
    let listing = discover::list(path, |file| {
        location::displayed(file).starts_with(&database) && job.store.occupies(file)
    })?;
    let mut unrelated = listing.unrelated;
    let mut counts_bytes = false;
    let mut sources = Vec::new();
    let mut other_files = Vec::new();
    for (at, found) in listing.found.iter().enumerate() {
        let is_file = matches!(found, Found::File(..));
        if is_file && !counts_bytes {
            job.observer.start(name, Unit::Bytes);
            job.observer.grow(listing.found[at..].iter().map_while(Found::file_size).sum());
        }
        counts_bytes = is_file;
        let location = location::of_path(found.path());
        let outcome = match found {
            Found::File(path, _) => {
                mail::read_file(job, path, &SourceKey::at(&location), Extent::Whole)
            }
            Found::Repository(path) => {
                job.omissions.note_work_tree(path);
                repository::read(job, path, &location).map(|()| true)
            }
            Found::Maildir(path) => mail::read_maildir(job, path, &location).map(|()| true),
            Found::Unreadable(_, cause) => Err(anyhow!(cause.clone())),
        };
        match outcome {
            Ok(false) => other_files.push(found.path()),
            _ => sources.push(found.path()),
        }
        let name = if metadata.is_file() { name } else { &location };
        report(job, name, || location.clone(), outcome.map(drop))?;
    }
    ensure!(!sources.is_empty() || metadata.is_dir(), "{}", not_recognised(path));
    let neighbours = volumes::Neighbours::of(&sources);
    for file in other_files {
        let location = location::of_path(file);
        match neighbours.should_hold_mail(file) {
            true => {
                report(job, &location, || location.clone(), Err(anyhow!(not_recognised(file))))?
            }
            false => unrelated.push(location),
        }
    }
    if metadata.is_dir() && !discover::is_repository(path) {
        job.folders.note_folder(location::of_name(path.as_os_str()));
    }
    ensure!(
        !sources.is_empty(),
        "the folder holds no git repository, mail or patch{}",
        advice(path)
    );
    job.queue.send(Event::Unrelated(unrelated))
}

/// Suggests the repository around a folder that holds nothing to read.
fn advice(folder: &Path) -> String {
    discover::work_tree_around(folder)
        .map(|top| format!("; the repository around it is {}", location::displayed(&top)))
        .unwrap_or_default()
}

fn read_remote(job: &mut Job<'_>, url: &str, name: &str) -> Result<()> {
    job.observer.start(name, Unit::Bytes);
    let mut stopped = Ok(());
    let mut is_index = false;
    let fingerprint = remote::fingerprint(url);
    let fetched = remote::fetch(url, &fingerprint, job.request.options.period, |fetched| {
        let (location, outcome) = match &fetched {
            Fetched::File { location, path, may_be_cut } => {
                let extent = if *may_be_cut { Extent::Unproved } else { Extent::Whole };
                let key =
                    SourceKey { location: location.clone(), fingerprint: fingerprint.clone() };
                (location, read_download(job, path, &key, extent))
            }
            Fetched::Repository { location, path } => {
                (location, repository::read(job, path, location))
            }
            Fetched::Failed { location, cause } => (location, Err(anyhow!(cause.clone()))),
        };
        is_index |= !matches!(fetched, Fetched::Repository { .. }) && location != name;
        stopped = report(job, location, || location.clone(), outcome);
        if stopped.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    if is_index && fetched.is_ok() {
        job.folders.note_folder(name.to_owned());
    }
    stopped.and(fetched)
}

fn read_download(job: &mut Job<'_>, path: &Path, key: &SourceKey, extent: Extent) -> Result<()> {
    job.observer.grow(fs::metadata(path)?.len());
    job.known.adopt_rotated(key, |earlier| mail::holds_much_of(path, earlier, &job.store));
    ensure!(mail::read_file(job, path, key, extent)?, "{}", not_recognised(path));
    Ok(())
}
