//! Cuts a stream into records, holding no more than one of them in memory.

use super::stream::{self, Stream};
use super::{Format, Record, Skipped, encoding, recognise, scan, separator};
use crate::limits::MESSAGE_BYTES;
use memchr::memmem::Finder;
use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

/// A read that meets damage returns none of its bytes, so small reads save more of a cut file.
const READ_BYTES: usize = 64 << 10;

/// The records of one file.
pub struct Archive<'a> {
    format: Format,
    finder: Option<Finder<'static>>,
    window: Window<'a>,
    /// How far into the window the search for the next separator has come.
    searched: usize,
    number: u64,
    is_finished: bool,
}

/// Recognises a stream by its content. `None` means that it is not mail.
pub fn open<'a>(input: impl Read + 'a) -> io::Result<Option<Archive<'a>>> {
    let input = stream::unwrap(input).map_err(plainly)?;
    let mut window = Window { input, buffer: Vec::new(), start: 0, end: 0, ending: None };
    while window.bytes().len() < recognise::HEAD_BYTES && window.ending.is_none() {
        window.fill();
    }
    let head = &window.bytes()[..window.bytes().len().min(recognise::HEAD_BYTES)];
    let text = scan::skip_blank_lines(head);
    let Some(format) = recognise::format(text) else {
        return window.ending.transpose().map(|_| None).map_err(plainly);
    };
    window.start += head.len() - text.len();
    let finder = separator::needle(format).map(Finder::new);
    let is_finished = format == Format::Index;
    Ok(Some(Archive { format, finder, window, searched: 0, number: 0, is_finished }))
}

impl Archive<'_> {
    pub fn format(&self) -> Format {
        self.format
    }

    /// The length of the first record in the window, if its end is known.
    fn next_separator(&mut self) -> Option<usize> {
        let bytes = self.window.bytes();
        // A line near the end of the window cannot be judged until more has been read.
        let margin = if self.window.ending.is_some() { 0 } else { separator::MAX_BYTES + 1 };
        let (from, limit) = (self.searched, bytes.len().saturating_sub(margin));
        self.searched = limit.max(from);
        let candidates = self.finder.as_ref()?.find_iter(&bytes[from..]).map(|at| from + at + 1);
        candidates
            .take_while(|&start| start <= limit)
            .find(|&start| separator::starts_record(&bytes[start..], self.format))
    }

    fn take(&mut self, length: usize, is_too_large: bool) -> Result<Record, Skipped> {
        let bytes = &self.window.bytes()[..length];
        let record = if is_too_large || length > MESSAGE_BYTES {
            let reason = format!("the message is larger than {} MiB", MESSAGE_BYTES >> 20);
            Err(Skipped { number: self.number, reason, ends_archive: false })
        } else {
            let mut bytes = encoding::unix_lines(Cow::Borrowed(bytes)).into_owned();
            let blank_lines = bytes.iter().rev().take_while(|&&byte| byte == b'\n').count();
            bytes.truncate(bytes.len() - blank_lines.saturating_sub(1));
            Ok(Record { number: self.number, bytes })
        };
        self.window.start += length;
        self.searched = 0;
        record
    }
}

impl Iterator for Archive<'_> {
    type Item = Result<Record, Skipped>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished {
            return None;
        }
        self.number += 1;
        let mut is_too_large = false;
        loop {
            if let Some(length) = self.next_separator() {
                return Some(self.take(length, is_too_large));
            }
            if let Some(ending) = self.window.ending.take() {
                self.is_finished = true;
                let number = self.number;
                return Some(match ending {
                    Ok(()) => self.take(self.window.bytes().len(), is_too_large),
                    Err(error) => Err(Skipped { number, reason: why(&error), ends_archive: true }),
                });
            }
            is_too_large |= self.searched > MESSAGE_BYTES;
            if is_too_large {
                self.window.start += std::mem::take(&mut self.searched);
            }
            self.window.fill();
        }
    }
}

/// Decompressors say `failed to fill whole buffer` of a file that is cut off.
fn plainly(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => io::Error::new(error.kind(), "it is cut off"),
        _ => error,
    }
}

fn why(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::UnexpectedEof => "the file is cut off here".to_owned(),
        _ => format!("the rest of the file cannot be read: {error}"),
    }
}

/// The bytes that have been read and not yet handed out.
struct Window<'a> {
    input: Stream<'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How the input ended, once it has.
    ending: Option<io::Result<()>>,
}

impl Window<'_> {
    fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn fill(&mut self) {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let limit = self.end + READ_BYTES;
        if self.buffer.len() < limit {
            self.buffer.resize(limit, 0);
        }
        match self.input.read(&mut self.buffer[self.end..limit]) {
            Ok(0) => self.ending = Some(Ok(())),
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => self.ending = Some(Err(error)),
        }
    }
}
