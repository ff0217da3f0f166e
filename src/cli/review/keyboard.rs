//! Lines of standard input, which Ctrl-C ends, so that decisions still reach the dictionary.

use std::io::{self, BufRead};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::sync_channel;
use std::{process, thread};

const INTERRUPTED: i32 = 130;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn lines() -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let (sender, lines) = sync_channel(1);
    let ender = sender.clone();
    // It fails only in a program that embeds the library and has a handler of its own.
    let _ = ctrlc::set_handler(move || {
        if IS_INTERRUPTED.swap(true, Relaxed) {
            process::exit(INTERRUPTED);
        }
        let _ = ender.try_send(None);
    });
    thread::spawn(move || {
        let mut typed = io::stdin().lock().split(b'\n').map(Some).chain([None]);
        typed.try_for_each(|line| sender.send(line))
    });
    lines.into_iter().map_while(|line| line.filter(|_| !IS_INTERRUPTED.load(Relaxed)))
}

pub fn exit_if_interrupted() {
    if IS_INTERRUPTED.load(Relaxed) {
        process::exit(INTERRUPTED);
    }
}
