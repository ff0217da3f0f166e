//! Undoes what wraps a whole file: compression, a byte-order mark and UTF-16.

mod members;
mod zstd;

use members::{Compression, Members};
use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

pub const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

type Input<'a> = Box<dyn Read + 'a>;

/// The text of a file.
pub struct Stream<'a> {
    pub text: Input<'a>,
    /// How many compressed members have passed their checksum. It is `None` for a plain file.
    verified_members: Option<Rc<Cell<u64>>>,
}

impl Stream<'_> {
    /// How many members have passed their checksum. When this number grows during a read, all the
    /// text of earlier reads is verified.
    pub fn verified_members(&self) -> Option<u64> {
        self.verified_members.as_ref().map(|count| count.get())
    }
}

pub fn unwrap<'a>(input: impl Read + 'a) -> io::Result<Stream<'a>> {
    let (mut head, mut input) = peek(Box::new(input))?;
    let mut verified_members = None;
    // Web servers sometimes compress a `.gz` file again.
    for _ in 0..2 {
        let Some(compression) = Compression::of(&head) else { break };
        let count = Rc::clone(verified_members.insert(Rc::default()));
        (head, input) = peek(Box::new(Members::new(compression, input, count)))?;
    }
    Ok(Stream { text: Box::new(typomine_text::transcode_stream(input, &head)), verified_members })
}

/// Returns a copy of the first four bytes, and the input with those bytes still in it.
fn peek(mut input: Input<'_>) -> io::Result<(Vec<u8>, Input<'_>)> {
    let mut head = Vec::new();
    input.by_ref().take(4).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(input))))
}
