//! Queues the new mail of a file, stream or Maildir.

use super::feed::{Extent, Feed};
use super::job::Job;
use super::observer::{Observer, Unit};
use super::queue::{Absence, Event, Stopped};
use crate::ingest::checkpoint::Checkpoint;
use crate::ingest::location::displayed;
use crate::ingest::mail::{self, Format};
use crate::ingest::mail_files::{self, content_key};
use crate::model::{Source, SourceKey};
use crate::store::Store;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use typomine_text::counted;

/// Queues the new mail of a file. Returns false if the file holds no mail.
pub fn read_file(job: &mut Job<'_>, path: &Path, key: &SourceKey, extent: Extent) -> Result<bool> {
    let metadata = fs::metadata(path)?;
    let size = metadata.len();
    let stamp = mail_files::stamp(&metadata);
    let mut input = Counted { input: None, left: size, observer: job.observer };
    if job.known.unread(key).is_some_and(Source::is_repository) {
        if mail::open(File::open(path)?)?.is_none() {
            return Ok(false);
        }
        job.known.set_aside(key, &job.queue)?;
    }
    let content = std::cell::LazyCell::new(|| content_key(path, size).ok());
    let is_moved = |old: &Source, _: &Checkpoint| hold_all_of(&[path.to_owned()], old, &job.store);
    let Some(mut tracker) = job.known.open(key, || *content, is_moved)? else {
        return Ok(true);
    };
    if tracker.was_finished(&stamp) && !job.request.prune {
        job.queue.send(Event::Unchanged(key.location.clone()))?;
        return Ok(true);
    }
    input.input = Some(File::open(path)?);
    let archive = match mail::open(input).context("cannot read the start of the file")? {
        Some(archive) if archive.format() != Format::Index => archive,
        _ if tracker.source_id().is_none() => {
            job.known.pass_over(key);
            return Ok(false);
        }
        _ if job.request.prune => {
            return job.queue.send(Event::Emptied(tracker.into_source())).map(|()| true);
        }
        _ => bail!(
            "{}; what it held before is kept, unless you run again with --prune",
            mail_files::not_recognised(path)
        ),
    };
    let mut feed = Feed::begin(job, &mut tracker, archive.format().name())?;
    feed.extent = extent;
    let is_whole = feed.add_all(archive, &key.location)?;
    feed.flush()?;
    let content = content.unwrap_or_default();
    let last_record = feed.last_record;
    tracker.note_absent(&job.queue, Absence::LostMail)?;
    let checkpoint = Checkpoint { stamp, content, last_record, ..Checkpoint::default() };
    tracker.remember_last_record(last_record);
    // A download that may be truncated stays unfinished, so that the next run reads it again. The
    // same bytes may then be known to be complete.
    tracker.end(&job.queue, (is_whole && extent == Extent::Whole).then_some(checkpoint))?;
    Ok(true)
}

/// Reads a pipe or standard input. A stream brings different mail each time, so stored mail that it
/// lacks is not reported as lost.
pub fn read_stream(job: &mut Job<'_>, input: impl Read) -> Result<()> {
    job.observer.start("standard input", Unit::Bytes);
    let input = Counted { input: Some(input), left: 0, observer: job.observer };
    let archive =
        mail::open(input)?.context("it is empty, or not a mail archive, message or patch")?;
    let mut tracker = job.known.open_stream(|source| {
        let given = source.id.and_then(|id| job.store.given_project(id).ok()?);
        given == job.request.project
    })?;
    let mut feed = Feed::begin(job, &mut tracker, "stdin")?;
    feed.add_all(archive, "-")?;
    feed.flush()?;
    tracker.end(&job.queue, None)
}

/// Reads a Maildir as one source, since mail programs rename its files as they are read and
/// flagged.
pub fn read_maildir(job: &mut Job<'_>, folder: &Path, location: &str) -> Result<()> {
    let files = mail_files::in_maildir(folder)?;
    let key = SourceKey::at(location);
    if job.known.unread(&key).is_some_and(Source::is_repository) {
        job.known.set_aside(&key, &job.queue)?;
    }
    let content = files.first().and_then(|first| content_key(first, files.len() as u64).ok());
    let is_moved = |old: &Source, _: &Checkpoint| hold_all_of(&files, old, &job.store);
    let Some(mut tracker) = job.known.open(&key, || content, is_moved)? else {
        return Ok(());
    };
    job.observer.start(location, Unit::Messages);
    job.observer.grow(files.len() as u64);
    let mut feed = Feed::begin(job, &mut tracker, "maildir")?;
    let mut is_readable = true;
    let mut damage = Vec::new();
    for file in &files {
        let name = displayed(file);
        match File::open(file).and_then(mail::open) {
            Ok(Some(archive)) => match feed.add_all(archive, &name) {
                Err(error) if error.is::<Stopped>() => return Err(error),
                added => damage.extend(added.err().map(|error| format!("{name}: {error}"))),
            },
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                damage.push(format!("{name}: {error}"));
            }
            Ok(None) => feed.skip(name, "it is not a message".to_owned())?,
            Err(error) => {
                is_readable = false;
                feed.skip(name, error.to_string())?;
            }
        }
        job.observer.advance(1);
    }
    feed.flush()?;
    if let [first, others @ ..] = &damage[..] {
        let count = counted(others.len() as u64, "more file is", "more files are");
        let more = if others.is_empty() { String::new() } else { format!("; {count} damaged") };
        bail!("{first}{more}; the other files were read");
    }
    let checkpoint = Checkpoint { content: content.unwrap_or_default(), ..Checkpoint::default() };
    if is_readable {
        tracker.note_absent(&job.queue, Absence::LostMail)?;
    } else {
        tracker.note_unreadable_part(&job.queue)?;
    }
    tracker.end(&job.queue, Some(checkpoint))
}

/// Whether the files hold every stored item of the source. Two files can have the same start and
/// size, and yet other mail.
fn hold_all_of(files: &[PathBuf], source: &Source, store: &Store) -> bool {
    let held = mail_files::digests(files);
    let items = source.id.and_then(|id| store.items(id).ok());
    items.is_some_and(|items| items.iter().all(|(digest, _)| held.contains(digest)))
}

/// Whether the file and the stored source share at least half of the smaller one's mail. The file is
/// then a later state of the same list, which may have grown or shrunk.
pub fn holds_much_of(file: &Path, source: &Source, store: &Store) -> bool {
    let held = mail_files::digests(&[file.to_owned()]);
    let items = source.id.and_then(|id| store.items(id).ok()).unwrap_or_default();
    let shared = items.iter().filter(|(digest, _)| held.contains(digest)).count();
    !held.is_empty() && shared * 2 >= items.len().min(held.len())
}

/// A reader that advances the progress bar by each read, and by the unread rest when it is dropped.
struct Counted<'a, R> {
    input: Option<R>,
    left: u64,
    observer: &'a dyn Observer,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.observer.is_interrupted() {
            return Err(io::Error::other("interrupted"));
        }
        let count = self.input.as_mut().map_or(Ok(0), |input| input.read(buffer))?;
        self.left = self.left.saturating_sub(count as u64);
        self.observer.advance(count as u64);
        Ok(count)
    }
}

impl<R> Drop for Counted<'_, R> {
    fn drop(&mut self) {
        self.observer.advance(self.left);
    }
}
