//! Reads answers from standard input. Ctrl-C ends the input rather than the process, so that the
//! decisions made so far still reach the dictionary.

use crate::cli::interrupt;
use std::io::{self, BufRead};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread;

pub fn lines() -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let (sender, lines) = sync_channel(1);
    thread::spawn(move || io::stdin().lock().split(b'\n').try_for_each(|line| sender.send(line)));
    std::iter::from_fn(move || {
        while !interrupt::defer() {
            match lines.recv_timeout(interrupt::POLL_EVERY) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    })
}
