//! Reads a group of repositories into a database.

use super::step::{Inputs, Step, Workshop};
use crate::manifest::Source;
use crate::repositories::{Repository, TABLE};
use anyhow::{Result, ensure};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use typomine::training::{self, Coverage};

pub struct Mined {
    pub database: PathBuf,
    /// What was read of each repository, by its name.
    pub sources: BTreeMap<String, Source>,
    /// The inputs with which this run last learned the database.
    learned_with: RefCell<Option<Inputs>>,
}

impl Mined {
    /// Brings the database of this `name` up to date. It is kept from one rebuild to the next, as a
    /// user's is, and made afresh if the group has changed.
    pub fn read(
        workshop: &Workshop,
        name: &str,
        group: &[&Repository],
        corpora: &Path,
    ) -> Result<Self> {
        ensure!(!group.is_empty(), "{TABLE} has no repository for the {name} database");
        let corpora = path::absolute(corpora)?;
        let basis = format!("{group:?} {}", corpora.display());
        workshop.resume(&format!("ingest-{name}"), &basis, |step| {
            let mut clones = Vec::new();
            let mut arguments = Vec::from(["ingest", "--all-commits"].map(OsString::from));
            for repository in group {
                let clone = repository.clone_in(&corpora)?;
                // `ingest` looks for every revision in every repository, and each has just its own.
                arguments
                    .extend([format!("--rev={}", repository.commit).into(), clone.clone().into()]);
                clones.push((clone, repository.name.as_str()));
            }
            let database = step.folder.join(format!("{name}.db"));
            step.typomine(&database, arguments)?;
            let coverage = training::adopt(&database, &clones)?;
            let sources = group.iter().zip(coverage).map(|(row, coverage)| source(row, coverage));
            let sources = sources.collect::<Result<_>>()?;
            Ok(Self { database, sources, learned_with: RefCell::default() })
        })
    }

    /// Learns the database with a step's inputs, unless the step before had the same ones.
    pub fn learn(&self, step: &Step<'_>) -> Result<()> {
        if self.learned_with.replace(Some(step.inputs.clone())).as_ref() != Some(step.inputs) {
            step.typomine(&self.database, ["learn"])?;
        }
        Ok(())
    }
}

fn source(repository: &Repository, coverage: Coverage) -> Result<(String, Source)> {
    let Repository { name, github, commit, set } = repository;
    ensure!(
        coverage.commit.starts_with(commit),
        "{name} was read up to {}, which is not its commit in {TABLE}; is it a fork of another?",
        coverage.commit
    );
    let source = Source {
        github: github.clone(),
        commit: coverage.commit,
        set: set.clone(),
        missing_blobs: coverage.missing_blobs,
    };
    Ok((name.clone(), source))
}
