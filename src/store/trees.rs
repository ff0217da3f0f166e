//! The words of each repository's tree.

use super::Store;
use crate::model::{CountedTree, TreeUpdate, WordCount, WordUse};
use anyhow::Result;
use rusqlite::{OptionalExtension, params};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeMap;

/// Looking up one word costs about as much as scanning this many rows.
const SCAN_ADVANTAGE: usize = 8;

/// The number of distinct words in a typical tree.
const USUAL_WORDS: usize = 30_000;

/// The ids of the sources whose trees count as one project: a repository and its forks.
pub type Forks = Vec<i64>;

impl Store {
    pub fn counted_tree(&self, source: i64) -> Result<Option<CountedTree>> {
        let sql = "SELECT sha, missing, readers FROM _tree WHERE source_id = ?";
        let row: Option<(String, String, i64)> = self
            .connection
            .prepare_cached(sql)?
            .query_row([source], |row| row.try_into())
            .optional()?;
        let Some((commit, missing, readers)) = row else { return Ok(None) };
        Ok(Some(CountedTree { commit, missing: serde_json::from_str(&missing)?, readers }))
    }

    /// Stores the new counts of a repository's words. If its commits are not yet stored, call
    /// [`Self::update_tree_root`] once they are.
    pub fn update_tree(&self, location: &str, update: &TreeUpdate) -> Result<()> {
        let Some(source) = self.source_at(location)?.and_then(|source| source.id) else {
            return Ok(());
        };
        self.mark_stale()?;
        let prepare = |sql: &str| self.connection.prepare_cached(sql);
        if update.removed.is_none() {
            prepare("DELETE FROM _tree WHERE source_id = ?")?.execute([source])?;
            prepare("INSERT INTO _tree VALUES (?, '', '', 0, ?)")?
                .execute((source, self.first_commit(source)?))?;
        }
        let CountedTree { commit, missing, readers } = &update.tree;
        prepare("UPDATE _tree SET sha = ?, missing = ?, readers = ? WHERE source_id = ?")?
            .execute(params![commit, serde_json::to_string(missing)?, readers, source])?;
        let differences = differences(update);
        self.touch_words(differences.keys())?;
        let rows = differences.iter().map(|(&word, &(files, uses))| {
            [source.into(), word.to_owned().into(), files.into(), uses.into()]
        });
        let add =
            "ON CONFLICT DO UPDATE SET files = files + excluded.files, uses = uses + excluded.uses";
        self.insert_rows("_word", add, rows)?;
        let mut prune =
            prepare("DELETE FROM _word WHERE source_id = ? AND word = ? AND files <= 0")?;
        for (word, _) in differences.iter().filter(|(_, (files, _))| *files < 0) {
            prune.execute((source, word))?;
        }
        Ok(())
    }

    /// Stores a source's first commit with its tree. Trees with the same first commit are forks,
    /// and count as one project.
    pub fn update_tree_root(&self, source: i64, first_commit: Option<String>) -> Result<()> {
        self.mark_stale()?;
        let sql = "UPDATE _tree SET root = ? WHERE source_id = ?";
        self.connection.execute(sql, (first_commit, source))?;
        Ok(())
    }

    /// Finds the sha of a source's earliest commit.
    pub fn first_commit(&self, source: i64) -> Result<Option<String>> {
        Ok(self.history_summary(source)?.first_commit().map(str::to_owned))
    }

    /// Groups the trees into projects. Those whose histories start with the same commit are one
    /// project.
    pub fn projects_with_trees(&self) -> Result<Vec<Forks>> {
        let sql = "SELECT json_group_array(source_id) FROM _tree
                   GROUP BY coalesce(root, sha) ORDER BY coalesce(root, sha)";
        let mut select = self.connection.prepare_cached(sql)?;
        let forks = select
            .query_and_then([], |row| Ok(serde_json::from_str(row.get_ref(0)?.as_str()?)?))?;
        forks.collect()
    }

    /// Counts how the stored trees use these words, and leaves the counts of fixes at 0. Among the
    /// forks of a project, only the highest count is taken.
    pub fn tree_use<'a>(
        &self,
        words: impl IntoIterator<Item = &'a str>,
    ) -> Result<FxHashMap<String, WordUse>> {
        let words: FxHashSet<&str> = words.into_iter().collect();
        self.use_in_trees(&self.projects_with_trees()?, Some(&words))
    }

    /// Does what [`Self::tree_use`] does, in the trees of these projects. With no `words`, it counts
    /// all.
    pub fn use_in_trees(
        &self,
        projects: &[Forks],
        words: Option<&FxHashSet<&str>>,
    ) -> Result<FxHashMap<String, WordUse>> {
        // Each word has its totals, the index of the last project that had it, and the highest
        // counts among that project's forks so far.
        let mut all = FxHashMap::<String, (WordUse, usize, WordCount)>::default();
        for (project, forks) in projects.iter().enumerate() {
            for &source in forks {
                self.each_count(source, words, |word, count| {
                    let unseen = (WordUse::default(), usize::MAX, WordCount::default());
                    let (total, last, most) = all.entry(word.to_owned()).or_insert(unseen);
                    if std::mem::replace(last, project) != project {
                        (total.projects, *most) = (total.projects + 1, WordCount::default());
                    }
                    total.files += count.files.saturating_sub(most.files);
                    total.uses = total.uses.saturating_add(count.uses.saturating_sub(most.uses));
                    *most = WordCount {
                        files: count.files.max(most.files),
                        uses: count.uses.max(most.uses),
                    };
                })?;
            }
        }
        Ok(all.into_iter().map(|(word, (total, ..))| (word, total)).collect())
    }

    /// Calls `each` with the counts of those `words` that the tree has, or of all its words.
    fn each_count(
        &self,
        source: i64,
        words: Option<&FxHashSet<&str>>,
        mut each: impl FnMut(&str, WordCount),
    ) -> Result<()> {
        let Some(words) = words else { return self.each_word(source, each) };
        if words.len() * SCAN_ADVANTAGE > USUAL_WORDS {
            return self.each_word(source, |word, count| {
                if words.contains(word) {
                    each(word, count);
                }
            });
        }
        let sql = "SELECT files, uses FROM _word WHERE source_id = ? AND word = ?";
        let mut select = self.connection.prepare_cached(sql)?;
        for word in words {
            if let Some((files, uses)) =
                select.query_row((source, word), |row| row.try_into()).optional()?
            {
                each(word, WordCount { files, uses });
            }
        }
        Ok(())
    }

    fn each_word(&self, source: i64, mut each: impl FnMut(&str, WordCount)) -> Result<()> {
        let sql = "SELECT word, files, uses FROM _word WHERE source_id = ?";
        let mut select = self.connection.prepare_cached(sql)?;
        let mut rows = select.query([source])?;
        while let Some(row) = rows.next()? {
            each(row.get_ref(0)?.as_str()?, WordCount { files: row.get(1)?, uses: row.get(2)? });
        }
        Ok(())
    }

    /// Takes the attached shard's trees for the sources that have none here, or an older one.
    pub(super) fn merge_trees(&self) -> Result<()> {
        Ok(self.connection.execute_batch(
            "CREATE TEMP TABLE taken AS
             SELECT theirs, ours FROM temp.source_ids JOIN shard._tree t ON t.source_id = theirs
             WHERE NOT EXISTS (
                 SELECT 1 FROM main._tree o WHERE o.source_id = ours AND (o.sha = t.sha OR
                     (SELECT coalesce(max(date), 0), o.sha FROM main._item i JOIN main._sighting s ON item_id = i.id
                      WHERE i.source_id = ours AND s.sha = o.sha) >
                     (SELECT coalesce(max(date), 0), t.sha FROM shard._item i JOIN shard._sighting s ON item_id = i.id
                      WHERE i.source_id = theirs AND s.sha = t.sha)));
             DELETE FROM main._tree WHERE source_id IN (SELECT ours FROM taken);
             INSERT INTO main._tree
             SELECT ours, sha, missing, readers, root FROM taken JOIN shard._tree ON source_id = theirs;
             INSERT INTO main._word
             SELECT ours, word, files, uses FROM taken JOIN shard._word ON source_id = theirs;
             INSERT OR IGNORE INTO main._touched_word
             SELECT word FROM taken JOIN shard._word ON source_id = theirs
             WHERE word IN (SELECT old_word FROM main._chain);
             DROP TABLE taken",
        )?)
    }
}

/// Works out by how much the files and uses of each word change. The words are sorted, since that
/// is quickest to store.
fn differences(update: &TreeUpdate) -> BTreeMap<&str, (i64, i64)> {
    let added =
        update.added.iter().map(|(word, count)| (&**word, (count.files.into(), count.uses.into())));
    let mut changes: BTreeMap<&str, (i64, i64)> = added.collect();
    for (word, count) in update.removed.iter().flatten() {
        let (files, uses) = changes.entry(word).or_default();
        (*files, *uses) = (*files - i64::from(count.files), *uses - i64::from(count.uses));
    }
    changes.retain(|_, change| *change != (0, 0));
    changes
}
