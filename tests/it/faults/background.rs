//! A typomine that runs while the test goes on.

use crate::support::{Run, Workspace, typo_mails};
use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};
use tempfile::NamedTempFile;

/// Only a guard against hanging.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Background {
    child: Child,
    stderr: NamedTempFile,
}

impl Background {
    /// Its standard input stays open, and silent, until [`Self::feed`].
    pub fn start(mut command: Command) -> Self {
        let stderr = NamedTempFile::new().unwrap();
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(stderr.reopen().unwrap());
        Self { child: command.spawn().unwrap(), stderr }
    }

    /// An ingest that has stored three mails, and now waits for standard input.
    pub fn ingest(work: &Workspace) -> Self {
        Self::ingest_after(work, "true")
    }

    /// The same, started by a shell that first runs `setup`.
    pub fn ingest_after(work: &Workspace, setup: &str) -> Self {
        work.write("first.mbox", typo_mails(1..=3).concat());
        let ingest = Self::start(in_shell(work, setup, &["ingest", "first.mbox", "-"]));
        let stored = ["sql", "SELECT 'stored ' || count(DISTINCT message_id) FROM messages"];
        wait_until(|| work.run(&stored).stdout.contains("stored 3"));
        ingest
    }

    /// Writes all of its standard input.
    pub fn feed(&mut self, text: &str) {
        self.child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// Writes to its standard input, which stays open.
    pub fn feed_more(&mut self, text: &str) {
        self.child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.stderr.path()).unwrap()
    }

    #[track_caller]
    pub fn finish(mut self) -> Run {
        wait_until(|| self.child.try_wait().unwrap().is_some());
        Run { code: self.child.wait().unwrap().code(), stdout: "".into(), stderr: self.stderr() }
    }
}

/// Kills it, as a power cut would.
impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// typomine, started by a shell that first runs `setup`.
pub fn in_shell(work: &Workspace, setup: &str, arguments: &[&str]) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_typomine")]);
    shell.args(arguments).current_dir(work.path("")).env_remove("TYPOMINE_DB");
    shell
}

#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "it never happened");
        sleep(Duration::from_millis(20));
    }
}
