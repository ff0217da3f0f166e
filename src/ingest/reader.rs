//! Goes through the sources of a request, and hands each to the code that reads its kind.

use super::discover::{self, Found};
use super::reading::Reading;
use super::remote::{self, Fetched};
use super::state::{Progress, State};
use super::writer::Event;
use super::{Observer, Request, Unit, git, mailbox};
use crate::model::Source;
use crate::store::Store;
use anyhow::{Result, anyhow, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ffi::OsStr;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc::SyncSender;
use std::{fmt, fs, io};

/// The writer has stopped, and says why itself.
#[derive(Debug)]
struct Stopped;

impl fmt::Display for Stopped {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("stopped")
    }
}

pub struct Reader<'a> {
    pub store: Store,
    pub request: &'a Request,
    pub observer: &'a dyn Observer,
    events: SyncSender<Event>,
    stored: FxHashMap<String, Source>,
    /// Stored sources whose path is gone. Looked for only when a new source appears.
    vanished: Option<Vec<(Source, Progress)>>,
    visited: FxHashSet<String>,
}

impl<'a> Reader<'a> {
    pub fn new(
        store: Store,
        request: &'a Request,
        observer: &'a dyn Observer,
        events: SyncSender<Event>,
    ) -> Result<Self> {
        let stored =
            store.sources()?.into_iter().map(|source| (source.location.clone(), source)).collect();
        Ok(Self {
            store,
            request,
            observer,
            events,
            stored,
            vanished: None,
            visited: FxHashSet::default(),
        })
    }

    pub fn read_all(mut self) {
        for source in &self.request.sources {
            let remote = remote(source);
            let name =
                remote.map_or_else(|| discover::displayed(Path::new(source)), remote::location);
            let outcome = match remote {
                Some(url) => self.read_remote(url, &name),
                None if source == "-" => mailbox::read_stream(&mut self, io::stdin().lock()),
                None => self.read_path(Path::new(source), &name),
            };
            if self.report(&name, outcome).is_err() {
                return;
            }
        }
    }

    /// Names a failure and goes on. It fails itself only when the writer has stopped.
    fn report(&self, name: &str, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if !error.is::<Stopped>() && !self.observer.is_interrupted() => {
                self.observer.fail(name, &format!("{error:#}"));
                self.send(Event::Failed)
            }
            outcome => outcome,
        }
    }

    pub fn send(&self, event: Event) -> Result<()> {
        self.events.send(event).map_err(|_| anyhow!(Stopped))
    }

    fn read_path(&mut self, path: &Path, name: &str) -> Result<()> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_dir() && !metadata.is_file() {
            return mailbox::read_stream(self, fs::File::open(path)?);
        }
        let listing = discover::list(path, &self.store)?;
        let (mut recognised, mut unrelated) = (0, listing.unrelated);
        let mut counts_bytes = false;
        for (at, found) in listing.found.iter().enumerate() {
            let is_file = matches!(found, Found::File(..));
            if is_file && !counts_bytes {
                self.observer.start(name, Unit::Bytes);
                self.observer.grow(listing.found[at..].iter().map_while(Found::file_size).sum());
            }
            counts_bytes = is_file;
            let location = discover::location(found.path());
            let outcome = match found {
                Found::File(path, _) => mailbox::read_file(self, path, &location),
                Found::Repository(path) => git::read(self, path, &location).map(|()| true),
                Found::Maildir(path) => mailbox::read_maildir(self, path, &location).map(|()| true),
                Found::Unreadable(_, cause) => Err(anyhow!(cause.clone())),
            };
            match outcome {
                Ok(false) => unrelated.push(location.clone()),
                _ => recognised += 1,
            }
            self.report(if metadata.is_file() { name } else { &location }, outcome.map(drop))?;
        }
        ensure!(recognised > 0 || metadata.is_dir(), "{}", mailbox::not_recognised(path));
        ensure!(
            recognised > 0,
            "the folder holds no git repository, mail or patch{}",
            enclosing(path)
        );
        self.send(Event::Unrelated(unrelated))
    }

    fn read_remote(&mut self, url: &str, name: &str) -> Result<()> {
        self.observer.start(name, Unit::Bytes);
        let mut stopped = Ok(());
        let fetched = remote::fetch(url, self.request.selection.period, |fetched| {
            let (location, outcome) = match &fetched {
                Fetched::File { location, path } => (location, self.read_download(path, location)),
                Fetched::Repository { location, path } => {
                    (location, git::read(self, path, location))
                }
                Fetched::Failed { location, cause } => (location, Err(anyhow!(cause.clone()))),
            };
            stopped = self.report(location, outcome);
            if stopped.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        stopped.and(fetched)
    }

    fn read_download(&mut self, path: &Path, location: &str) -> Result<()> {
        self.observer.grow(fs::metadata(path)?.len());
        ensure!(mailbox::read_file(self, path, location)?, "{}", mailbox::not_recognised(path));
        Ok(())
    }

    /// Prepares to read a source. `None` if this run has already read it.
    ///
    /// A new source for which `moved_from` knows a vanished one takes over that one's record.
    pub fn open(
        &mut self,
        location: &str,
        moved_from: impl Fn(&Progress) -> bool,
    ) -> Result<Option<Reading>> {
        if !self.visited.insert(location.to_owned()) {
            return Ok(None);
        }
        let stored = self.stored.get(location).cloned().or_else(|| {
            let vanished = self.vanished.get_or_insert_with(|| vanished(&self.stored));
            let at = vanished.iter().position(|(_, progress)| moved_from(progress))?;
            Some(vanished.remove(at).0)
        });
        Reading::new(stored, location, &self.request.selection).map(Some)
    }

    /// The record of a source that this run has not read yet.
    pub fn stored(&self, location: &str) -> Option<&Source> {
        self.stored.get(location).filter(|_| !self.visited.contains(location))
    }

    /// Keeps what was read at `location` as `location@1`, and leaves its place free.
    pub fn set_aside(&mut self, location: &str) -> Result<()> {
        let Some(earlier) = self.stored.remove(location) else { return Ok(()) };
        let mut names = (1..).map(|number| format!("{location}@{number}"));
        let location = names.find(|name| !self.stored.contains_key(name)).unwrap_or_default();
        self.send(Event::SetAside(Source { location, ..earlier }))
    }

    /// Undoes `open` for a file that holds no mail, which the run may meet again in its folder.
    pub fn pass_over(&mut self, location: &str) {
        self.visited.remove(location);
    }

    /// A run's first stream or pipe is the source `-`, and the next are `-/2` and so on. A stream
    /// with other options takes another name, since those of an unrelated one must not stick.
    pub fn open_stream(&mut self) -> Result<Reading> {
        let has_our_options = |source: &Source| {
            State::of(source)
                .is_ok_and(|state| state.selections == [self.request.selection.clone()])
        };
        let location = std::iter::once("-".to_owned())
            .chain((2..).map(|number| format!("-/{number}")))
            .filter(|name| self.stored.get(name).is_none_or(has_our_options))
            .find(|name| self.visited.insert(name.clone()))
            .unwrap_or_default();
        Reading::new(self.stored.get(&location).cloned(), &location, &self.request.selection)
    }
}

/// Advice, if the folder is inside a work tree.
fn enclosing(folder: &Path) -> String {
    let folder = fs::canonicalize(folder).unwrap_or_default();
    let top = folder.ancestors().skip(1).find(|above| above.join(".git").exists());
    top.map(|top| format!("; the repository around it is {}", discover::displayed(top)))
        .unwrap_or_default()
}

/// A path that exists is never taken for a URL.
pub fn remote(source: &OsStr) -> Option<&str> {
    source.to_str().filter(|text| remote::is_remote(text) && !Path::new(text).exists())
}

fn vanished(stored: &FxHashMap<String, Source>) -> Vec<(Source, Progress)> {
    let is_gone = |location: &str| {
        // A location with escaped bytes is not the path itself.
        Path::new(location).is_absolute()
            && !location.contains("\\x")
            && !Path::new(location).exists()
    };
    let mut gone: Vec<&Source> =
        stored.values().filter(|source| is_gone(&source.location)).collect();
    gone.sort_unstable_by_key(|source| &source.location);
    gone.into_iter()
        .filter_map(|source| Some((source.clone(), State::of(source).ok()?.progress)))
        .collect()
}
