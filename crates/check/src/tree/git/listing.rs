//! Lists the files of a work tree: what git tracks, and whatever else it does not ignore.

use super::{Git, fields, path_of};
use crate::tree::folder::Listed;
use crate::tree::walk::{Listing, is_of_version_control};
use anyhow::{Context, Result};
use gix::bstr::ByteSlice;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ffi::OsStr;
use std::path::Path;
use typomine_text::decode;

impl Git {
    pub fn list(&self) -> Result<Listing> {
        let (tracked, untracked) = rayon::join(
            || -> Result<_> {
                let paths = self.run(&["ls-files", "-z"]).context("cannot read the index")?;
                let mut paths = Vec::from_iter(fields(&paths));
                // A file with a conflict is listed once for each side.
                paths.dedup();
                Ok(self.on_disk(paths))
            },
            || self.output(&["ls-files", "-z", "--others", "--exclude-standard"]),
        );
        let mut listing = Listing { files: tracked?, ..Listing::default() };
        let untracked = untracked?;
        // git lists its own folder too, if that lies in the work tree under another name.
        let own_folder = self.variables.iter().find(|(name, _)| *name == "GIT_DIR");
        let own_folder = own_folder.and_then(|(_, folder)| folder.canonicalize().ok());
        let own_folder =
            own_folder.as_ref().and_then(|folder| folder.strip_prefix(&self.root).ok());
        let is_of_the_project = |path: &&[u8]| {
            let path = path_of(path);
            !is_of_version_control(&path)
                && own_folder.is_none_or(|folder| !path.starts_with(folder))
        };
        let paths = Vec::from_iter(fields(&untracked.stdout).filter(is_of_the_project));
        listing.untracked = paths.iter().map(|path| decode(path).into_owned()).collect();
        listing.files.extend(self.on_disk(paths));
        for line in untracked.stderr.lines() {
            let warning = line.strip_prefix(b"warning: could not open directory '");
            if let Some((folder, cause)) = warning.and_then(|rest| rest.rsplit_once_str("/': ")) {
                listing.unreadable.push((path_of(folder), decode(cause).into_owned()));
            }
        }
        Ok(listing)
    }

    /// Those of the paths that are files or links on disk. A file whose folder has been replaced by
    /// a link is left out, since the link may lead anywhere.
    pub(super) fn on_disk(&self, mut paths: Vec<&[u8]>) -> Vec<Listed> {
        let mut is_link = FxHashMap::<&[u8], bool>::default();
        let mut last_folder = (&b""[..], true);
        paths.retain(|path| {
            let folder = &path[..path.rfind_byte(b'/').map_or(0, |slash| slash + 1)];
            if folder != last_folder.0 {
                let is_behind_link = folder.find_iter("/").any(|slash| {
                    let above = &folder[..slash];
                    *is_link
                        .entry(above)
                        .or_insert_with(|| self.root.join(path_of(above)).is_symlink())
                });
                last_folder = (folder, !is_behind_link);
            }
            last_folder.1
        });
        paths.par_iter().filter_map(|path| Listed::at(&self.root, path_of(path))).collect()
    }

    /// Whether git ignores this path from the root, and tracks nothing in it.
    pub fn ignores(&self, path: &Path) -> bool {
        // With `./`, a name that starts with a colon is no instruction to git.
        let path = Path::new(".").join(path);
        let arguments = ["check-ignore", "--quiet", "--"].map(OsStr::new);
        self.run(&[&arguments[..], &[path.as_os_str()]].concat()).is_ok()
    }

    /// Whether `git add` would take this path from the root, which the index lacks.
    pub(super) fn could_add(&self, path: &str) -> bool {
        let others =
            ["--literal-pathspecs", "ls-files", "--others", "--exclude-standard", "--", path];
        self.run(&others).is_ok_and(|listed| !listed.is_empty())
    }

    /// Whether the index has this path from the root, or a file below it.
    pub fn tracks(&self, path: &Path) -> bool {
        let arguments = ["--literal-pathspecs", "ls-files", "--"].map(OsStr::new);
        self.run(&[&arguments[..], &[path.as_os_str()]].concat())
            .is_ok_and(|found| !found.is_empty())
    }
}
