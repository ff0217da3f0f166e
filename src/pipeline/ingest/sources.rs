//! Goes through the sources of a request, and hands each to the code that reads its kind.

use super::feed::Extent;
use super::job::Job;
use super::mail;
use super::observer::Unit;
use super::queue::{Event, Stopped};
use super::repository;
use crate::ingest::discover::{self, Found};
use crate::ingest::location;
use crate::ingest::mail_files::not_recognised;
use crate::ingest::remote::{self, Fetched};
use crate::model::SourceKey;
use anyhow::{Result, anyhow, ensure};
use std::ops::ControlFlow;
use std::path::Path;
use std::{fs, io};
use typomine_text::without_logins;

pub fn read_all(job: &mut Job<'_>) {
    for source in &job.request.sources {
        let url = location::url(source);
        let name = url.map_or_else(|| location::displayed(Path::new(source)), remote::location);
        let outcome = match url {
            Some(url) => read_remote(job, url, &name),
            None if source == "-" => mail::read_stream(job, io::stdin().lock()),
            None => read_path(job, Path::new(source), &name),
        };
        if report(job, &name, || location::of_name(source), outcome).is_err() {
            return;
        }
    }
    // Sending fails only if the writer has stopped, and the writer reports the cause itself.
    let _ = job.queue.send(Event::Warnings(job.omissions.warnings(&job.known)));
}

/// Reports a failure under the name that the user typed, and records it under the source's
/// location. This function itself fails only when the writer has stopped.
fn report(
    job: &Job<'_>,
    name: &str,
    location: impl FnOnce() -> String,
    outcome: Result<()>,
) -> Result<()> {
    match outcome {
        Err(error) if !error.is::<Stopped>() && !job.observer.is_interrupted() => {
            let cause = without_logins(&format!("{error:#}")).into_owned();
            job.observer.fail(name, &cause);
            job.queue.send(Event::Failed { location: location(), cause })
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
    let database = location::displayed(&fs::canonicalize(job.store.path())?);
    let listing = discover::list(path, |file| {
        location::displayed(file).starts_with(&database) && job.store.occupies(file)
    })?;
    let mut recognised = 0;
    let mut unrelated = listing.unrelated;
    let mut counts_bytes = false;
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
            Ok(false) => unrelated.push(location.clone()),
            _ => recognised += 1,
        }
        let name = if metadata.is_file() { name } else { &location };
        report(job, name, || location.clone(), outcome.map(drop))?;
    }
    ensure!(recognised > 0 || metadata.is_dir(), "{}", not_recognised(path));
    ensure!(recognised > 0, "the folder holds no git repository, mail or patch{}", advice(path));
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
        stopped = report(job, location, || location.clone(), outcome);
        if stopped.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    stopped.and(fetched)
}

fn read_download(job: &mut Job<'_>, path: &Path, key: &SourceKey, extent: Extent) -> Result<()> {
    job.observer.grow(fs::metadata(path)?.len());
    ensure!(mail::read_file(job, path, key, extent)?, "{}", not_recognised(path));
    Ok(())
}
