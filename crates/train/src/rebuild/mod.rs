//! The one command that goes from the table of repositories to every fitted and published file.
//!
//! Each step runs in processes that are handed the fitted files of earlier steps, and cannot read
//! the embedded ones. The steps keep their results in a work folder, and nothing in the checkout
//! changes until all of them are done.

mod install;
mod mined;
mod published;
mod step;

use crate::manifest::Manifest;
use crate::repositories::{self, Repository};
use crate::{Part, files};
use anyhow::{Context, Result, ensure};
use mined::Mined;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use step::{Inputs, Step, Workshop};
use strum::VariantArray;

/// Make the embedded and published files again, and record them in data/manifest.toml
///
/// A rebuild that was stopped resumes when the same command is run again.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  typomine-train rebuild corpora --new-to codespell --new-to typos/crates/typos-dict/assets/words.csv
  typomine-train rebuild corpora --only phrases")]
pub struct Request {
    /// The folder with the clones of reports/repositories.tsv; one that is missing is cloned
    corpora: PathBuf,
    /// Rebuild only this part, with the checkout's files of the others (repeatable)
    #[arg(long, value_name = "PART")]
    only: Vec<Part>,
    /// A checker's list for reports/new.txt and llvm-new.txt to leave out: a file, or `codespell`
    /// for the installed one (repeatable)
    #[arg(long, value_name = "FILE")]
    new_to: Vec<PathBuf>,
    /// The checkout whose table is read and whose files are replaced
    #[arg(long, value_name = "FOLDER", default_value = ".")]
    checkout: PathBuf,
    /// The folder that keeps the databases and each step's result [default: CORPORA/.rebuild]
    #[arg(long, value_name = "FOLDER")]
    work: Option<PathBuf>,
}

impl Request {
    pub fn run(self) -> Result<()> {
        let wanted = |part: &Part| self.only.is_empty() || self.only.contains(part);
        let parts: Vec<Part> = Part::VARIANTS.iter().copied().filter(wanted).collect();
        // Whatever can be found faulty at once is looked at before the hours of work.
        let table = repositories::read(&self.checkout)?;
        let manifest = Manifest::read(&self.checkout)?;
        let code = install::code_commit(&self.checkout)?;
        let mut new_to = Vec::new();
        if parts.iter().any(|part| part.is_compared()) {
            ensure!(
                !self.new_to.is_empty(),
                "reports/new.txt needs the other checkers' lists; name them with --new-to"
            );
            new_to =
                self.new_to.iter().map(|list| published::describe(list)).collect::<Result<_>>()?;
        }

        let needs_corpus = parts.iter().any(|part| *part != Part::Llvm);
        let needs_llvm = parts.contains(&Part::Llvm);
        let extra_steps = [needs_corpus, needs_llvm, parts.contains(&Part::Counts)];
        let steps = parts.len() + extra_steps.into_iter().filter(|is_run| *is_run).count();
        let work = self.work.clone().unwrap_or_else(|| self.corpora.join(".rebuild"));
        let workshop = Workshop::open(&work, steps)?;
        let mine = |name: &str, is_member: fn(&Repository) -> bool| {
            let members: Vec<&Repository> = table.iter().filter(|row| is_member(row)).collect();
            Mined::read(&workshop, name, &members, &self.corpora)
        };
        let corpus = needs_corpus.then(|| mine("corpus", Repository::is_in_corpus)).transpose()?;
        let llvm = needs_llvm.then(|| mine("llvm", Repository::is_in_llvm_report)).transpose()?;

        let mut made = BTreeMap::<Part, PathBuf>::new();
        for part in parts {
            let mined = if part == Part::Llvm { &llvm } else { &corpus };
            let mined = mined.as_ref().context("an internal error left out a database")?;
            let mut inputs = workshop.blank_inputs();
            for input in part.inputs() {
                inputs.insert(*input, made.get(input).unwrap_or(&self.checkout).clone());
            }
            made.insert(part, self.make(part, &workshop, mined, inputs, &new_to)?);
        }
        let sources = corpus.iter().chain(&llvm).flat_map(|mined| mined.sources.clone()).collect();
        install::Outcome { made, sources, code, new_to }.install(&self.checkout, &table, manifest)
    }

    /// Makes one part, unless an earlier run has, and returns the folder with its files.
    fn make(
        &self,
        part: Part,
        workshop: &Workshop,
        mined: &Mined,
        mut inputs: Inputs,
        new_to: &[String],
    ) -> Result<PathBuf> {
        let lists = if part.is_compared() { new_to } else { &[] };
        let basis = format!("{:?} {lists:?}", mined.sources);
        let work = |step: &Step<'_>| {
            mined.learn(step)?;
            match part {
                Part::Dictionary => {
                    step.fit(part, &mined.database, &workshop.tree_cache(&basis)?)?;
                    published::of_corpus(step, mined, &self.new_to)
                }
                Part::Llvm => published::of_llvm(step, mined, &self.new_to),
                _ => step.fit(part, &mined.database, &workshop.tree_cache(&basis)?),
            }
        };
        if part == Part::Counts {
            // Learning needs counts to tell a typo from a term, and the counts hold the fixes that
            // were learned. So the first ones are made from what is learned with none.
            let draft = workshop.run("draft-counts", &inputs, &basis, work)?;
            inputs.insert(Part::Counts, draft);
        }
        workshop.run(&part.to_string(), &inputs, &basis, work)
    }
}

/// The SHA-256 of each of a part's files in a folder, by their paths from it.
fn digests(part: Part, folder: &Path) -> Result<BTreeMap<String, String>> {
    let digest = |path: &&str| {
        Ok((path.to_string(), crate::manifest::sha256(&files::read(&folder.join(path))?)))
    };
    part.files().iter().map(digest).collect()
}
