//! The text of an archive that has been read and not yet handed out.

use super::stream::Stream;
use std::io::{self, ErrorKind, Read};

/// The least and the most bytes of one read. Reads grow with the file, so that a small file needs
/// only a small buffer. Large reads are quicker, since gzip copies the end of each one.
const READ_BYTES: (u64, u64) = (64 << 10, 256 << 10);

pub struct Window<'a> {
    input: Stream<'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// How many bytes of the text have been handed out.
    consumed: u64,
    /// How many bytes of the text have passed a checksum, or need none.
    pub verified: u64,
    /// How the input ended, once it has.
    pub ending: Option<io::Result<()>>,
}

impl<'a> Window<'a> {
    pub fn new(input: Stream<'a>) -> Self {
        let verified = if input.verified_members().is_some() { 0 } else { u64::MAX };
        Self { input, buffer: Vec::new(), start: 0, end: 0, consumed: 0, verified, ending: None }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    pub fn consume(&mut self, length: usize) {
        self.start += length;
        self.consumed += length as u64;
    }

    /// Whether all the text that was handed out is known to be undamaged.
    pub fn is_verified_so_far(&self) -> bool {
        self.consumed <= self.verified
    }

    pub fn fill(&mut self) {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        let limit = self.end + self.consumed.clamp(READ_BYTES.0, READ_BYTES.1) as usize;
        if self.buffer.len() < limit {
            self.buffer.resize(limit, 0);
        }
        let members = self.input.verified_members();
        let outcome = self.input.text.read(&mut self.buffer[self.end..limit]);
        let is_end = matches!(outcome, Ok(0));
        if members.is_some() && (is_end || self.input.verified_members() > members) {
            self.verified = self.consumed + self.end as u64;
        }
        match outcome {
            Ok(0) => self.ending = Some(Ok(())),
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => self.ending = Some(Err(error)),
        }
    }
}
