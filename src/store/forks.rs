//! Finds what other sources stored of a commit that is about to be read.

use super::Store;
use crate::model::{Source, StoredDiff};
use anyhow::Result;

/// A commit that a source read without a problem.
#[derive(Clone, Copy)]
pub struct SoundCommit {
    pub item: i64,
    /// The number of lines that it replaced, or `None` if its diff was not read.
    pub size: Option<u32>,
    pub has_patches: bool,
}

impl Store {
    /// Lists the sources that read the item with this digest, with this pass and without a problem.
    /// To save space only one digest in 64 is indexed, and any other gives an empty list.
    pub fn holders_if_sampled(&self, digest: i64, pass: i64) -> Result<Vec<Source>> {
        if digest & 63 != 0 {
            return Ok(Vec::new());
        }
        let mut select = self.connection.prepare_cached(
            "SELECT s.* FROM _item i JOIN _source s ON s.id = source_id
             WHERE digest = ? AND digest & 63 = 0 AND pass = ?
               AND NOT EXISTS (SELECT 1 FROM _problem WHERE item_id = i.id)",
        )?;
        Ok(select.query_map([digest, pass], super::sources::source)?.collect::<Result<_, _>>()?)
    }

    /// Lists the commits that a source read with this pass and without a problem, each with its
    /// digest. The list is in order of item id, and starts after the id `after`.
    pub fn sound_commits(
        &self,
        source: i64,
        pass: i64,
        after: i64,
    ) -> Result<Vec<(i64, SoundCommit)>> {
        let mut select = self.connection.prepare_cached(
            "SELECT digest, i.id, size, EXISTS (SELECT 1 FROM _patch WHERE sighting_id = s.id)
             FROM _item i CROSS JOIN _sighting s ON s.item_id = i.id
             WHERE source_id = ? AND pass = ? AND i.id > ? AND role = 'commit'
               AND NOT EXISTS (SELECT 1 FROM _problem WHERE item_id = i.id)
             ORDER BY i.id",
        )?;
        let commits = select.query_map([source, pass, after], |row| {
            let (digest, item, size, has_patches) = row.try_into()?;
            Ok((digest, SoundCommit { item, size, has_patches }))
        })?;
        Ok(commits.collect::<Result<_, _>>()?)
    }

    /// Reads the stored diff of a commit. Returns `None` if the diff was not read, or if the writer
    /// has since replaced the item.
    pub fn stored_diff(
        &self,
        commit: SoundCommit,
        digest: i64,
        pass: i64,
    ) -> Result<Option<StoredDiff>> {
        let Some(size) = commit.size else { return Ok(None) };
        let mut files = Vec::new();
        if commit.has_patches {
            let mut select = self.connection.prepare_cached(
                "SELECT path, hunks FROM _item i
                 JOIN _sighting s ON s.item_id = i.id JOIN _patch p ON p.sighting_id = s.id
                 WHERE i.id = ? AND digest = ? AND pass = ? ORDER BY p.id",
            )?;
            let rows = select.query_map([commit.item, digest, pass], |row| row.try_into())?;
            files = rows.collect::<Result<_, _>>()?;
        }
        let is_current = commit.has_patches != files.is_empty();
        Ok(is_current.then_some(StoredDiff { size: size as usize, files }))
    }
}
