//! Keeps a bare clone of a git remote in the cache.

mod command;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use url::Url;
use walkdir::WalkDir;

use super::address::Remote;
use super::cache::{self, Slot};
use super::retry::{Failure, persist};
use super::settings::Settings;
use super::{Fetched, busy};
use command::Git;

/// How often a clone or fetch is tried. A file gets more attempts, but a clone is costly to start
/// over.
const ATTEMPTS: u32 = 3;

pub fn update(settings: &Settings, remote: &Remote) -> Result<Fetched> {
    let slot = Slot::lock(cache::clone_path(&settings.cache, &remote.location))?;
    let mut git = Git { settings, remote, folder: &slot.path, network: &[] };
    let network = network_variables(git)?;
    git.network = &network;
    let usable = slot.path.exists() && git.run("rev-parse", &["--git-dir"]).is_ok();
    persist(settings, ATTEMPTS, || if usable { refresh(git) } else { clone(git, &slot.part()) })?;
    Ok(Fetched::Repository { location: remote.location.clone(), path: slot.path.clone() })
}

/// The variables that give git the proxy and the certificates of our own requests. Git's own
/// configuration wins over them.
fn network_variables(git: Git<'_>) -> Result<Vec<(&'static str, String)>, Failure> {
    let url = Url::parse(&git.remote.argument).ok();
    let Some(url) = url.filter(|url| url.scheme().starts_with("http")) else {
        return Ok(Vec::new());
    };
    busy::check(&url)?;
    let mut variables = git.settings.proxies.git_variables(&url);
    if let Some(file) = &git.settings.certificates_for_git
        && git.run("config", &["--get-urlmatch", "http.sslCAInfo", url.as_str()]).is_err()
    {
        variables.push(("GIT_SSL_CAINFO", file.clone()));
    }
    Ok(variables)
}

fn clone(git: Git<'_>, part: &Path) -> Result<(), Failure> {
    // The git process of a killed run may still be writing under `part`, so clone into a new folder
    // there.
    let _ = fs::remove_dir_all(part);
    let scratch = fs::create_dir_all(part)
        .and_then(|()| tempfile::tempdir_in(part))
        .with_context(|| cache::unwritable(part))?;
    let fresh = Git { folder: scratch.path(), ..git };
    fresh.run("clone", &["--bare", "--template=", "--progress", "--", &git.remote.argument])?;
    // Store the URL without the user name that git may have been given.
    fresh.run("config", &["--", "remote.origin.url", &git.remote.location])?;
    let _ = fs::remove_dir_all(git.folder);
    Ok(fs::rename(scratch.path(), git.folder).with_context(|| cache::unwritable(git.folder))?)
}

fn refresh(git: Git<'_>) -> Result<(), Failure> {
    remove_leftovers(git.folder);
    let url = git.remote.argument.as_str();
    // Ask for `HEAD` before fetching, so that the fetch is sure to bring the branch that it names.
    let listing = git.run("ls-remote", &["--symref", "--", url, "HEAD"])?;
    let options = ["--prune", "--force", "--progress", "--no-write-fetch-head", "--", url];
    let refs = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
    // Without one of these flags, git silently fetches nothing from a shallow remote whose boundary
    // moved.
    let depth =
        if git.folder.join("shallow").exists() { "--unshallow" } else { "--update-shallow" };
    git.run("fetch", &[&[depth], &options[..], &refs].concat())?;

    let Some(head) = listing.lines().find_map(|line| line.strip_suffix("\tHEAD")) else {
        return Ok(());
    };
    match head.strip_prefix("ref: ") {
        Some(branch) => git.run("symbolic-ref", &["--", "HEAD", branch])?,
        None => {
            git.run("fetch", &[&options[..], &["HEAD"]].concat())?;
            git.run("update-ref", &["--no-deref", "--", "HEAD", head])?
        }
    };
    Ok(())
}

/// Removes what a killed fetch leaves behind: half-written packs, and locks that would fail every
/// later fetch.
fn remove_leftovers(clone: &Path) {
    for entry in WalkDir::new(clone).into_iter().flatten() {
        let name = entry.file_name().to_string_lossy();
        let in_objects = entry.path().starts_with(clone.join("objects"));
        if name.ends_with(".lock") || (in_objects && name.starts_with("tmp_")) {
            let _ = fs::remove_file(entry.path());
        }
    }
}
