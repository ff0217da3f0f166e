//! Copies the results of a rebuild into the checkout, and records them in the manifest and the
//! manual.

use super::digests;
use crate::manifest::{self, MANUAL_PAGE, Manifest, Record, Source, State};
use crate::repositories::Repository;
use crate::{Part, files, scores};
use anyhow::{Context, Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use strum::VariantArray;

/// What a rebuild has made, and from what.
pub struct Outcome {
    /// The folder with each part's files.
    pub made: BTreeMap<Part, PathBuf>,
    pub sources: BTreeMap<String, Source>,
    pub code: String,
    pub new_to: Vec<String>,
}

/// The commit of a checkout, followed by `-modified` if files that the rebuild does not write differ
/// from it.
pub fn code_commit(checkout: &Path) -> Result<String> {
    let git = |arguments: &[&str]| {
        let output = Command::new("git").arg("-C").arg(checkout).args(arguments).output();
        let output = output.context("cannot run git")?;
        ensure!(
            output.status.success(),
            "cannot find the commit of {}: {}",
            checkout.display(),
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let commit = git(&["rev-parse", "HEAD"])?;
    let is_written = |path: &str| {
        [manifest::PATH, MANUAL_PAGE].contains(&path)
            || Part::VARIANTS.iter().any(|part| part.files().contains(&path))
    };
    let changed = git(&["diff", "--name-only", "--relative", "HEAD", "--"])?;
    Ok(if changed.lines().all(is_written) { commit } else { format!("{commit}-modified") })
}

impl Outcome {
    pub fn install(
        self,
        checkout: &Path,
        table: &[Repository],
        mut manifest: Manifest,
    ) -> Result<()> {
        self.record(table, &mut manifest)?;
        let page = checkout.join(MANUAL_PAGE);
        let filled =
            page.exists().then(|| manifest.fill_in(&files::read_text(&page)?)).transpose()?;
        for (part, folder) in &self.made {
            for path in part.files() {
                files::write(&checkout.join(path), files::read(&folder.join(path))?)?;
            }
        }
        files::write(&checkout.join(manifest::PATH), manifest.to_text()?)?;
        filled.map_or(Ok(()), |filled| files::write(&page, filled))?;

        for (part, record) in &manifest.parts {
            if self.made.contains_key(part) {
                record.scores.iter().for_each(|table| println!("{}", table.to_markdown()));
            } else if record.state == State::Outdated {
                eprintln!("warning: the part `{part}` was made from older inputs; rebuild it too");
            }
        }
        eprintln!("The files are written, and {} lists them.", manifest::PATH);
        Ok(())
    }

    /// Enters the new parts in the manifest, and marks the other parts that they leave behind.
    fn record(&self, table: &[Repository], manifest: &mut Manifest) -> Result<()> {
        let mut repositories = std::mem::take(&mut manifest.repositories);
        let known = repositories.len();
        repositories.retain(|name, _| table.iter().any(|row| row.name == *name));
        let has_other_sources = repositories.len() != known
            || self.sources.iter().any(|(name, source)| repositories.get(name) != Some(source));
        repositories.extend(self.sources.clone());
        manifest.repositories = repositories;

        let mut changed = BTreeSet::new();
        for (&part, folder) in &self.made {
            let record = Record {
                state: State::Rebuilt,
                code: self.code.clone(),
                new_to: if part.is_compared() { self.new_to.clone() } else { Vec::new() },
                files: digests(part, folder)?,
                scores: scores::load(folder)?,
            };
            if manifest.parts.get(&part).is_none_or(|old| old.files != record.files) {
                changed.insert(part);
            }
            manifest.parts.insert(part, record);
        }
        for (part, record) in &mut manifest.parts {
            let is_behind =
                has_other_sources || part.inputs().iter().any(|input| changed.contains(input));
            if is_behind && record.state == State::Rebuilt && !self.made.contains_key(part) {
                record.state = State::Outdated;
            }
        }
        Ok(())
    }
}
