//! Undoes what wraps a whole file: gzip, a byte-order mark and UTF-16.

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE};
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
    match marked_encoding(&head) {
        Some(encoding) if encoding == UTF_8 => stream.read_exact(&mut [0; 3])?,
        Some(encoding) => {
            let decoder = Some(encoding.new_decoder_with_bom_removal());
            stream = Box::new(Transcoder { input: stream, decoder, ready: Cursor::default() });
        }
        None => {}
    }
    Ok(stream)
}

/// The encoding that a byte-order mark, or the zero bytes of UTF-16, give away.
pub fn marked_encoding(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [1..128, 0, 1..128, 0, ..] => Some(UTF_16LE),
        [0, 1..128, 0, 1..128, ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(head).map(|(encoding, _)| encoding),
    }
}

fn peek(mut stream: Stream<'_>) -> io::Result<(Vec<u8>, Stream<'_>)> {
    let mut head = Vec::new();
    stream.by_ref().take(4).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(stream))))
}

struct Transcoder<'a> {
    input: Stream<'a>,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    ready: Cursor<Vec<u8>>,
}

impl Read for Transcoder<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        const CHUNK_BYTES: usize = 8 << 10;
        loop {
            let count = self.ready.read(out)?;
            let (0, false, Some(decoder)) = (count, out.is_empty(), &mut self.decoder) else {
                return Ok(count);
            };
            let mut chunk = [0; CHUNK_BYTES];
            let length = self.input.read(&mut chunk)?;
            // Two bytes of UTF-16 give at most three of UTF-8.
            let mut text = String::with_capacity(2 * CHUNK_BYTES);
            let _ = decoder.decode_to_string(&chunk[..length], &mut text, length == 0);
            self.ready = Cursor::new(text.into_bytes());
            if length == 0 {
                self.decoder = None;
            }
        }
    }
}
