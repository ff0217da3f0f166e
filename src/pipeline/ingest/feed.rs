//! Gathers the new messages of one source into batches, and keeps damaged ones out.

use super::job::Job;
use super::queue::{Event, Task};
use super::tracker::Tracker;
use crate::ingest::ItemReader;
use crate::ingest::checkpoint::LastRecord;
use crate::ingest::mail::{Archive, Format, Loss, Skipped};
use crate::ingest::mail_files::{self, FiledRecord, MailReader};
use crate::model::Problem;
use anyhow::{Result, bail};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The bytes of mail in one batch. This is large enough that handing it to a worker costs little.
const BATCH_BYTES: usize = 1 << 20;

/// How much of its source a file is known to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// The file may hold only the start of its source, so its last line may be unfinished.
    Unproved,
}

pub struct Feed<'a> {
    job: &'a Job<'a>,
    tracker: &'a mut Tracker,
    reader: Arc<MailReader>,
    batch: Vec<Task<FiledRecord>>,
    bytes: usize,
    /// The keys of the messages that earlier runs stored, loaded when they are first needed.
    stored_keys: Option<FxHashSet<i64>>,
    pub extent: Extent,
    pub last_record: Option<LastRecord>,
}

impl<'a> Feed<'a> {
    pub fn begin(job: &'a Job<'_>, tracker: &'a mut Tracker, kind: &str) -> Result<Self> {
        let reader = Arc::new(MailReader(tracker.begin(&job.store, &job.queue, kind)?));
        Ok(Self {
            job,
            tracker,
            reader,
            batch: Vec::new(),
            bytes: 0,
            stored_keys: None,
            extent: Extent::Whole,
            last_record: None,
        })
    }

    /// Queues the archive's messages, and returns whether it could be read to its end. It fails if
    /// a checksum is wrong.
    pub fn add_all(&mut self, mut archive: Archive<'_>, file: &str) -> Result<bool> {
        let (format, file): (Format, Arc<str>) = (archive.format(), file.into());
        let mut is_whole = true;
        let mut unverified = None;
        while let Some(record) = archive.next() {
            if unverified != archive.unverified_from() {
                self.send_after_batch(unverified.map(|_| Event::Confirmed))?;
                unverified = archive.unverified_from();
                self.send_after_batch(unverified.map(|_| Event::Provisional))?;
            }
            match record {
                Ok(record) => self.add(FiledRecord { file: Arc::clone(&file), format, record })?,
                Err(Skipped { number, reason, loss: Loss::Damage }) => {
                    self.send_after_batch(unverified.map(|_| Event::Retracted))?;
                    bail!("{reason}, so nothing was stored from message {number} on");
                }
                Err(Skipped { number, reason, loss }) => {
                    is_whole &= loss == Loss::Record;
                    self.skip(mail_files::place(&file, number), reason)?;
                }
            }
        }
        Ok(is_whole)
    }

    fn send_after_batch(&mut self, event: Option<Event>) -> Result<()> {
        self.flush()?;
        event.map_or(Ok(()), |event| self.job.queue.send(event))
    }

    fn add(&mut self, mut input: FiledRecord) -> Result<()> {
        let may_be_damaged = mail_files::may_be_damaged(&input.record.bytes);
        if may_be_damaged && mail_files::drop_overwritten_part(&mut input.record.bytes) {
            let reason = "the rest of the message is overwritten with zero bytes".to_owned();
            self.skip(self.reader.place(&input), reason)?;
        }
        if self.extent == Extent::Unproved {
            mail_files::drop_unfinished_addition(&mut input.record.bytes);
        }
        let record = &input.record;
        let digest = mail_files::digest(&input.record);
        let is_completion = self.tracker.note_if_completed(record);
        if may_be_damaged && !is_completion && self.is_other_copy(digest, &input)? {
            return Ok(());
        }
        self.last_record =
            Some(LastRecord { number: record.number, length: record.bytes.len(), digest });
        if let Some(task) = self.tracker.task(digest, input) {
            self.bytes += task.input.record.bytes.len();
            self.batch.push(task);
        }
        if self.bytes >= BATCH_BYTES { self.flush() } else { Ok(()) }
    }

    /// Whether to skip a message that may be damaged, because an earlier run stored another copy or
    /// because it is cut inside its header. Reading it could only add false edits, such as a word
    /// that is cut in two. It is never skipped with `--prune`, which takes the source as it is.
    fn is_other_copy(&mut self, digest: i64, input: &FiledRecord) -> Result<bool> {
        let Some(source) = self.tracker.source_id() else { return Ok(false) };
        if self.job.request.prune || self.tracker.has_stored(digest) {
            return Ok(false);
        }
        // A message that is cut inside its header cannot be identified, and holds nothing to store.
        if memchr::memmem::find(&input.record.bytes, b"\n\n").is_none() && input.record.number > 1 {
            return Ok(true);
        }
        let keys = match &mut self.stored_keys {
            Some(keys) => keys,
            unloaded => unloaded.insert(self.job.store.message_keys(source)?),
        };
        let message = self.reader.read(input).and_then(|item| item.message);
        Ok(message.is_some_and(|message| keys.contains(&message.key.cast_signed())))
    }

    pub fn skip(&self, location: String, reason: String) -> Result<()> {
        self.job.queue.send(Event::Problem(Problem { location, reason }))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.bytes = 0;
        self.job.queue.submit(&self.reader, std::mem::take(&mut self.batch))
    }
}
