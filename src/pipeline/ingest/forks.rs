//! Lets a fork reuse the diffs that were stored for another source.
//!
//! A commit's diff depends only on its sha and on the pass. So the fork takes the stored hunks and
//! reads the rest from its own commit. It still gets rows of its own, the same as if it had been
//! read alone.

use crate::ingest::checkpoint::SourceState;
use crate::model::{Source, StoredDiff};
use crate::store::{SoundCommit, Store};
use anyhow::Result;
use rustc_hash::FxHashMap;

pub struct SharedCommits<'a> {
    store: &'a Store,
    pass: i64,
    /// The fork's [`Profile::partial`](crate::ingest::checkpoint::Profile::partial), which says
    /// what objects it lacks.
    partial: u64,
    /// The commits of other sources that are loaded so far, by digest.
    commits: FxHashMap<i64, SoundCommit>,
    /// The id of the last item that was loaded from each source. A source that this run read may
    /// still be growing.
    loaded: FxHashMap<i64, i64>,
}

impl<'a> SharedCommits<'a> {
    pub fn new(store: &'a Store, pass: i64, partial: u64) -> Self {
        Self { store, pass, partial, commits: FxHashMap::default(), loaded: FxHashMap::default() }
    }

    /// Gives the stored diff of each commit of a batch, where there is one.
    pub fn diffs(&mut self, digests: &[i64]) -> Result<Vec<Option<StoredDiff>>> {
        digests.iter().try_for_each(|&digest| self.look_for(digest))?;
        let diff = |digest: &i64| match self.commits.get(digest) {
            Some(&commit) => self.store.stored_diff(commit, *digest, self.pass),
            None => Ok(None),
        };
        digests.iter().map(diff).collect()
    }

    /// Looks for another source that has this commit. It is likely to have the next ones too, so
    /// all its commits are loaded.
    fn look_for(&mut self, digest: i64) -> Result<()> {
        if self.commits.contains_key(&digest) {
            return Ok(());
        }
        let holders = self.store.holders_if_sampled(digest, self.pass)?;
        let Some(source) =
            holders.iter().find(|holder| self.has_objects_of(holder)).and_then(|holder| holder.id)
        else {
            return Ok(());
        };
        let last = self.loaded.entry(source).or_default();
        let commits = self.store.sound_commits(source, self.pass, *last)?;
        *last = commits.last().map_or(*last, |(_, commit)| commit.item);
        self.commits.extend(commits);
        Ok(())
    }

    /// Whether the fork has every object that this source had. A partial clone must not gain the
    /// diffs of files that it lacks.
    fn has_objects_of(&self, source: &Source) -> bool {
        self.partial == 0
            || SourceState::of(source)
                .is_ok_and(|state| state.checkpoint.profile.partial == self.partial)
    }
}
