//! Cuts a stream into records, holding no more than one of them in memory.

use super::window::Window;
use super::{Format, Loss, Record, Skipped, encoding, recognise, scan, separator, stream};
use crate::limits::MESSAGE_BYTES;
use memchr::memmem::Finder;
use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

/// The records of one file.
pub struct Archive<'a> {
    format: Format,
    finder: Option<Finder<'static>>,
    window: Window<'a>,
    /// How far into the window the search for the next separator has come.
    searched: usize,
    number: u64,
    is_finished: bool,
    unverified_from: Option<u64>,
    /// How much of the text was verified when `unverified_from` was set.
    verified_then: u64,
}

/// Recognises a stream by its content. `None` means that it is not mail.
pub fn open<'a>(input: impl Read + 'a) -> io::Result<Option<Archive<'a>>> {
    let input = stream::unwrap(input).map_err(plainly)?;
    let mut window = Window::new(input);
    while window.bytes().len() < recognise::HEAD_BYTES && window.ending.is_none() {
        window.fill();
    }
    let head = &window.bytes()[..window.bytes().len().min(recognise::HEAD_BYTES)];
    let text = scan::skip_blank_lines(head);
    let Some(format) = recognise::format(text) else {
        return window.ending.transpose().map(|_| None).map_err(plainly);
    };
    window.consume(head.len() - text.len());
    let finder = separator::needle(format).map(Finder::new);
    Ok(Some(Archive {
        format,
        finder,
        window,
        searched: 0,
        number: 0,
        is_finished: format == Format::Index,
        unverified_from: None,
        verified_then: 0,
    }))
}

impl Archive<'_> {
    pub fn format(&self) -> Format {
        self.format
    }

    /// The number of the first record that was handed out and still awaits its checksum. It and
    /// all later records must be given up if the archive ends with [`Loss::Damage`].
    pub fn unverified_from(&self) -> Option<u64> {
        self.unverified_from
    }

    /// If another checksum has been verified, no record awaits one any more, since a checksum
    /// covers all that was read before it.
    fn note_checksums(&mut self) {
        if self.window.verified > self.verified_then {
            (self.unverified_from, self.verified_then) = (None, self.window.verified);
        }
    }

    fn fail(&mut self, error: &io::Error) -> Skipped {
        self.note_checksums();
        let (loss, reason) = match error.kind() {
            ErrorKind::UnexpectedEof => (Loss::Rest, "the file is cut off here".to_owned()),
            ErrorKind::InvalidData => (Loss::Damage, damage(error)),
            _ => (Loss::Rest, format!("the rest of the file cannot be read: {error}")),
        };
        // A truncated file has lost its checksum, so its complete messages are kept unverified.
        self.unverified_from.take_if(|_| loss != Loss::Damage);
        Skipped { number: self.unverified_from.unwrap_or(self.number), reason, loss }
    }

    /// Returns the length of the first record in the window, once its end has been read.
    fn next_separator(&mut self) -> Option<usize> {
        let bytes = self.window.bytes();
        // A line near the end of the window cannot be judged until more has been read.
        let margin = if self.window.ending.is_some() { 0 } else { separator::MAX_BYTES + 1 };
        let from = self.searched;
        let limit = bytes.len().saturating_sub(margin);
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
            Err(Skipped { number: self.number, reason, loss: Loss::Record })
        } else {
            let mut bytes = encoding::unix_lines(Cow::Borrowed(bytes)).into_owned();
            let blank_lines = bytes.iter().rev().take_while(|&&byte| byte == b'\n').count();
            bytes.truncate(bytes.len() - blank_lines.saturating_sub(1));
            Ok(Record { number: self.number, bytes })
        };
        self.window.consume(length);
        self.searched = 0;
        self.note_checksums();
        if !self.window.is_verified_so_far() {
            self.unverified_from.get_or_insert(self.number);
        }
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
                return Some(match ending {
                    Ok(()) => {
                        let bytes = self.window.bytes();
                        let end = separator::unfinished(bytes, self.format).unwrap_or(bytes.len());
                        self.take(end, is_too_large)
                    }
                    Err(error) => Err(self.fail(&error)),
                });
            }
            is_too_large |= self.searched > MESSAGE_BYTES;
            if is_too_large {
                self.window.consume(std::mem::take(&mut self.searched));
            }
            self.window.fill();
        }
    }
}

/// Rewords a decompressor's error, such as `failed to fill whole buffer`, for the user.
fn plainly(error: io::Error) -> io::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => io::Error::new(error.kind(), "it is cut off"),
        ErrorKind::InvalidData => io::Error::new(error.kind(), damage(&error)),
        _ => error,
    }
}

fn damage(error: &io::Error) -> String {
    format!("its compressed data is damaged ({error})")
}
