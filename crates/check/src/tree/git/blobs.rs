//! Reads blobs through `git cat-file --batch`.

use super::Git;
use crate::tree::Unread;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::{Mutex, PoisonError};

pub struct Blobs {
    git: Git,
    /// Whether a partial clone may fetch a blob that it lacks.
    fetches: bool,
    /// The running programs that no worker is using.
    idle: Mutex<Vec<Batch>>,
}

struct Batch {
    git: Child,
    answers: BufReader<ChildStdout>,
}

impl Drop for Batch {
    fn drop(&mut self) {
        let _ = self.git.kill();
        let _ = self.git.wait();
    }
}

impl Blobs {
    pub fn new(git: &Git, fetches: bool) -> Self {
        Self { git: git.clone(), fetches, idle: Mutex::default() }
    }

    /// Reads a blob into `buffer`, unless it has more bytes than the limit.
    pub fn read(&self, id: &str, limit: u64, buffer: &mut Vec<u8>) -> Result<(), Unread> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let missing = || Unread::Failed(format!("blob {id} is missing"));
        let waiting = idle().pop();
        let started = waiting.map_or_else(|| self.start(), Ok);
        let mut batch =
            started.map_err(|error| Unread::Failed(format!("cannot run git: {error}")))?;
        // git ends at a damaged blob, and at one that it cannot fetch.
        let size = batch.read(id, limit, buffer).map_err(|_| missing())?;
        idle().push(batch);
        if size.ok_or_else(missing)? > limit { Err(Unread::TooLarge) } else { Ok(()) }
    }

    fn start(&self) -> io::Result<Batch> {
        let mut command = self.git.command(&["cat-file", "--batch"]);
        if !self.fetches {
            command.env("GIT_NO_LAZY_FETCH", "1");
        }
        let mut git =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let answers = BufReader::new(git.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Batch { git, answers })
    }
}

impl Batch {
    /// Returns the size of the blob, or `None` if the repository lacks it.
    fn read(&mut self, id: &str, limit: u64, buffer: &mut Vec<u8>) -> io::Result<Option<u64>> {
        let questions = self.git.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        questions.write_all(format!("{id}\n").as_bytes())?;
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let last_word =
            header.split_whitespace().next_back().ok_or(io::ErrorKind::UnexpectedEof)?;
        let Ok(size) = last_word.parse::<u64>() else { return Ok(None) };
        let mut blob = (&mut self.answers).take(size);
        buffer.clear();
        match size > limit {
            true => _ = io::copy(&mut blob, &mut io::sink())?,
            false => _ = blob.read_to_end(buffer)?,
        }
        self.answers.read_exact(&mut [0])?;
        Ok(Some(size))
    }
}
