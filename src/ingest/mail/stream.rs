//! Undoes what wraps a whole file: compression, a byte-order mark and UTF-16.

mod zstd;

use crate::text;
use bzip2::read::MultiBzDecoder;
use flate2::read::MultiGzDecoder;
use lzma_rust2::XzReader;
use std::io::{self, BufReader, Cursor, Read};
use zstd::Zstd;

pub const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

/// `xz -9` needs 65 MiB to unpack. A header may ask for 4 GiB.
const XZ_MEMORY_KIB: u32 = 256 << 10;

pub type Stream<'a> = Box<dyn Read + 'a>;

pub fn unwrap<'a>(input: impl Read + 'a) -> io::Result<Stream<'a>> {
    let (mut head, mut stream) = peek(Box::new(input))?;
    // Web servers sometimes compress a `.gz` file again.
    for _ in 0..2 {
        let unpacked: Stream<'a> = match head[..] {
            [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(stream)),
            [b'B', b'Z', b'h', b'1'..=b'9'] => Box::new(MultiBzDecoder::new(stream)),
            [0xfd, b'7', b'z', b'X'] => {
                Box::new(XzReader::new_mem_limit(BufReader::new(stream), true, XZ_MEMORY_KIB))
            }
            // pzstd starts with a frame that holds no data.
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                Box::new(Zstd::new(stream))
            }
            _ => break,
        };
        (head, stream) = peek(unpacked)?;
    }
    Ok(Box::new(text::transcode_stream(stream, &head)))
}

fn peek(mut stream: Stream<'_>) -> io::Result<(Vec<u8>, Stream<'_>)> {
    let mut head = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}
