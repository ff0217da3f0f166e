//! Reads typomine's own configuration.

use super::rules::Rules;
use super::{Checker, toml_table};
use crate::FindingKind;
use anyhow::{Context, Result, ensure};
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;

/// What a `.typomine.toml` says, or the flags of the same names.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Configuration {
    /// The words and phrases that are never reported, whatever their capitals.
    pub accept: Vec<String>,
    /// The paths that are not checked, as patterns of a `.gitignore`.
    pub exclude: Vec<String>,
    /// The paths that are checked even if they look vendored, generated or the like.
    pub include: Vec<String>,
    /// The one kind of mistake that is reported.
    pub only: Option<FindingKind>,
    /// The least probability of a mistake that is reported, from 0 to 1.
    pub min_probability: Option<f64>,
}

/// The user's own file holds for every project, so it can only accept.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct UserConfiguration {
    accept: Vec<String>,
}

/// Whether a file of this name may hold the configuration as one of its tables.
pub fn is_shared_file(name: &str) -> bool {
    !key_paths(name)[0].is_empty()
}

/// The paths of keys under which a file of this name holds the configuration.
pub fn key_paths(name: &str) -> &'static [&'static [&'static str]] {
    match name {
        "pyproject.toml" => &[&["tool", "typomine"]],
        "Cargo.toml" => {
            &[&["package", "metadata", "typomine"], &["workspace", "metadata", "typomine"]]
        }
        _ => &[&[]],
    }
}

/// Reads the configurations in the text of a file with this name.
pub fn read(name: &str, text: &str) -> Result<Vec<Rules>> {
    let mut all = Vec::new();
    for keys in key_paths(name) {
        if let Some(configuration) = toml_table::parse::<Configuration>(text, keys)? {
            all.push(rules(&configuration)?);
        }
    }
    Ok(all)
}

pub fn read_users(text: &str) -> Result<Rules> {
    let UserConfiguration { accept } = toml_table::parse(text, &[])?.unwrap_or_default();
    rules(&Configuration { accept, ..Configuration::default() })
}

pub fn rules(configuration: &Configuration) -> Result<Rules> {
    let Configuration { accept, exclude, include, only, min_probability } = configuration;
    ensure!(
        min_probability.is_none_or(|least| (0.0..=1.0).contains(&least)),
        "min-probability must be from 0 to 1"
    );
    let mut rules = Rules {
        excluded_paths: Some(patterns(exclude).context("exclude")?),
        included_paths: Some(patterns(include).context("include")?),
        only: *only,
        min_probability: *min_probability,
        ..Rules::new(Checker::Typomine)
    };
    rules.accept_words_and_phrases(accept.iter().map(String::as_str));
    Ok(rules)
}

/// Compiles the lines of a `.gitignore`. People also write `./docs`, which git would never match.
pub fn patterns(lines: &[impl AsRef<str>]) -> Result<Gitignore> {
    let mut builder = GitignoreBuilder::new("");
    for line in lines.iter().map(AsRef::as_ref) {
        let anchored = line.strip_prefix('.').filter(|rest| rest.starts_with('/'));
        builder.add_line(None, anchored.unwrap_or(line))?;
    }
    Ok(builder.build()?)
}
