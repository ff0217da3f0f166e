//! Mail on disk: what tells one file or Maildir from another, and the reader of their records.

use super::checkpoint::LastRecord;
use super::mail::{self, Format, Record};
use super::scope::Scope;
use super::{ItemReader, itemize};
use crate::model::Item;
use rustc_hash::FxHashSet;
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A record, with the file that it is from.
pub struct FiledRecord {
    pub file: Arc<str>,
    pub format: Format,
    pub record: Record,
}

pub fn digest(record: &Record) -> i64 {
    xxh3_64(&record.bytes).cast_signed()
}

impl LastRecord {
    /// Whether `record` is a longer version of this one, at the same position in the file.
    pub fn is_completed_by(self, record: &Record) -> bool {
        record.number == self.number
            && record.bytes.len() > self.length
            && xxh3_64(&record.bytes[..self.length]).cast_signed() == self.digest
    }
}

/// The digests of all the records that can be read from the files.
pub fn digests(files: &[PathBuf]) -> FxHashSet<i64> {
    let archives = files.iter().filter_map(|file| File::open(file).and_then(mail::open).ok()?);
    archives.flatten().flatten().map(|record| digest(&record)).collect()
}

pub struct MailReader(pub Scope);

impl ItemReader for MailReader {
    type Input = FiledRecord;

    fn place(&self, input: &FiledRecord) -> String {
        place(&input.file, input.record.number)
    }

    fn read(&self, input: &FiledRecord) -> Option<Item> {
        let mail = mail::read(&input.record.bytes, input.format, &self.0)?;
        itemize::mail_item(mail, &self.0, &|| self.place(input))
    }
}

pub fn place(file: &str, number: u64) -> String {
    format!("{file}, message {number}")
}

/// Why a file gives no mail.
pub fn not_recognised(path: &Path) -> &'static str {
    let general = "it is not a git repository, mail archive, message, patch or saved post";
    File::open(path).ok().and_then(mail::obstacle).unwrap_or(general)
}

/// The messages of a Maildir, sorted.
pub fn in_maildir(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for part in ["cur", "new"].map(|name| folder.join(name)).iter().filter(|part| part.is_dir()) {
        for entry in fs::read_dir(part)? {
            files.extend(Some(entry?.path()).filter(|path| path.is_file()));
        }
    }
    files.sort_unstable();
    Ok(files)
}

/// A text that changes whenever the file does. It includes the ctime, because a copy can preserve
/// the modification time but not the ctime.
pub fn stamp(file: &Metadata) -> String {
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

/// A hash of the file's start and of `size`, which stays the same when the file moves.
pub fn content_key(path: &Path, size: u64) -> io::Result<u64> {
    let mut head = Vec::new();
    File::open(path)?.take(16 << 10).read_to_end(&mut head)?;
    Ok(xxh3_64_with_seed(&head, size))
}

/// Drops the mail's last line if it is an added line with no newline. A mail that was cut at
/// `+we receive` may have gone on with `s`.
pub fn drop_unfinished_addition(mail: &mut Vec<u8>) {
    let last_line = memchr::memrchr(b'\n', mail).map_or(0, |end| end + 1);
    if mail.get(last_line) == Some(&b'+') {
        mail.truncate(last_line);
    }
}

/// Truncates the mail at the first line that holds a disk sector of zero bytes, since what follows
/// the zeros belongs to some later message. Returns whether there was such a line.
pub fn drop_overwritten_part(mail: &mut Vec<u8>) -> bool {
    const SECTOR: [u8; 512] = [0; 512];
    let first_zero = memchr::memchr(0, mail);
    let sector = first_zero.and_then(|at| Some(at + memchr::memmem::find(&mail[at..], &SECTOR)?));
    if let Some(sector) = sector {
        mail.truncate(memchr::memrchr(b'\n', &mail[..sector]).map_or(0, |end| end + 1));
    }
    sector.is_some()
}

/// Whether the mail looks cut off or overwritten. Sound mail can look so too.
pub fn may_be_damaged(mail: &[u8]) -> bool {
    !mail.ends_with(b"\n") || memchr::memchr(0, mail).is_some()
}
