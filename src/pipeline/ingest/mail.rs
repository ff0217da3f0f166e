//! Queues the new mail of a file, stream or Maildir.

use super::job::Job;
use super::observer::{Observer, Unit};
use super::queue::{Event, Queue, Task};
use super::tracker::Tracker;
use crate::ingest::checkpoint::Checkpoint;
use crate::ingest::location::displayed;
use crate::ingest::mail::{self, Archive, Format, Skipped};
use crate::ingest::mail_files::{self, FiledRecord, MailReader, content_key};
use crate::model::{Problem, Source};
use crate::store::Store;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Bytes of mail in one batch: enough that handing it over costs little.
const BATCH_BYTES: usize = 1 << 20;

/// How much of its source a file is known to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// Perhaps only the start, so stored mail that it lacks is kept.
    Unproved,
}

/// False if the file holds no mail.
pub fn read_file(job: &mut Job<'_>, path: &Path, location: &str, extent: Extent) -> Result<bool> {
    let metadata = fs::metadata(path)?;
    let (size, stamp) = (metadata.len(), mail_files::stamp(&metadata));
    let content = std::cell::LazyCell::new(|| content_key(path, size).ok());
    let is_moved = |old: &Source, _: &Checkpoint| hold_all_of(&[path.to_owned()], old, &job.store);
    let Some(mut tracker) = job.known.open(location, || *content, is_moved)? else {
        return Ok(true);
    };
    let mut input = Counted { input: None, left: size, observer: job.observer };
    if tracker.was_finished(&stamp) {
        job.queue.send(Event::Unchanged)?;
        return Ok(true);
    }
    input.input = Some(File::open(path)?);
    let archive = match mail::open(input).context("it cannot be read")? {
        Some(archive) if archive.format() != Format::Index => archive,
        // A volume that was read before is not to be passed over as an unrelated file.
        _ if tracker.source_id().is_some() => {
            bail!("{}; what it held before is kept", mail_files::not_recognised(path))
        }
        _ => {
            job.known.pass_over(location);
            return Ok(false);
        }
    };
    let mut feed = Feed::begin(job, &mut tracker, archive.format().name())?;
    feed.extent = extent;
    let is_whole = feed.add_all(archive, location)? && extent == Extent::Whole;
    feed.flush()?;
    let content = content.unwrap_or_default();
    let checkpoint = Checkpoint { stamp, content, ..Checkpoint::default() };
    tracker.end(&job.queue, is_whole.then_some(checkpoint), is_whole)?;
    Ok(true)
}

/// A stream brings other mail each time, so nothing is removed for being absent from it.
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
    tracker.end(&job.queue, None, false)
}

/// One source, since a Maildir renames its files as they are read and flagged.
pub fn read_maildir(job: &mut Job<'_>, folder: &Path, location: &str) -> Result<()> {
    let files = mail_files::in_maildir(folder)?;
    let content = files.first().and_then(|first| content_key(first, files.len() as u64).ok());
    let is_moved = |old: &Source, _: &Checkpoint| hold_all_of(&files, old, &job.store);
    let Some(mut tracker) = job.known.open(location, || content, is_moved)? else {
        return Ok(());
    };
    job.observer.start(location, Unit::Messages);
    job.observer.grow(files.len() as u64);
    let mut feed = Feed::begin(job, &mut tracker, "maildir")?;
    // As with an emptied volume, what it held is kept.
    let mut is_whole = !files.is_empty();
    for file in &files {
        let name = displayed(file);
        match File::open(file).and_then(mail::open) {
            Ok(Some(archive)) => is_whole &= feed.add_all(archive, &name)?,
            Ok(None) => feed.skip(name, "it is not a message".to_owned())?,
            Err(error) => {
                is_whole = false;
                feed.skip(name, error.to_string())?;
            }
        }
        job.observer.advance(1);
    }
    feed.flush()?;
    let checkpoint = Checkpoint { content: content.unwrap_or_default(), ..Checkpoint::default() };
    tracker.end(&job.queue, Some(checkpoint), is_whole)
}

/// Two files can have one start and one size, and yet other mail.
fn hold_all_of(files: &[PathBuf], source: &Source, store: &Store) -> bool {
    let held = mail_files::digests(files);
    let items = source.id.and_then(|id| store.items(id).ok());
    items.is_some_and(|items| items.iter().all(|(digest, _)| held.contains(digest)))
}

/// Gathers the new messages of one source into batches.
struct Feed<'a> {
    queue: &'a Queue,
    tracker: &'a mut Tracker,
    reader: Arc<MailReader>,
    batch: Vec<Task<FiledRecord>>,
    bytes: usize,
    extent: Extent,
}

impl<'a> Feed<'a> {
    fn begin(job: &'a Job<'_>, tracker: &'a mut Tracker, kind: &str) -> Result<Self> {
        let reader = Arc::new(MailReader(tracker.begin(&job.store, &job.queue, kind)?));
        Ok(Self {
            queue: &job.queue,
            tracker,
            reader,
            batch: Vec::new(),
            bytes: 0,
            extent: Extent::Whole,
        })
    }

    /// Returns whether the archive could be read to its end.
    fn add_all(&mut self, archive: Archive<'_>, file: &str) -> Result<bool> {
        let (format, file): (Format, Arc<str>) = (archive.format(), file.into());
        let mut is_whole = true;
        for record in archive {
            match record {
                Ok(mut record) => {
                    if self.extent == Extent::Unproved {
                        mail_files::drop_unfinished_addition(&mut record.bytes);
                    }
                    self.add(FiledRecord { file: Arc::clone(&file), format, record })?;
                }
                Err(Skipped { number, reason, ends_archive }) => {
                    is_whole &= !ends_archive;
                    self.skip(mail_files::place(&file, number), reason)?;
                }
            }
        }
        Ok(is_whole)
    }

    fn add(&mut self, input: FiledRecord) -> Result<()> {
        if let Some(task) = self.tracker.task(mail_files::digest(&input.record), input) {
            self.bytes += task.input.record.bytes.len();
            self.batch.push(task);
        }
        if self.bytes >= BATCH_BYTES { self.flush() } else { Ok(()) }
    }

    fn skip(&self, location: String, reason: String) -> Result<()> {
        self.queue.send(Event::Problem(Problem { location, reason }))
    }

    fn flush(&mut self) -> Result<()> {
        self.bytes = 0;
        self.queue.submit(&self.reader, std::mem::take(&mut self.batch))
    }
}

/// Reports the bytes that are read, and at the end those that were not.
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
