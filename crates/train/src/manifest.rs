//! The record of what made each fitted and published file, and of how well the models scored.

use crate::scores::Table;
use crate::{Part, files};
use anyhow::{Context, Result};
use data_encoding::HEXLOWER;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// Where the manifest is, from the top of the checkout.
pub const PATH: &str = "data/manifest.toml";

/// The page of the manual that shows the scores.
pub const MANUAL_PAGE: &str = "docs/fitting.md";

const HEADER: &str = "\
# What made each fitted and published file. The rebuild writes this, and a test holds the files to it.
# docs/fitting.md explains the keys.

";

/// The manual has a table of scores between these two marks. The first is followed by its name.
const TABLE_START: &str = "<!-- scores: ";
const TABLE_END: &str = "<!-- end of scores -->";

#[derive(Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub parts: BTreeMap<Part, Record>,
    pub repositories: BTreeMap<String, Source>,
}

/// How one part was made.
#[derive(Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Record {
    pub state: State,
    /// The commit of the code, followed by `-modified` if the checkout had other changes.
    pub code: String,
    /// The other checkers' lists that the new entries were found with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub new_to: Vec<String>,
    /// The SHA-256 of each file, by its path from the top of the checkout.
    pub files: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<Table>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// The rebuild made the files from the listed repositories, and with the other parts as they
    /// are.
    Rebuilt,
    /// The rebuild made the files, but a repository or a part that they come from has changed since.
    Outdated,
}

/// One repository, as it was read.
#[derive(Debug, Clone, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Source {
    pub github: String,
    pub commit: String,
    pub set: String,
    /// How many blobs were wanted and were not in the clone.
    pub missing_blobs: usize,
}

pub fn sha256(content: &[u8]) -> String {
    HEXLOWER.encode(ring::digest::digest(&ring::digest::SHA256, content).as_ref())
}

impl Manifest {
    /// The manifest of a checkout, or an empty one if it has none yet.
    pub fn read(checkout: &Path) -> Result<Self> {
        let path = checkout.join(PATH);
        if !path.exists() {
            return Ok(Self::default());
        }
        toml::from_str(&files::read_text(&path)?)
            .with_context(|| format!("{} is faulty", path.display()))
    }

    pub fn to_text(&self) -> Result<String> {
        Ok(format!("{HEADER}{}", toml::to_string(self)?))
    }

    /// The page of the manual, with each of its marked tables replaced by the manifest's.
    pub fn fill_in(&self, page: &str) -> Result<String> {
        let mut sections = page.split(TABLE_START);
        let mut filled = sections.next().unwrap_or_default().to_owned();
        for section in sections {
            let name = section.split(' ').next().unwrap_or_default();
            let (_, rest) = section
                .split_once(TABLE_END)
                .with_context(|| format!("{MANUAL_PAGE}: the table {name} has no `{TABLE_END}`"))?;
            let mut tables = self.parts.values().flat_map(|record| &record.scores);
            let table = tables
                .find(|table| table.name == name)
                .with_context(|| format!("{MANUAL_PAGE}: no part has scores named {name}"))?;
            filled +=
                &format!("{TABLE_START}{name} -->\n{}\n{TABLE_END}{rest}", table.to_markdown());
        }
        Ok(filled)
    }
}
