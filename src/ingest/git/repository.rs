//! Opens a repository so that it shows the history that git shows.
//!
//! gix reads no reftable, and resolves a relative alternate of an alternate from the wrong
//! folder. For such a repository it gets the references or the alternates from a temporary folder.

use super::replacements::Replacements;
use super::{alternates, reftable};
use crate::ingest::checkpoint::Profile;
use crate::ingest::remote;
use crate::limits;
use anyhow::{Context, Result, anyhow};
use gix::bstr::ByteSlice;
use gix::odb::store::init::Slots;
use gix::odb::{self, memory::Proxy};
use std::fmt::Display;
use std::fs;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_64;

/// The most that gix may allocate. It holds a base, a delta and their result at once.
const ALLOCATION_BYTES: u64 = 4 * limits::BLOB_BYTES;

pub struct Repository {
    gix: gix::Repository,
    /// The repository's own `objects` folder comes first, and then its alternates.
    object_folders: Vec<PathBuf>,
    pub replacements: Arc<Replacements>,
    /// The temporary folder that gix was given, if any. It must live as long as objects are read.
    pub stand_in: Option<Arc<TempDir>>,
}

impl Deref for Repository {
    type Target = gix::Repository;

    fn deref(&self) -> &gix::Repository {
        &self.gix
    }
}

impl Repository {
    pub fn open(path: &Path) -> Result<Self> {
        let limit = format!("gitoxide.objects.allocLimit={ALLOCATION_BYTES}");
        let options = || gix::open::Options::isolated().config_overrides([limit.as_str()]);
        let mut gix = gix::open_opts(path, options())
            // If that fails, give a fixed number of slots, so that gix opens the repository without
            // following its alternates.
            .or_else(|_| gix::open_opts(path, options().object_store_slots(Slots::Given(32))))
            .map_err(cause)
            .context("it cannot be opened as a git repository")?;
        let object_folders = alternates::object_folders(gix.objects.store_ref().path());
        let followed = gix.objects.store_ref().alternate_db_paths().unwrap_or_default();
        let followed: Vec<PathBuf> = followed.iter().flat_map(fs::canonicalize).collect();
        let misses_alternates =
            object_folders.iter().skip(1).any(|folder| !followed.contains(folder));
        let has_reftable = reftable::is_used(&gix);
        let stand_in = (misses_alternates || has_reftable).then(tempfile::tempdir).transpose();
        let stand_in = stand_in.context("cannot make a temporary folder")?.map(Arc::new);
        if let Some(folder) = stand_in.as_ref().filter(|_| has_reftable) {
            reftable::write_as_files(&gix, folder.path())?;
            gix.refs = gix::RefStore::at(folder.path().to_owned(), gix.object_hash());
        }
        let replacements = Arc::new(Replacements::of(&gix));
        if let Some(folder) = &stand_in {
            gix.objects = objects_in(folder.path(), &object_folders, &replacements, &gix)?;
        }
        Ok(Self { gix, object_folders, replacements, stand_in })
    }

    /// Lists the packs of all object folders, with their index and `.promisor` files.
    pub fn pack_files(&self) -> impl Iterator<Item = PathBuf> {
        let folders =
            self.object_folders.iter().flat_map(|folder| fs::read_dir(folder.join("pack")));
        folders.flatten().flatten().map(|file| file.path())
    }

    pub fn profile(&self) -> Profile {
        let created = fs::metadata(self.common_dir()).and_then(|folder| folder.created()).ok();
        let promised =
            self.pack_files().filter(|file| file.extension() == Some("promisor".as_ref()));
        let mut promised: Vec<_> =
            promised.filter_map(|path| Some(path.file_name()?.to_owned())).collect();
        promised.sort_unstable();
        promised.dedup();
        Profile {
            origin: self.origin(),
            created: created.and_then(|time| time.duration_since(UNIX_EPOCH).ok()),
            replacements: self.replacements.key(),
            partial: promised.iter().fold(0, |key, name| key ^ xxh3_64(name.as_encoded_bytes())),
        }
    }

    /// The host and path of the remote named `origin`, or else of the only remote.
    fn origin(&self) -> Option<String> {
        let name = self.remote_default_name(gix::remote::Direction::Fetch)?;
        let url = self.config_snapshot().string(format!("remote.{name}.url").as_str())?;
        Some(without_transport(&url.to_str_lossy()))
    }
}

/// Reduces a remote's URL to its host and path, so that two ways to reach it compare equal.
/// `git@example.org:o/r.git` and `https://example.org:8443/o/r/` both give `example.org/o/r`.
fn without_transport(url: &str) -> String {
    let url = if remote::is_remote(url) { remote::location(url) } else { url.to_owned() };
    let (server, path) = match url.split_once("://") {
        Some((_, address)) => address.split_once('/').unwrap_or((address, "")),
        None => url.split_once(':').unwrap_or(("", &url)),
    };
    let host = server.split(':').next().unwrap_or_default().to_ascii_lowercase();
    format!("{host}/{}", path.trim_matches('/').trim_end_matches(".git").trim_end_matches('/'))
}

/// Makes an object database in `stand_in` that has nothing but alternates.
fn objects_in(
    stand_in: &Path,
    folders: &[PathBuf],
    replacements: &Replacements,
    repository: &gix::Repository,
) -> Result<gix::OdbHandle> {
    // gix still resolves the alternates' own relative paths from this folder, and fails if a `..`
    // climbs past the root. So make the folder as deep as any of them.
    let depth = folders.iter().map(|folder| folder.components().count()).max().unwrap_or(1);
    let objects = stand_in.join("o/".repeat(depth));
    alternates::write(&objects, folders).context("cannot write to a temporary folder")?;
    let options = odb::store::init::Options {
        alloc_limit_bytes: Some(ALLOCATION_BYTES as usize),
        ..Default::default()
    };
    let hash = repository.object_hash();
    let store = odb::Store::at_opts(objects, hash, &mut replacements.objects(), options)?;
    Ok(Proxy::from(Arc::new(store).to_cache()))
}

/// Keeps only the first line of an error of gix. The other lines give locations in source code,
/// which are of no use to a user.
pub fn cause(error: impl Display) -> anyhow::Error {
    anyhow!("{}", error.to_string().lines().next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_origin_is_the_same_by_any_transport() {
        for url in [
            "git@example.org:o/r.git",
            "example.org:o/r",
            "ssh://git@example.org:22/o/r",
            "https://user:secret@Example.org/o/r.git/",
        ] {
            assert_eq!(without_transport(url), "example.org/o/r", "{url}");
        }
        for url in ["/srv/a@b/r", "/srv/a@b/r/.git", "/srv/a@b/r.git/"] {
            assert_eq!(without_transport(url), "/srv/a@b/r", "{url}");
        }
        assert_eq!(without_transport("file:///srv/r"), "/srv/r");
    }
}
