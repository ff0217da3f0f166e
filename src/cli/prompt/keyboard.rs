//! Reads answers from standard input. Ctrl-C ends the input rather than the process, so that the
//! command can finish with the answers so far.

use crate::cli::interrupt;
use console::{Key, Term};
use std::io::{self, BufRead};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;

const END_OF_INPUT: char = '\u{4}';

pub enum Keyboard {
    /// Each answer is a line, which also works over a pipe.
    Lines(Receiver<io::Result<Vec<u8>>>),
    /// Each answer is one key, which needs a terminal.
    Keys(Term),
}

impl Keyboard {
    pub fn of_lines() -> Self {
        let (sender, lines) = sync_channel(1);
        thread::spawn(move || {
            io::stdin().lock().split(b'\n').try_for_each(|line| sender.send(line))
        });
        Self::Lines(lines)
    }

    pub fn of_keys() -> Self {
        Self::Keys(Term::stdout())
    }

    /// The next answer, or `None` once the input has ended. Enter alone gives an empty one.
    pub fn answer(&self) -> io::Result<Option<String>> {
        let Self::Keys(terminal) = self else { return self.line() };
        loop {
            let answer = match next_key(terminal)? {
                None => return Ok(None),
                Some(Key::Enter) => String::new(),
                Some(Key::Char(key)) if !key.is_control() => key.to_string(),
                Some(_) => continue,
            };
            terminal.write_line(&typomine_text::printable(&answer))?;
            return Ok(Some(answer));
        }
    }

    /// The next line, or `None` once the input has ended.
    pub fn line(&self) -> io::Result<Option<String>> {
        match self {
            Self::Lines(lines) => next_line(lines),
            Self::Keys(terminal) => edit_line(terminal),
        }
    }
}

fn next_line(lines: &Receiver<io::Result<Vec<u8>>>) -> io::Result<Option<String>> {
    while !interrupt::defer() {
        match lines.recv_timeout(interrupt::POLL_EVERY) {
            Ok(line) => return Ok(Some(String::from_utf8_lossy(&line?).into_owned())),
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
    Ok(None)
}

/// The terminal gives Ctrl-C as a key while one is awaited, and so it does a signal that ends the wait.
fn next_key(terminal: &Term) -> io::Result<Option<Key>> {
    if interrupt::defer() {
        return Ok(None);
    }
    Ok(match terminal.read_key_raw()? {
        Key::CtrlC => {
            interrupt::defer_ctrl_c();
            None
        }
        Key::Char(END_OF_INPUT) => None,
        // The terminal's reader leaves the end of a long sequence unread, and that must be no answer.
        Key::UnknownEscSeq(mut sequence) if is_unfinished(&sequence) => loop {
            match terminal.read_key_raw()? {
                Key::Char(next) => sequence.push(next),
                _ => break Some(Key::Unknown),
            }
            if !is_unfinished(&sequence) {
                break Some(Key::Unknown);
            }
        },
        key => Some(key),
    })
}

/// Whether more belongs to what a key sent after its escape: Ctrl-Up sends `[1;5A`, and F2 sends `OQ`.
fn is_unfinished(sequence: &[char]) -> bool {
    match sequence {
        ['O'] => true,
        ['[' | 'O', .., last] => !('@'..='~').contains(last),
        _ => false,
    }
}

/// Reads keys up to Enter. Escape gives an empty line. The terminal's own reader of lines is not used,
/// since Ctrl-C would not end it.
fn edit_line(terminal: &Term) -> io::Result<Option<String>> {
    let mut line = String::new();
    while let Some(key) = next_key(terminal)? {
        match key {
            Key::Enter | Key::Escape => {
                terminal.write_line("")?;
                return Ok(Some(if key == Key::Enter { line } else { String::new() }));
            }
            Key::Backspace => {
                let erased = line.pop().map(String::from).unwrap_or_default();
                terminal.clear_chars(console::measure_text_width(&erased))?;
            }
            Key::Char(typed) if !typed.is_control() => {
                line.push(typed);
                terminal.write_str(&typomine_text::printable(&typed.to_string()))?;
            }
            _ => {}
        }
    }
    Ok(None)
}
