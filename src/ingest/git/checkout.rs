//! What `check` needs from a repository: its index, and the commits to compare with to find new
//! lines.

use super::files::File;
use super::repository::{Repository, cause};
use super::snapshot::Snapshot;
use anyhow::{Context, Result, anyhow, ensure};
use gix::ObjectId;
use gix::index::entry::{Flags, Mode};
use std::path::{Path, PathBuf};
use std::{env, fs};
use typomine_check::tree::Tracking;

/// A repository with a work tree, or a bare one.
pub struct Checkout {
    repository: Repository,
    index_file: PathBuf,
}

impl Checkout {
    /// Opens the repository at `root`. If it is the one that the user is in (`is_current`),
    /// `GIT_INDEX_FILE` may name its index. That is how `git commit -a` tells a hook what it will
    /// commit.
    pub fn open(root: &Path, is_current: bool) -> Result<Self> {
        let repository = Repository::open(root)?;
        let named = env::var_os("GIT_INDEX_FILE").filter(|file| is_current && !file.is_empty());
        let index_file = named.map_or_else(|| repository.index_path(), |file| root.join(file));
        Ok(Self { repository, index_file })
    }

    pub fn tracking(&self) -> Result<Tracking> {
        let index = self.index()?;
        let tracked = index.entries().iter().map(|entry| entry.path(&index).to_owned()).collect();
        let own = self.repository.config_snapshot().trusted_path("core.excludesFile");
        let personal = own.ok().flatten().or_else(ignore::gitignore::gitconfig_excludes_path);
        let shared = self.repository.common_dir().join("info/exclude");
        Ok(Tracking { tracked, exclude_files: personal.into_iter().chain([shared]).collect() })
    }

    /// The files as the next commit would have them, less those that a sparse checkout leaves out.
    pub fn staged(&self) -> Result<Snapshot> {
        let index = self.index()?;
        let entries = index.entries().iter().filter(|entry| {
            [Mode::FILE, Mode::FILE_EXECUTABLE].contains(&entry.mode)
                && entry.stage_raw() == 0
                && !entry.flags.intersects(Flags::INTENT_TO_ADD | Flags::SKIP_WORKTREE)
        });
        let files = entries.map(|entry| File {
            path: typomine_text::decode(entry.path(&index)).into(),
            id: entry.id,
        });
        Ok(Snapshot::new(&self.repository, files.collect()))
    }

    /// The trees of the next commit's parents: none before the first commit, and several in a
    /// merge.
    pub fn parents(&self) -> Result<Vec<Snapshot>> {
        let merging = fs::read_to_string(self.repository.git_dir().join("MERGE_HEAD"));
        let merging = merging.unwrap_or_default();
        let others = merging.lines().flat_map(|line| ObjectId::from_hex(line.as_bytes()));
        self.head()?
            .into_iter()
            .chain(others)
            .map(|id| Snapshot::of(&self.repository, id))
            .collect()
    }

    /// The tree of the merge base of HEAD and `revision`.
    pub fn merge_base(&self, revision: &str) -> Result<Snapshot> {
        ensure!(!revision.contains(".."), "{revision} is a range; --base takes one revision");
        let commit = self.repository.rev_parse_single(format!("{revision}^{{commit}}").as_str());
        let commit = commit.map_err(|_| {
            anyhow!("cannot find the revision {revision}; {}", self.how_to_fetch(revision))
        })?;
        let head = self.head()?.context("HEAD has no commit yet, so there is no merge base")?;
        let base = self.repository.merge_base(head, commit).map_err(cause)?;
        let base = base.with_context(|| match self.is_shallow() {
            true => format!(
                "this shallow clone lacks the merge base of HEAD and {revision}; \
                 fetch the history with `git fetch --unshallow`"
            ),
            false => format!("HEAD and {revision} share no history, so there is no merge base"),
        })?;
        Snapshot::of(&self.repository, base.detach())
    }

    fn how_to_fetch(&self, revision: &str) -> String {
        let fetch = if self.is_shallow() { "git fetch --unshallow" } else { "git fetch" };
        let name = revision.split(['~', '^']).next().unwrap_or(revision);
        let is_commit = name.len() >= 7 && name.bytes().all(|byte| byte.is_ascii_hexdigit());
        let is_remote = |remote: &str| {
            self.repository.config_snapshot().string(&format!("remote.{remote}.url")).is_some()
        };
        let what = match name.split_once('/') {
            _ if name == "HEAD" => String::new(),
            _ if is_commit => format!(" origin {name}"),
            Some((remote, branch)) if is_remote(remote) => {
                format!(" {remote} {branch}:refs/remotes/{name}")
            }
            _ => format!(" origin {name}:{name}"),
        };
        format!("if the name is right, fetch it with `{fetch}{what}`")
    }

    fn is_shallow(&self) -> bool {
        self.repository.shallow_commits().is_ok_and(|commits| commits.is_some())
    }

    fn head(&self) -> Result<Option<ObjectId>> {
        if self.repository.head().map_err(cause)?.is_unborn() {
            return Ok(None);
        }
        Ok(Some(self.repository.head_id().map_err(cause)?.detach()))
    }

    fn index(&self) -> Result<gix::index::File> {
        let hash = self.repository.object_hash();
        gix::index::File::at_or_default(&self.index_file, hash, false, Default::default())
            .map_err(cause)
            .with_context(|| format!("cannot read the index {}", self.index_file.display()))
    }
}
