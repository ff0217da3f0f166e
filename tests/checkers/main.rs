//! Tests with the real checkers. `.ci/checkers` installs them and runs these tests, which fail if
//! one is missing.

mod check;
mod extended;
mod formats;
mod phrases;
#[path = "../it/planted.rs"]
mod planted;
mod precedence;
#[allow(dead_code)]
#[path = "../it/support.rs"]
mod support;
mod trees;

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};
use support::{Run, Workspace};

const AUDIT: &str = include_str!("../../docs/audit.md");
const EXPORT_FORMATS: &str = include_str!("../../docs/export-formats.md");
const EXPORTING: &str = include_str!("../../docs/exporting.md");

fn run(work: &Workspace, program: &str, arguments: &[&str]) -> Run {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(work.path("")).stdin(Stdio::null());
    let ours = Path::new(env!("CARGO_BIN_EXE_typomine")).with_file_name("");
    let others = env::var_os("PATH").unwrap();
    let path = env::join_paths([ours].into_iter().chain(env::split_paths(&others))).unwrap();
    command.env("PATH", path).env_remove("TYPOMINE_DB");
    let output = command.env("LC_ALL", "C.UTF-8").env("NO_COLOR", "1").output();
    output.unwrap_or_else(|error| panic!("cannot run {program} ({error}); see .ci/checkers")).into()
}

/// Runs a command line whose arguments hold no spaces.
fn check(work: &Workspace, line: &str) -> Run {
    let words: Vec<&str> = line.split(' ').collect();
    run(work, words[0], &words[1..])
}

#[track_caller]
fn assert_passes(work: &Workspace, line: &str) {
    let run = check(work, line);
    assert_eq!((run.code, &*run.stdout), (Some(0), ""), "{line}: {}", run.stderr);
}

#[track_caller]
fn assert_reports(work: &Workspace, line: &str, expected: &[&str]) {
    let run = check(work, line);
    assert_eq!(run.stdout.lines().count(), expected.len(), "{}{}", run.stdout, run.stderr);
    for finding in expected {
        assert!(run.stdout.contains(finding), "no {finding} in {}", run.stdout);
    }
}

/// Runs the first shell block under a heading of the manual, as it is written there.
fn follow(work: &Workspace, page: &str, heading: &str) -> Run {
    let (_, section) = page.split_once(&format!("# {heading}\n")).expect(heading);
    let (_, block) = section.split_once("```sh\n").unwrap();
    run(work, "sh", &["-ec", block.split_once("```").unwrap().0])
}

/// Checks what a run printed: each of `expected`, and none of `unexpected`.
#[track_caller]
fn assert_prints(run: &Run, expected: &[&str], unexpected: &[&str]) {
    let is_printed = |text: &&str| run.stdout.contains(text);
    let is_right = expected.iter().all(is_printed) && !unexpected.iter().any(is_printed);
    assert!(is_right, "{expected:?} but not {unexpected:?} in:\n{}{}", run.stdout, run.stderr);
}

/// Makes the folder a repository, with one commit of these files.
fn commit(work: &Workspace, log: &str, files: &[&str]) {
    let author = ["-c", "user.name=Dev", "-c", "user.email=dev@example.org"];
    let commit = [&author[..], &["commit", "-qm", log]].concat();
    for arguments in [&["init", "-q"], &[&["add"], files].concat()[..], &commit] {
        run(work, "git", arguments).said(0, &[]);
    }
}
