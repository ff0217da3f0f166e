//! Runs git unattended: no hooks, no prompts, no stored credentials and no endless stall.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use regex::Regex;
use walkdir::WalkDir;

use crate::ingest::remote::address::Remote;
use crate::ingest::remote::http::CONNECTIONS;
use crate::ingest::remote::retry::Failure;
use crate::ingest::remote::settings::Settings;
use typomine_text::{pattern, printable};

const CONFIGURATION: [&str; 8] = [
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "clone.defaultRemoteName=origin",
    "fetch.recurseSubmodules=no",
    "gc.auto=0",
    "maintenance.auto=false",
    "protocol.ext.allow=never",
    "http.lowSpeedLimit=1",
];

/// These variables are set when typomine runs inside a git hook or alias. They would point git at
/// another repository, so they are removed.
const REPOSITORY_VARIABLES: [&str; 10] = [
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
    "GIT_NAMESPACE",
    "GIT_SHALLOW_FILE",
    "GIT_CONFIG",
];

/// This credential helper reads the login from the environment, which keeps it out of files and the
/// process list.
const CREDENTIAL_HELPER: &str = r#"!f() { test "$1" != get || printf 'username=%s\npassword=%s\n' "$TYPOMINE_GIT_USER" "$TYPOMINE_GIT_PASSWORD"; }; f"#;

/// How much of the end of each output stream is kept.
const OUTPUT_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct Git<'a> {
    pub settings: &'a Settings,
    pub remote: &'a Remote,
    /// The bare repository to make or work in.
    pub folder: &'a Path,
    /// Variables that set the proxy and the certificates.
    pub network: &'a [(&'static str, String)],
}

impl Git<'_> {
    /// Returns the standard output of `git ACTION ARGUMENTS`.
    pub fn run(self, action: &str, arguments: &[&str]) -> Result<String, Failure> {
        let unrunnable = |error| Failure::lasting(format_args!("cannot run git: {error}"));
        let mut child = self.command(action, arguments).spawn().map_err(unrunnable)?;
        let (sender, chunks) = mpsc::channel();
        relay(child.stdout.take(), 0, sender.clone());
        relay(child.stderr.take(), 1, sender);

        let mut streams = [Vec::new(), Vec::new()];
        let mut size = self.size();
        loop {
            match chunks.recv_timeout(self.silence()) {
                Ok((stream, chunk)) => {
                    let kept = &mut streams[stream];
                    kept.extend(chunk);
                    kept.drain(..kept.len().saturating_sub(OUTPUT_BYTES));
                }
                Err(RecvTimeoutError::Disconnected) => break,
                // A shared ssh connection can outlive git, and hold its output open.
                Err(_) if matches!(child.try_wait(), Ok(Some(_))) => break,
                // git's "dumb" HTTP protocol prints no progress, so a growing clone counts as
                // progress.
                Err(_) if self.size() != size => size = self.size(),
                Err(_) => {
                    let _ = child.kill().and_then(|()| child.wait());
                    let seconds = self.silence().as_secs_f64();
                    let cause = format!("git {action} timed out: no answer for {seconds} s");
                    return Err(Failure::lasting(cause));
                }
            }
        }
        let [output, errors] = streams.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if child.wait().map_err(unrunnable)?.success() {
            Ok(output)
        } else {
            Err(self.explain(action, &errors))
        }
    }

    /// How long git may stay silent. It is longer than for a download, since a server goes quiet
    /// while it prepares a pack.
    fn silence(self) -> Duration {
        self.settings.stall * 3
    }

    fn size(self) -> u64 {
        let entries = WalkDir::new(self.folder.join("objects")).into_iter().flatten();
        entries.filter_map(|entry| entry.path().metadata().ok()).map(|file| file.len()).sum()
    }

    fn command(self, action: &str, arguments: &[&str]) -> Command {
        let mut configuration = CONFIGURATION.map(String::from).to_vec();
        configuration.push(format!("http.maxRequests={CONNECTIONS}"));
        // This timeout ends git's HTTP helper process, which would outlive a git that we kill.
        configuration.push(format!("http.lowSpeedTime={}", self.silence().as_secs() + 1));
        let mut git = Command::new("git");
        if let Some(login) =
            self.remote.login.as_ref().filter(|login| login.origin.starts_with("http"))
        {
            // The empty value drops the user's helpers, which would store the password.
            configuration.push("credential.helper=".into());
            configuration.push(format!("credential.{}.helper={CREDENTIAL_HELPER}", login.origin));
            git.env("TYPOMINE_GIT_USER", &login.user).env("TYPOMINE_GIT_PASSWORD", &login.password);
        }
        for setting in &configuration {
            git.args(["-c", setting]);
        }
        if action == "clone" {
            git.arg(action).args(arguments).arg(self.folder);
        } else {
            git.arg("--git-dir").arg(self.folder).arg(action).args(arguments);
        }
        for name in REPOSITORY_VARIABLES {
            git.env_remove(name);
        }
        git.env("GIT_TERMINAL_PROMPT", "0").env("LC_ALL", "C");
        git.envs(self.network.iter().chain(&self.settings.git_variables).cloned());
        git.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        git
    }

    fn explain(self, action: &str, errors: &str) -> Failure {
        static PASSING: LazyLock<Regex> = LazyLock::new(|| {
            pattern(concat!(
                r"error: (429|50[0234])|RPC failed|early EOF|Failed to connect|Empty reply",
                r"|Connection (reset|refused|timed out)|transfer closed|Temporary failure",
            ))
        });
        let is_news = |line: &&str| {
            !line.is_empty() && !line.starts_with("Cloning into") && !line.contains("% (")
        };
        let lines: Vec<&str> = errors.split(['\r', '\n']).map(str::trim).filter(is_news).collect();
        let said = lines[lines.len().saturating_sub(5)..].join(" ");
        let shown = self.remote.login.as_ref().map_or(said.clone(), |login| login.hide(&said));
        let failure = Failure::lasting(format_args!("git {action} failed: {}", printable(&shown)));
        Failure { passing: PASSING.is_match(&said), ..failure }
    }
}

fn relay(
    pipe: Option<impl Read + Send + 'static>,
    stream: usize,
    sender: Sender<(usize, Vec<u8>)>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = pipe.read(&mut buffer)
            && sender.send((stream, buffer[..count].to_vec())).is_ok()
        {}
    });
}
