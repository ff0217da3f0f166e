//! Reads what training needs from a database of the corpus.

use crate::store::Store;
use crate::train::{self, Corpus, DataFile, OldCommit, Options, PastFix, Project};
use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use std::path::Path;

/// How many evenly spaced commits of each history training may use as older states of its tree.
const OLD_COMMITS: usize = 100;

/// Trains on the fixes as they are stored, even if older rules learned them, so that a new build
/// need not learn the corpus again.
pub fn train(database: &Path, options: &Options<'_>) -> Result<Vec<DataFile>> {
    let corpus = corpus(&Store::open_to_read(database, || (), |_| Ok(()))?)?;
    train::train(&corpus, options)
}

fn corpus(store: &Store) -> Result<Corpus> {
    let locations: FxHashMap<Option<i64>, String> =
        store.sources()?.into_iter().map(|source| (source.id, source.location)).collect();
    let (mut projects, mut project_of_source) = (Vec::new(), FxHashMap::default());
    for forks in store.projects_with_trees()? {
        project_of_source.extend(forks.iter().map(|&source| (source, projects.len())));
        projects.push(project(store, forks[0], &locations[&Some(forks[0])])?);
    }
    ensure!(
        !projects.is_empty(),
        "the database has no git repository to train on; ingest one first"
    );
    let fixes = store.accepted_fixes()?.into_iter().map(|fix| PastFix {
        project: project_of_source.get(&fix.source).copied(),
        wrong: fix.wrong,
        right: fix.right,
        date: fix.date,
    });
    let (fixes, edits_in_context) = (fixes.collect(), store.edits_in_context(0)?);
    Ok(Corpus { projects, fixes, edits_in_context, project_of_source })
}

fn project(store: &Store, source: i64, location: &str) -> Result<Project> {
    let tree = store.counted_tree(source)?;
    let today = tree.with_context(|| format!("the words of {location} were never counted"))?.commit;
    let commits = store.commits_by_date(source)?;
    ensure!(!commits.is_empty(), "no commit of {location} was read");
    let old_commit = |step: usize| {
        let (sha, date) = commits[step * commits.len() / OLD_COMMITS].clone();
        OldCommit { sha, date }
    };
    let old_commits = (0..OLD_COMMITS).map(old_commit).collect();
    Ok(Project { repository: location.into(), today, old_commits })
}
