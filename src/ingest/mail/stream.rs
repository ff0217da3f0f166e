//! Undoes what wraps a whole file: gzip, a byte-order mark and UTF-16.

use crate::text;
use flate2::read::MultiGzDecoder;
use std::io::{self, Cursor, Read};

pub const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

pub type Stream<'a> = Box<dyn Read + 'a>;

pub fn unwrap<'a>(input: impl Read + 'a) -> io::Result<Stream<'a>> {
    let (mut head, mut stream) = peek(Box::new(input))?;
    // Web servers sometimes compress a `.gz` file again.
    for _ in 0..2 {
        if head.starts_with(GZIP_MAGIC) {
            (head, stream) = peek(Box::new(MultiGzDecoder::new(stream)))?;
        }
    }
    Ok(Box::new(text::transcode_stream(stream, &head)))
}

fn peek(mut stream: Stream<'_>) -> io::Result<(Vec<u8>, Stream<'_>)> {
    let mut head = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}
