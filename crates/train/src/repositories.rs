//! The table of the repositories that the rebuild reads, and their clones.

use crate::files;
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Where the table is, from the top of the checkout.
pub const TABLE: &str = "reports/repositories.tsv";

/// The set whose repositories are read for the LLVM report alone. Accuracy is measured on them, so
/// nothing that is embedded may come from them.
const LLVM_SET: &str = "llvm";

/// The repositories of other sets that the LLVM report covers too.
const LLVM_IN_CORPUS: [&str; 2] = ["clang", "clang-tools-extra"];

#[derive(Debug, Deserialize)]
pub struct Repository {
    /// The name of the project, and of its clone's folder.
    pub name: String,
    /// Its owner and name on GitHub.
    pub github: String,
    /// The start of the sha of the commit up to which it is read.
    pub commit: String,
    pub set: String,
}

pub fn read(checkout: &Path) -> Result<Vec<Repository>> {
    let path = checkout.join(TABLE);
    parse(&files::read(&path)?).with_context(|| format!("{} is faulty", path.display()))
}

fn parse(table: &[u8]) -> Result<Vec<Repository>> {
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(table);
    let repositories: Vec<Repository> = reader.deserialize().collect::<Result<_, _>>()?;
    let mut names = BTreeSet::new();
    for Repository { name, commit, .. } in &repositories {
        let is_folder = Path::new(name).file_name().is_some_and(|last| last == name.as_str());
        ensure!(is_folder, "{name:?} cannot be the name of a folder");
        ensure!(names.insert(name), "it has {name} twice");
        let is_sha = commit.len() >= 7 && commit.bytes().all(|digit| digit.is_ascii_hexdigit());
        ensure!(is_sha, "the commit of {name} is {commit:?}, which is not the start of a sha");
    }
    Ok(repositories)
}

impl Repository {
    /// Whether the embedded files and the published dictionary are made from it.
    pub fn is_in_corpus(&self) -> bool {
        self.set != LLVM_SET
    }

    pub fn is_in_llvm_report(&self) -> bool {
        self.set == LLVM_SET || LLVM_IN_CORPUS.contains(&self.name.as_str())
    }

    /// The path of its clone in `corpora`. It is cloned first if it is not there.
    pub(crate) fn clone_in(&self, corpora: &Path) -> Result<PathBuf> {
        let path = corpora.join(&self.name);
        if path.exists() {
            return Ok(path);
        }
        // A clone that is stopped must not be taken for a whole one, so it gets its name last.
        let draft = path.with_added_extension("cloning");
        files::clear(&draft)?;
        let url = format!("https://github.com/{}", self.github);
        let status = Command::new("git").args(["clone", "--bare", "--", &url]).arg(&draft).status();
        ensure!(status.context("cannot run git")?.success(), "cannot clone {url}");
        fs::rename(&draft, &path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_faulty_row_is_named() {
        for (rows, cause) in [
            ("../kiln\to/kiln\tabcdef012\twide\n", "cannot be the name of a folder"),
            ("kiln\to/kiln\tmain\twide\n", "not the start of a sha"),
            ("kiln\to/kiln\tabcdef012\twide\nkiln\tp/kiln\tabcdef013\twide\n", "kiln twice"),
            ("kiln\to/kiln\n", "line: 2"),
        ] {
            let error = parse(format!("name\tgithub\tcommit\tset\n{rows}").as_bytes()).unwrap_err();
            assert!(error.to_string().contains(cause), "{error}");
        }
    }
}
