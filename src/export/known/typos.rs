//! Asks the installed typos about words. Its list is inside its binary, and it cannot print that
//! list.

use super::parse::Listed;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// The files in which typos looks for a project's configuration.
pub const CONFIGURATIONS: [&str; 5] =
    ["typos.toml", "_typos.toml", ".typos.toml", "Cargo.toml", "pyproject.toml"];

/// The exit status of typos when it flags something.
const FOUND_TYPOS: i32 = 2;

/// A line of `typos --format json`.
#[derive(Deserialize)]
struct Flag {
    typo: String,
    corrections: Option<Vec<String>>,
}

/// What the list of typos says about these words, whatever the project's configuration.
pub fn ask<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<Listed>> {
    // Only words of letters are sent. typos would cut `re-cieve` in two, and report a half.
    let words = words.filter(|word| word.chars().all(char::is_alphabetic));
    let mut input = tempfile::tempfile().context("cannot make a temporary file for typos")?;
    input.write_all(words.flat_map(|word| [word, "\n"]).collect::<String>().as_bytes())?;
    input.rewind()?;
    let answer = run(&["--isolated", "--format", "json", "-"], input.into())?;
    let listed = |line: &str| {
        let flag: Flag =
            serde_json::from_str(line).context("cannot read the output of the typos program")?;
        Ok(Listed::new(&flag.typo, flag.corrections.iter().flatten().map(String::as_str)))
    };
    answer.lines().map(listed).collect()
}

/// The words that typos flags in this folder under the project's configuration, in lower case.
pub fn flagged_in(folder: &Path) -> Result<BTreeSet<String>> {
    let folder = std::path::absolute(folder)?;
    let answer = run(&["--format".as_ref(), "json".as_ref(), folder.as_os_str()], Stdio::null())?;
    // Lines that are no flags, such as those that name binary files, are skipped.
    let flags = answer.lines().flat_map(serde_json::from_str::<Flag>);
    Ok(flags.map(|flag| flag.typo.to_lowercase()).collect())
}

/// The configuration that typos would use in this folder, as TOML.
pub fn configuration(folder: &Path) -> Result<String> {
    let folder = std::path::absolute(folder)?;
    let arguments = ["--dump-config".as_ref(), "-".as_ref(), folder.as_os_str()];
    run(&arguments, Stdio::null())
}

fn run(arguments: &[impl AsRef<std::ffi::OsStr>], input: Stdio) -> Result<String> {
    let output = Command::new("typos").args(arguments).stdin(input).output().context(
        "cannot run typos; install it (`pip install typos`), or give the path of \
         crates/typos-dict/assets/words.csv in a checkout of crate-ci/typos",
    )?;
    let found = output.status.code() == Some(FOUND_TYPOS) && !output.stdout.is_empty();
    ensure!(
        output.status.success() || found,
        "typos failed ({}): {}",
        output.status,
        String::from_utf8_lossy(&output.stderr).trim()
    );
    String::from_utf8(output.stdout).context("cannot read the output of the typos program")
}
