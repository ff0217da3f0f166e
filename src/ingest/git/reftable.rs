//! Asks `git` for the references of a repository that keeps them in a reftable.

use anyhow::{Context, Result, ensure};
use gix::Repository;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::{env, fs};

pub fn is_used(repository: &Repository) -> bool {
    repository
        .config_snapshot()
        .string("extensions.refStorage")
        .is_some_and(|storage| storage == "reftable")
}

/// Writes `HEAD` and `packed-refs` into the folder.
pub fn write_as_files(repository: &Repository, folder: &Path) -> Result<()> {
    let ask = |arguments: &[&str]| -> Result<Vec<u8>> {
        let output = git(repository, arguments)?;
        let errors = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{}", errors.lines().next().unwrap_or("git failed"));
        Ok(output.stdout)
    };
    let write = || -> Result<()> {
        let references = ask(&["for-each-ref", "--format=%(objectname) %(refname)"])?;
        let head = match ask(&["symbolic-ref", "HEAD"]) {
            Ok(branch) => [b"ref: ", &branch[..]].concat(),
            Err(_) => ask(&["rev-parse", "--verify", "HEAD"])?,
        };
        fs::create_dir(folder.join("refs"))?;
        fs::write(folder.join("packed-refs"), references)?;
        Ok(fs::write(folder.join("HEAD"), head)?)
    };
    write().context("its references are in a reftable, which needs git 2.45 or later")
}

/// Runs git without the user's configuration, and with no way to fetch an object that is missing.
fn git(repository: &Repository, arguments: &[&str]) -> Result<Output> {
    let kept =
        ["PATH", "SYSTEMROOT"].into_iter().filter_map(|name| Some((name, env::var_os(name)?)));
    Command::new("git")
        .env_clear()
        .envs(kept)
        .envs([
            ("GIT_CONFIG_NOSYSTEM", "1"),
            ("GIT_NO_LAZY_FETCH", "1"),
            ("GIT_ALLOW_PROTOCOL", ""),
        ])
        .env("GIT_DIR", repository.git_dir())
        .args(arguments)
        .stdin(Stdio::null())
        .output()
        .context("cannot run git")
}
