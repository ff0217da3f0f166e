//! Unpacks a compressed file one member at a time, and counts those that pass their checksum.
//!
//! A member is what one run of a compressor wrote. Joined files have several, and the checksum
//! of each comes at its end, after its text has been handed on.

use super::zstd::ZstdFrame;
use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;
use std::cell::Cell;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::rc::Rc;

/// The most memory that unpacking xz may take. A file made with `xz -9` needs 65 MiB, but a crafted
/// header may ask for 4 GiB.
const XZ_MEMORY_KIB: u32 = 256 << 10;

const INPUT_BYTES: usize = 64 << 10;

/// Other decoders than gzip's may lose the text of the read that meets the end of a cut file. So
/// they get reads of at most this size.
const SMALL_READ_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub enum Compression {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

impl Compression {
    /// Recognises a compressed file by its first four bytes.
    pub fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [b'B', b'Z', b'h', b'1'..=b'9'] => Some(Self::Bzip2),
            [0xfd, b'7', b'z', b'X'] => Some(Self::Xz),
            // pzstd starts with a frame that holds no data.
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Some(Self::Zstd),
            _ => None,
        }
    }

    fn can_start_with(self, byte: u8) -> bool {
        matches!(
            (self, byte),
            (Self::Gzip, 0x1f)
                | (Self::Bzip2, b'B')
                | (Self::Xz, 0xfd)
                | (Self::Zstd, 0x28 | 0x50..=0x5f)
        )
    }
}

/// The decoder of one member.
#[allow(clippy::large_enum_variant, reason = "only one exists at a time, and it is boxed")]
enum Member<R: BufRead> {
    Gzip(GzDecoder<R>),
    Bzip2(BzDecoder<R>),
    Xz(XzReader<R>),
    Zstd(ZstdFrame<R>),
}

impl<R: BufRead> Member<R> {
    fn start(compression: Compression, input: R) -> Box<Self> {
        Box::new(match compression {
            Compression::Gzip => Self::Gzip(GzDecoder::new(input)),
            Compression::Bzip2 => Self::Bzip2(BzDecoder::new(input)),
            Compression::Xz => Self::Xz(XzReader::new_mem_limit(input, false, XZ_MEMORY_KIB)),
            Compression::Zstd => Self::Zstd(ZstdFrame::new(input)),
        })
    }

    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let small = out.len().min(SMALL_READ_BYTES);
        match self {
            Self::Gzip(decoder) => decoder.read(out),
            Self::Bzip2(decoder) => decoder.read(&mut out[..small]),
            Self::Xz(decoder) => decoder.read(&mut out[..small]),
            Self::Zstd(decoder) => decoder.read(&mut out[..small]),
        }
    }

    fn into_input(self) -> R {
        match self {
            Self::Gzip(decoder) => decoder.into_inner(),
            Self::Bzip2(decoder) => decoder.into_inner(),
            Self::Xz(decoder) => decoder.into_inner(),
            Self::Zstd(decoder) => decoder.into_inner(),
        }
    }
}

/// Reads the text of every member. It fails with `UnexpectedEof` if the file is cut off, and with
/// `InvalidData` if the current member cannot be trusted.
pub struct Members<R: Read> {
    compression: Compression,
    current: Option<Box<Member<BufReader<R>>>>,
    verified: Rc<Cell<u64>>,
}

impl<R: Read> Members<R> {
    pub fn new(compression: Compression, input: R, verified: Rc<Cell<u64>>) -> Self {
        let current = Member::start(compression, BufReader::with_capacity(INPUT_BYTES, input));
        Self { compression, current: Some(current), verified }
    }

    fn start_next(&mut self) -> io::Result<()> {
        let Some(mut input) = self.current.take().map(|member| member.into_input()) else {
            return Ok(());
        };
        // xz and tape archivers pad a member with zeros.
        while input.fill_buf()?.first() == Some(&0) {
            input.consume(1);
        }
        match input.fill_buf()?.first() {
            None => {}
            Some(&byte) if self.compression.can_start_with(byte) => {
                self.current = Some(Member::start(self.compression, input));
            }
            Some(_) => return Err(io::Error::other("other data follows the compressed part")),
        }
        Ok(())
    }
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.current.as_mut().filter(|_| !out.is_empty()) {
            match member.read(out) {
                Ok(0) => {
                    self.verified.set(self.verified.get() + 1);
                    self.start_next()?;
                }
                Ok(count) => return Ok(count),
                Err(error) => {
                    return Err(match error.kind() {
                        ErrorKind::UnexpectedEof | ErrorKind::Interrupted => error,
                        _ => io::Error::new(ErrorKind::InvalidData, error),
                    });
                }
            }
        }
        Ok(0)
    }
}
