//! Feeds the mail in files, streams and Maildirs to the workers.

use super::mail::{self, Archive, Format, Record, Skipped};
use super::reader::Reader;
use super::reading::{Reading, Task, Work, submit};
use super::scope::Scope;
use super::state::Progress;
use super::writer::Event;
use super::{Observer, Unit, discover, mine};
use crate::model::{Item, Problem};
use anyhow::{Context, Result, bail};
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Bytes of mail in one batch: enough that handing it over costs little.
const BATCH_BYTES: usize = 1 << 20;

/// Why a file gives no mail.
pub fn not_recognised(path: &Path) -> &'static str {
    let general = "it is not a git repository, mail archive, message, patch or saved post";
    File::open(path).ok().and_then(mail::obstacle).unwrap_or(general)
}

/// False if the file holds no mail.
pub fn read_file(reader: &mut Reader<'_>, path: &Path, location: &str) -> Result<bool> {
    let metadata = fs::metadata(path)?;
    let (size, stamp) = (metadata.len(), stamp(&metadata));
    let content = std::cell::LazyCell::new(|| content_key(path, size).ok());
    let Some(mut reading) = reader.open(location, |old| Some(old.content) == *content)? else {
        return Ok(true);
    };
    let mut input = Counted { input: None, left: size, observer: reader.observer };
    if reading.was_finished(&stamp) {
        reader.send(Event::Unchanged)?;
        return Ok(true);
    }
    input.input = Some(File::open(path)?);
    let archive = match mail::open(input).context("it cannot be read")? {
        Some(archive) if archive.format() != Format::Index => archive,
        // A volume that was read before is not to be passed over as an unrelated file.
        _ if reading.source_id().is_some() => {
            bail!("{}; what it held before is kept", not_recognised(path))
        }
        _ => {
            reader.pass_over(location);
            return Ok(false);
        }
    };
    let mut feed = Feed::begin(reader, &mut reading, archive.format().name())?;
    let is_whole = feed.add_all(archive, location)?;
    feed.flush()?;
    let progress = Progress { stamp, content: content.unwrap_or_default(), ..Progress::default() };
    reading.end(reader, is_whole.then_some(progress), is_whole)?;
    Ok(true)
}

/// A stream brings other mail each time, so nothing is removed for being absent from it.
pub fn read_stream(reader: &mut Reader<'_>, input: impl Read) -> Result<()> {
    reader.observer.start("standard input", Unit::Bytes);
    let input = Counted { input: Some(input), left: 0, observer: reader.observer };
    let archive =
        mail::open(input)?.context("it is empty, or not a mail archive, message or patch")?;
    let mut reading = reader.open_stream()?;
    let mut feed = Feed::begin(reader, &mut reading, "stdin")?;
    feed.add_all(archive, "-")?;
    feed.flush()?;
    reading.end(reader, None, false)
}

/// One source, since a Maildir renames its files as they are read and flagged.
pub fn read_maildir(reader: &mut Reader<'_>, folder: &Path, location: &str) -> Result<()> {
    let mut files: Vec<PathBuf> = Vec::new();
    for part in ["cur", "new"].map(|name| folder.join(name)).iter().filter(|part| part.is_dir()) {
        for entry in fs::read_dir(part)? {
            files.extend(Some(entry?.path()).filter(|path| path.is_file()));
        }
    }
    files.sort_unstable();
    let content = files.first().and_then(|first| content_key(first, files.len() as u64).ok());
    let Some(mut reading) = reader.open(location, |old| Some(old.content) == content)? else {
        return Ok(());
    };
    reader.observer.start(location, Unit::Messages);
    reader.observer.grow(files.len() as u64);
    let mut feed = Feed::begin(reader, &mut reading, "maildir")?;
    // As with an emptied volume, what it held is kept.
    let mut is_whole = !files.is_empty();
    for file in &files {
        let name = discover::displayed(file);
        match File::open(file).and_then(mail::open) {
            Ok(Some(archive)) => is_whole &= feed.add_all(archive, &name)?,
            Ok(None) => feed.skip(name, "it is not a message".to_owned())?,
            Err(error) => {
                is_whole = false;
                feed.skip(name, error.to_string())?;
            }
        }
        reader.observer.advance(1);
    }
    feed.flush()?;
    reading.end(
        reader,
        Some(Progress { content: content.unwrap_or_default(), ..Progress::default() }),
        is_whole,
    )
}

struct Letter {
    file: Arc<str>,
    format: Format,
    record: Record,
}

struct MailWork(Scope);

impl Work for MailWork {
    type Input = Letter;

    fn place(&self, letter: &Letter) -> String {
        place(&letter.file, letter.record.number)
    }

    fn read(&self, letter: &Letter) -> Option<Item> {
        let mail = mail::read(&letter.record.bytes, letter.format, &self.0)?;
        mine::mail_item(mail, &self.0, &|| self.place(letter))
    }
}

fn place(file: &str, number: u64) -> String {
    format!("{file}, message {number}")
}

/// Gathers the new messages of one source into batches.
struct Feed<'a> {
    reader: &'a Reader<'a>,
    reading: &'a mut Reading,
    work: Arc<MailWork>,
    batch: Vec<Task<Letter>>,
    bytes: usize,
}

impl<'a> Feed<'a> {
    fn begin(reader: &'a Reader<'a>, reading: &'a mut Reading, kind: &str) -> Result<Self> {
        let work = Arc::new(MailWork(reading.begin(reader, kind)?));
        Ok(Self { reader, reading, work, batch: Vec::new(), bytes: 0 })
    }

    /// Returns whether the archive could be read to its end.
    fn add_all(&mut self, archive: Archive<'_>, file: &str) -> Result<bool> {
        let (format, file): (Format, Arc<str>) = (archive.format(), file.into());
        let mut is_whole = true;
        for record in archive {
            match record {
                Ok(record) => self.add(Letter { file: Arc::clone(&file), format, record })?,
                Err(Skipped { number, reason, ends_archive }) => {
                    is_whole &= !ends_archive;
                    self.skip(place(&file, number), reason)?;
                }
            }
        }
        Ok(is_whole)
    }

    fn add(&mut self, letter: Letter) -> Result<()> {
        if let Some(task) = self.reading.task(xxh3_64(&letter.record.bytes).cast_signed(), letter) {
            self.bytes += task.input.record.bytes.len();
            self.batch.push(task);
        }
        if self.bytes >= BATCH_BYTES { self.flush() } else { Ok(()) }
    }

    fn skip(&self, location: String, reason: String) -> Result<()> {
        self.reader.send(Event::Problem(Problem { location, reason }))
    }

    fn flush(&mut self) -> Result<()> {
        self.bytes = 0;
        submit(self.reader, &self.work, std::mem::take(&mut self.batch))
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

/// Changes whenever the file does. A copy can keep the time of writing, but not that of change.
fn stamp(file: &Metadata) -> String {
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        format!("{}.{}", file.ctime(), file.ctime_nsec())
    };
    #[cfg(not(unix))]
    let changed = "";
    let written =
        file.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    format!("{} {} {changed}", file.len(), written.unwrap_or_default().as_nanos())
}

fn content_key(path: &Path, size: u64) -> io::Result<u64> {
    let mut head = Vec::new();
    File::open(path)?.take(16 << 10).read_to_end(&mut head)?;
    Ok(xxh3_64_with_seed(&head, size))
}
