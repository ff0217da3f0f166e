//! Reads the editor's messages.
//!
//! lsp-server's own reader is not used. It allocates whatever length a header claims, and it refuses
//! the bytes outside UTF-8 that Neovim passes on from a file.

use super::Event;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::Sender;
use typomine_text::prose::as_utf8;

/// The largest message that is read. It has room for the largest file that is ever checked.
const MESSAGE_BYTES: u64 = 128 << 20;

/// A longer line of a header is read in pieces.
const HEADER_BYTES: u64 = 64 << 10;

pub fn read_all(input: &mut dyn BufRead, events: &Sender<Event>) {
    while let Ok(Some(event)) = read_one(input) {
        if events.send(event).is_err() {
            return;
        }
    }
    let _ = events.send(Event::Closed);
}

/// The next message, or `None` at the end of the input.
fn read_one(input: &mut dyn BufRead) -> io::Result<Option<Event>> {
    let Some(length) = read_length(input)? else { return Ok(None) };
    if length > MESSAGE_BYTES {
        io::copy(&mut input.take(length), &mut io::sink())?;
        return Ok(Some(Event::Garbled(format!("it is larger than {} MiB", MESSAGE_BYTES >> 20))));
    }
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(match serde_json::from_str(&as_utf8(&body)) {
        Ok(message) => Event::Message(message),
        Err(error) => Event::Garbled(error.to_string()),
    }))
}

/// Reads up to the end of the next header that gives a length. Whatever stands before it is passed
/// over, so that one damaged message does not cost the later ones.
fn read_length(input: &mut dyn BufRead) -> io::Result<Option<u64>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        let line = as_utf8(&line).trim().to_ascii_lowercase();
        match line.rsplit_once("content-length:") {
            Some((_, number)) => length = number.trim().parse().ok(),
            None if line.is_empty() && length.is_some() => return Ok(length),
            None => {}
        }
    }
}
