//! A pseudo-terminal with `check --interactive` in it.

use crate::check::command_in;
use crate::support::Workspace;
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{LocalModes, tcgetattr};
use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// A test that waits for longer than this has hung.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Terminal {
    pub program: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    /// What has been printed since the last key.
    screen: Vec<u8>,
}

impl Terminal {
    /// Starts in the folder `tree`, and waits for the first question.
    pub fn start(work: &Workspace, options: &str) -> Self {
        let outer = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&outer, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&outer).and_then(|()| pty::unlockpt(&outer)).unwrap();
        let name = pty::ptsname(&outer, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let inner = || rustix::fs::open(&name, flags, Mode::empty()).unwrap();
        let mut command = command_in(work, "tree", &format!("--interactive {options}"));
        command.env("NO_COLOR", "1").env("TERM", "dumb");
        let program = command.stdin(inner()).stdout(inner()).stderr(inner()).spawn().unwrap();

        let keyboard = File::from(outer);
        let mut display = keyboard.try_clone().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = display.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let mut terminal = Self { program, keyboard, output, screen: Vec::new() };
        terminal.wait_for_question();
        terminal
    }

    pub fn screen(&self) -> String {
        String::from_utf8_lossy(&self.screen).replace("\r\n", "\n")
    }

    /// Whether the terminal hands on single keys, and does not show them.
    fn is_raw(&self) -> bool {
        !tcgetattr(&self.keyboard).unwrap().local_modes.contains(LocalModes::ICANON)
    }

    #[track_caller]
    fn wait_for_question(&mut self) {
        let started = Instant::now();
        while !(self.screen().lines().last().is_some_and(is_question) && self.is_raw()) {
            let has_ended = self.program.try_wait().unwrap().is_some();
            self.screen
                .extend(self.output.recv_timeout(Duration::from_millis(10)).unwrap_or_default());
            assert!(!has_ended && started.elapsed() < PATIENCE, "{}", self.screen());
        }
    }

    fn send(&mut self, keys: &str) {
        self.screen.clear();
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Gives one answer, and waits for the next question.
    #[track_caller]
    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.send(keys);
        self.wait_for_question();
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "{text:?} is not in:\n{}", self.screen());
        self
    }

    /// Gives the last answer, and checks the exit status. The terminal must be as it was found.
    #[track_caller]
    pub fn end_with(&mut self, keys: &str, status: i32) -> &mut Self {
        self.send(keys);
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.screen.extend(bytes);
        }
        assert_eq!(self.program.wait().unwrap().code(), Some(status), "{}", self.screen());
        assert!(!self.is_raw());
        self
    }
}

fn is_question(line: &str) -> bool {
    ["[q]uit: ", "[b]ack: ", "`: "].iter().any(|end| line.ends_with(end))
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.program.kill();
        let _ = self.program.wait();
    }
}
