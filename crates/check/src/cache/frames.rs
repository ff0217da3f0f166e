//! The format of a cache file: a series of frames. Each has its length, a checksum and one value.

use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Read, Write};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const HEADER_BYTES: u64 = 16;

pub struct FrameWriter<'a> {
    out: &'a mut dyn Write,
    seed: u64,
    buffer: Vec<u8>,
}

impl<'a> FrameWriter<'a> {
    pub(super) fn new(out: &'a mut dyn Write, seed: u64) -> Self {
        Self { out, seed, buffer: Vec::new() }
    }

    pub fn write(&mut self, value: &impl Serialize) -> io::Result<()> {
        self.buffer.clear();
        postcard::to_io(value, &mut self.buffer).map_err(io::Error::other)?;
        let header = [self.buffer.len() as u64, xxh3_64_with_seed(&self.buffer, self.seed)];
        self.out.write_all(header.map(u64::to_le_bytes).as_flattened())?;
        self.out.write_all(&self.buffer)
    }
}

pub struct FrameReader {
    file: File,
    /// The bytes of the file that follow the last sound frame.
    unread: u64,
    seed: u64,
    buffer: Vec<u8>,
}

impl FrameReader {
    pub(super) fn new(file: File, length: u64, seed: u64) -> Self {
        Self { file, unread: length, seed, buffer: Vec::new() }
    }

    /// The value of the next frame, or `None` at the end of the file or at a damaged frame.
    pub fn read<'a, T: Deserialize<'a>>(&'a mut self) -> Option<T> {
        let mut header = [[0; 8]; 2];
        self.file.read_exact(header.as_flattened_mut()).ok()?;
        let [length, checksum] = header.map(u64::from_le_bytes);
        let rest = self.unread.checked_sub(HEADER_BYTES)?.checked_sub(length)?;
        self.buffer.resize(length as usize, 0);
        self.file.read_exact(&mut self.buffer).ok()?;
        (xxh3_64_with_seed(&self.buffer, self.seed) == checksum).then_some(())?;
        let value = postcard::from_bytes(&self.buffer).ok()?;
        self.unread = rest;
        Some(value)
    }

    /// Whether every frame has been read, and all were sound.
    pub fn is_at_end(&self) -> bool {
        self.unread == 0
    }
}
